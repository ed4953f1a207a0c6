/* One line of a report: a scenario on one version, how it was run, and what came of it. */
#pragma once

#include "disk/disk.h"
#include "runner/result.h"
#include "scenario/scenario.h"

typedef struct {
  const SimScenario *scenario;
  SimVersion version;
  const char *engine; /* "model" or "real" */
  SimDiskKind disk;

  SimResult *result; /* Of the first repeat that failed, else of the first. */
  guint64 repeats;   /* How many runs were made. */
  SimDuration wall;  /* For all of them. */

  /* Whether it makes the exit status non-zero, given --fail-on-known and its like. */
  gboolean counts_as_failure;
  const char *replay;  /* The shell command that makes this run again. */
  const char *log_dir; /* Where a real run's agent logs were kept, or NULL. */
} SimRecord;

typedef SIM_LIST(SimRecord) SimRecords;

static inline gboolean sim_record_is_real(const SimRecord *record) {
  return g_str_equal(record->engine, "real");
}

/* Whether the run went to its end, rather than being skipped or in error. */
static inline gboolean sim_record_has_verdict(const SimRecord *record) {
  return record->result->status != SIM_STATUS_SKIPPED && record->result->status != SIM_STATUS_ERROR;
}
