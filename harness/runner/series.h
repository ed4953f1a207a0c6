/* What several runs of one scenario on one version add up to. */
#pragma once

#include "runner/result.h"
#include "scenario/scenario.h"

/* It holds no pointer, so it can lie in shared memory. All zero is a series of no runs. */
typedef struct {
  guint64 runs;
  guint64 failed;             /* Those in error, or with a violation that no known bug explains. */
  guint64 reproduced;         /* Those in which known bugs showed, and nothing else. */
  guint64 broke[SIM_N_RULES]; /* Those that broke each rule. */
  gboolean shown[]; /* For each of the scenario's known bugs: whether any run showed it. */
} SimSeries;

gsize sim_series_size(const SimScenario *scenario);

/* Returns one of no runs, for g_free(). */
SimSeries *sim_series_new(const SimScenario *scenario);

/* A series is reported by its first run of the highest rank. A run ranks by the number of known
 * bugs that it shows, unless it counts as `failed` above. */
#define SIM_RANK_FAILED G_MAXUINT

/* Counts a run, and returns its rank. */
guint sim_series_add(SimSeries *series, const SimResult *result, const SimScenario *scenario,
                     const SimVersion *version);

void sim_series_merge(SimSeries *series, const SimSeries *more, const SimScenario *scenario);

/* The first known bug that applies and that no run has shown, or NULL. One that shows only
 * `sometimes` counts if `with_races`. */
const SimKnownBug *sim_series_missing_bug(const SimSeries *series, const SimScenario *scenario,
                                          const SimVersion *version, gboolean with_races);

/* Gives `reported`, the first run of the highest rank, the status of the whole series. */
void sim_series_conclude(const SimSeries *series, SimResult *reported, const SimScenario *scenario,
                         const SimVersion *version, gboolean with_races);
