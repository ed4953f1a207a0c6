/* From evidence to findings, their possible causes and the ways out. */
#pragma once

#include "diagnose/causes.h"
#include "diagnose/ways_out.h"

/* Where a scenario looks for its fixture, given their stem. */
#define SIM_STATE_FIXTURE "fixtures/%s.yaml"

typedef struct {
  const SimMountFinding *finding;
  SimPossibleCauses causes;
} SimExplainedFinding;

typedef struct {
  const SimSystem *system;
  const SimNodeMounts *mounts; /* NULL for the findings about the records alone. */
  SimNodeRelease release;
  SIM_LIST(SimExplainedFinding) findings; /* The certain first, and among them the worst. */

  /* Where ways out were looked for, one of these is set. */
  const SimWaysOut *ways_out;
  const char *no_ways_out; /* Why not, as a sentence. */
  const char *stem;        /* For the names of its scenario and fixture. */
} SimNodeDiagnosis;

typedef struct {
  const SimEvidence *evidence;
  GQueue nodes; /* Of SimNodeDiagnosis. */
  guint n_certain, n_likely;
} SimDiagnosis;

typedef struct {
  const SimSystem *const *systems; /* NULL-terminated. */
  const SimCatalog *catalog;       /* NULL for no causes. */
  const SimDriver *driver;         /* For the models. NULL, without a catalog, for no ways out. */

  /* The release that the nodes of one system run, if the user said. */
  const SimSystem *target_system;
  SimVersion target;

  gboolean model_healthy; /* Make a scenario of a node without findings too. */
} SimDiagnoseOptions;

/* Returns new evidence that knows the layout of each of `systems`, and has read nothing yet. */
SimEvidence *sim_diagnose_new_evidence(const SimSystem *const *systems);

/* The result lives in the evidence's arena, and borrows from the catalog. */
SimDiagnosis *sim_diagnose(const SimEvidence *evidence, const SimDiagnoseOptions *options);

/* Append it for people, and as JSON. `verbose` leaves out no mount, finding or cause. */
void sim_diagnosis_write_text(GString *out, const SimDiagnosis *diagnosis, gboolean colour,
                              gboolean verbose);
void sim_diagnosis_write_json(GString *out, const SimDiagnosis *diagnosis);
