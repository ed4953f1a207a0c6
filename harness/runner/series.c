#include "runner/series.h"

#include "runner/verdict.h"

gsize sim_series_size(const SimScenario *scenario) {
  return sizeof(SimSeries) + scenario->known_bugs.len * sizeof(gboolean);
}

SimSeries *sim_series_new(const SimScenario *scenario) {
  return g_malloc0(sim_series_size(scenario));
}

static void count_rules(SimSeries *series, const SimResult *result) {
  gboolean broke[SIM_N_RULES] = {0};
  SIM_EACH (violation, result->violations)
    broke[violation->rule] = TRUE;
  for (SimRule rule = 0; rule < SIM_N_RULES; rule++)
    series->broke[rule] += broke[rule];
}

guint sim_series_add(SimSeries *series, const SimResult *result, const SimScenario *scenario,
                     const SimVersion *version) {
  series->runs++;
  if (result->status == SIM_STATUS_SKIPPED)
    return 0;
  count_rules(series, result);
  guint n_shown = 0;
  for (guint i = 0; i < scenario->known_bugs.len; i++)
    if (sim_verdict_shows_bug(result, &scenario->known_bugs.items[i], version)) {
      series->shown[i] = TRUE;
      n_shown++;
    }
  if (result->status == SIM_STATUS_ERROR || !sim_verdict_is_explained(result, scenario, version)) {
    series->failed++;
    return SIM_RANK_FAILED;
  }
  series->reproduced += n_shown > 0;
  return n_shown;
}

void sim_series_merge(SimSeries *series, const SimSeries *more, const SimScenario *scenario) {
  series->runs += more->runs;
  series->failed += more->failed;
  series->reproduced += more->reproduced;
  for (SimRule rule = 0; rule < SIM_N_RULES; rule++)
    series->broke[rule] += more->broke[rule];
  for (guint i = 0; i < scenario->known_bugs.len; i++)
    series->shown[i] |= more->shown[i];
}

const SimKnownBug *sim_series_missing_bug(const SimSeries *series, const SimScenario *scenario,
                                          const SimVersion *version, gboolean with_races) {
  for (guint i = 0; i < scenario->known_bugs.len; i++) {
    const SimKnownBug *bug = &scenario->known_bugs.items[i];
    if (!series->shown[i] && (with_races || !bug->sometimes) &&
        sim_range_contains(bug->versions, version))
      return bug;
  }
  return NULL;
}

void sim_series_conclude(const SimSeries *series, SimResult *reported, const SimScenario *scenario,
                         const SimVersion *version, gboolean with_races) {
  if (series->failed == 0 && sim_result_has_verdict(reported))
    sim_verdict_set_explained(reported,
                              sim_series_missing_bug(series, scenario, version, with_races));
}
