/* What came of one run. It refers to nothing else, so it can cross a pipe and outlive its run. */
#pragma once

#include "base/arena.h"
#include "rules/violation.h"
#include "world/event.h"

typedef enum {
  SIM_STATUS_PASSED,
  SIM_STATUS_REPRODUCED,
  SIM_STATUS_FIXED,
  SIM_STATUS_FAILED,
  SIM_STATUS_SKIPPED,
  SIM_STATUS_ERROR,
} SimStatus;

extern const SimNames sim_status_names;

typedef struct {
  const char *node;
  const char *path;   /* NULL in an attachment. */
  const char *volume; /* The external ID; NULL in a mount of the node's own disk. */
} SimPlacement;

typedef SIM_LIST(SimPlacement) SimPlacements;

typedef struct {
  SimArena *arena; /* Holds the result and all that it points to. */

  SimStatus status;
  /* Why it was skipped or in error; for a failure, how it departs from the known bugs. Or NULL. */
  const char *reason;
  guint64 seed;
  SimDuration simulated; /* On the run's own clock. */
  guint64 work;          /* A measure of its cost, which on a model is the same every time. */

  SimViolations violations; /* In order. Those in the first one's step are the cause. */
  SimViolations warnings;
  SIM_LIST(SimEvent *) events;

  /* At the end; sorted by node, then path or volume. */
  SimPlacements mounts;
  SimPlacements attachments;
  SimMap jobs; /* Name to state, for each job that was run. */

  /* Only if something broke: a job's name and an external ID, for each volume that a job asked for
   * or used; and "" and the ID for each volume. */
  SimMap uses;
} SimResult;

/* Whether the run went to its end, rather than being skipped or in error. */
static inline gboolean sim_result_has_verdict(const SimResult *result) {
  return result->status != SIM_STATUS_SKIPPED && result->status != SIM_STATUS_ERROR;
}

/* A result with nothing but a status and a reason, for a run that was never made. */
SimResult *sim_result_new(SimStatus status, const char *reason);
void sim_result_free(SimResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimResult, sim_result_free)
