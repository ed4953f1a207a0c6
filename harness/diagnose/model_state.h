/* The volumes of a node that have findings, in the terms of a scenario. Only names and modes are
 * carried over, so it holds no secret, address or external ID. */
#pragma once

#include "diagnose/finding.h"

#define SIM_STATE_NODE "n1"

typedef struct {
  const char *namespace, *id;
  const char *ref; /* As a scenario names it. */
  guint disk;      /* Volumes with one number are the same storage. */
} SimStateVolume;

/* A job of the model, which stands for one allocation. */
typedef struct {
  const char *name;
  const char *title; /* How to tell the operator: "job api in namespace prod". */
  const char *namespace;
  gboolean at_fault;
  gboolean after_upgrade; /* It is run by a step, as the fixture is that of the older release. */
  GQueue targets;         /* Of SimStateMount. */
} SimStateJob;

typedef struct {
  const SimCsiMount *seen;
  const char *path;       /* As a scenario names it. */
  SimStateVolume *volume; /* The one that it is for. */
  SimStateVolume *shows;  /* NULL for the node's own disk. */
  const char *source;     /* For a target that is laid out as a bind: what is bound. */
  SimStateJob *job;       /* NULL for a stage, or a target that nobody claims. */
  gboolean unused;        /* No running job needs it. */
} SimStateMount;

typedef struct {
  const SimSystem *system;
  SimVersion release;   /* The node's. */
  SimVersion staged_by; /* The release that made its mounts, which may be an older one. */
  gboolean stages;      /* Its plugin does. */
  GQueue volumes, jobs, mounts;
  GQueue assumptions; /* Of sentences. */
} SimModelState;

/* Returns a new array of the SimCsiMount of each volume ID that has a finding, stages first. Sets
 * `out_left_out` if some ID has mounts that no fixture can hold. */
GPtrArray *sim_model_state_choose_mounts(const SimNodeMounts *node, gboolean *out_left_out);

/* Returns NULL, with a sentence in `out_reason`, if the model cannot hold it. On a node without
 * findings it takes every volume. The result lives in the evidence's arena. */
SimModelState *sim_model_state_new(const SimEvidence *evidence, const SimNodeMounts *node,
                                   const SimVersion *release, const char **out_reason);

/* Each returns new text. A scenario's ends with `steps:` and the steps, `out_n_steps` of them, that
 * complete the state. `servers` is its version under test. */
char *sim_model_state_format_fixture(const SimModelState *state);
GString *sim_model_state_format_scenario(const SimModelState *state, const char *fixture,
                                         const SimVersion *servers, guint *out_n_steps);

/* Return new steps for a job: the `run` that submits it, and a check of each of its mounts. */
char *sim_state_job_format_run(const SimStateJob *job);
char *sim_state_job_format_checks(const SimStateJob *job);

/* Returns a new YAML scalar, with quotes if it needs them. */
char *sim_state_quote(const char *text);
