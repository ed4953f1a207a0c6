/* What a scenario declares: nodes, the plugin, volumes and jobs.
 *
 * The loader fills in defaults and resolves names, so each pointer leads to a declaration. `index`
 * is a declaration's place in its list in the scenario. */
#pragma once

#include "base/units.h"
#include "base/version.h"
#include "csi/csi.h"

/* A place in a file, counted from 1. */
typedef struct {
  guint line;
  guint column;
} SimPos;

typedef struct {
  guint index;
  const char *name;
  SimVersion version; /* Not set if the node starts on the version under test. */
  SimMap topology;
} SimNodeSpec;

typedef SIM_LIST(const SimNodeSpec *) SimNodeRefs;

/* What one instance of the plugin serves. */
typedef enum {
  SIM_PART_WHOLE,
  SIM_PART_NODE,
  SIM_PART_CONTROLLER,
} SimPluginPart;

typedef struct {
  gboolean stage;
  gboolean attach;
  gboolean create;
  gboolean expand;
  gboolean publish_readonly;
  gboolean strict;
  gboolean lists_confirmed; /* It repeats the capabilities that it confirms. */
  SimNodeRefs controllers;  /* Where the controller runs apart. With none, each instance is both. */
} SimPluginSpec;

typedef struct {
  guint index;
  gboolean initial; /* Listed under `volumes`, rather than first named by a step. */
  const char *ref;  /* "ID" in the default namespace, else "NAMESPACE/ID". */
  const char *id;
  const char *namespace;
  const char *name;
  const char *external_id;
  guint access_modes; /* Bit `1 << mode` for each SimAccessMode. */
  guint64 capacity;
  SimMap context;
  SimMap secrets;
  SimMap files;
  const char *group;
  const SimNodeSpec *first_wanted_on; /* What the first `run` to mount it asks for, or NULL. */
  gconstpointer own;                  /* What the dialect's `volume_keys` gave, or NULL. */
} SimVolumeSpec;

typedef struct {
  guint index;
  const char *name; /* As the scenario writes it: ID, or NAMESPACE/ID. */
  const char *id;   /* The same pointer, if the name has no namespace. */
  const char *namespace;
} SimJobSpec;

/* One volume that a job asks for. Keys given on the `run` itself are filled in here. */
typedef struct {
  const SimVolumeSpec *volume; /* NULL with `per_alloc` or `group`. */
  const char *source;          /* The volume's ID; with `per_alloc`, less the "[INDEX]". */
  const char *group;           /* From "group:NAME". */
  const char *as;              /* Unique within the job. */
  SimAccessMode access_mode;
  SimAttachmentMode attachment_mode;
  gboolean read_only;
  gboolean per_alloc;
  const char *sub_path; /* The folder of the volume that the task gets, or NULL for all. */
  SimStrings mount_flags;
} SimMountSpec;

/* A job as one `run` submits it. */
typedef struct {
  const SimJobSpec *job;
  SIM_LIST(SimMountSpec) mounts;
  const SimNodeSpec *node;   /* A constraint, or NULL. */
  const SimNodeSpec *prefer; /* A wish, or NULL. */
  guint count;
  SimDuration stop_delay;
  gboolean reschedule;
  gboolean batch;    /* A task that ends well is not replaced. */
  gboolean global;   /* One task on every node. */
  gconstpointer own; /* What the dialect's `run_keys` gave, or NULL. */
} SimRunSpec;

typedef enum {
  SIM_JOB_NONE,
  SIM_JOB_PENDING,
  SIM_JOB_RUNNING,
  SIM_JOB_STOPPING,
  SIM_JOB_STOPPED,
  SIM_JOB_FAILED,
  SIM_JOB_LOST,
  SIM_JOB_COMPLETE, /* The task of a batch job has ended well. */
  SIM_JOB_UNKNOWN,  /* Its node is out of reach, and the system has not given it up. */
} SimJobState;

typedef enum {
  SIM_CLAIM_NONE,
  SIM_CLAIM_TAKEN,
  SIM_CLAIM_UNPUBLISHING,
  SIM_CLAIM_NODE_DETACHED,
  SIM_CLAIM_CONTROLLER_DETACHED,
  SIM_CLAIM_READY_TO_FREE,
} SimClaimState;

extern const SimNames sim_job_state_names;
extern const SimNames sim_claim_state_names;
