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

  /* Of the run that is shown, with the status of all of them; see runner/series.h. */
  SimResult *result;
  guint64 repeats;  /* How many runs were made. */
  SimDuration wall; /* For all of them. */
  /* How many of them failed. If none did, how many showed a known bug; if none did, all. */
  guint64 occurrences;
  guint64 broke[SIM_N_RULES]; /* How many broke each rule. */
  gboolean searched;          /* They were the default schedules, not ones that were asked for. */

  /* Whether it makes the exit status non-zero, given --fail-on-known and its like. */
  gboolean counts_as_failure;
  const char *replay;  /* The shell command that makes this run again. */
  const char *log_dir; /* Where a real run's agent logs were kept, or NULL. */
  const char *driver;  /* The file that describes the user's own, or NULL. */
} SimRecord;

typedef SIM_LIST(SimRecord) SimRecords;

static inline gboolean sim_record_is_real(const SimRecord *record) {
  return g_str_equal(record->engine, "real");
}

static inline gboolean sim_record_has_verdict(const SimRecord *record) {
  return sim_result_has_verdict(record->result);
}
