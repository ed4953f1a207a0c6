/* The library on every release, so that `run --target` tells a user the truth about theirs. */
#include <criterion/criterion.h>

#include "runner/series.h"
#include "scenario/releases.h"
#include "support/library.h"
#include "systems/all.h"

enum {
  MOST_SEEDS = 2000, /* As many as a default run tries before it calls a bug fixed. */
};

/* Whether a run of the scenario, or its verdict, can tell the two releases apart. */
static gboolean differ(const SimScenario *scenario, const SimVersion *a, const SimVersion *b) {
  SIM_EACH (bug, scenario->known_bugs)
    if (sim_range_contains(bug->versions, a) != sim_range_contains(bug->versions, b))
      return TRUE;
  SIM_EACH (step, scenario->steps)
    if (sim_step_is_refused(step, a) != sim_step_is_refused(step, b))
      return TRUE;
  return sim_range_contains(scenario->requires, a) != sim_range_contains(scenario->requires, b);
}

/* Tries seed 0, on every third turn another, and then as many as the known bugs need to show. */
static void check(const SimScenario *scenario, const SimVersion *version, guint turn) {
  g_autofree SimSeries *series = sim_series_new(scenario);
  const SimKnownBug *missing = NULL;
  guint fewest = turn % 3 == 0 ? 2 : 1;
  for (guint i = 0; i < fewest || (missing != NULL && i < MOST_SEEDS); i++) {
    guint seed = i == 1 ? 1 + turn / 3 % 99 : i;
    g_autoptr(SimResult) result = test_run_scenario(scenario, version->text, seed);
    if (sim_series_add(series, result, scenario, version) == SIM_RANK_FAILED) {
      g_autofree char *broken = test_broken(result);
      cr_expect_fail("%s on %s, seed %u: %s", scenario->file, version->text, seed, broken);
      return;
    }
    missing = sim_series_missing_bug(series, scenario, version, TRUE);
  }
  cr_expect_null(missing, "%s: the known bug on line %u does not show on %s", scenario->file,
                 missing != NULL ? missing->pos.line : 0, version->text);
}

/* Checks the first release after each boundary: of a switch, or of a range in the scenario. */
static void check_library(const char *system) {
  const SimDialect *dialect = sim_all_systems_find(system)->dialect;
  g_autoptr(GArray) list = sim_releases_list(dialect);
  const SimRelease *releases = (const SimRelease *)list->data;
  g_autofree SimSwitches *switches = g_new(SimSwitches, list->len);
  for (guint i = 0; i < list->len; i++)
    switches[i] = sim_dialect_switches(dialect, &releases[i].version, (SimOverrides){0});

  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, system);
  guint n_checked = 0;
  for (guint k = 0; k < library->len; k++) {
    const SimScenario *scenario = library->pdata[k];
    for (guint i = 0; i < list->len; i++) {
      const SimVersion *version = &releases[i].version;
      gboolean is_new = i == 0 || !sim_switches_equal(switches[i], switches[i - 1]) ||
                        differ(scenario, version, &releases[i - 1].version);
      if (is_new && sim_range_contains(scenario->requires, version))
        check(scenario, version, n_checked++);
    }
  }
  cr_assert_gt(n_checked, 2 * library->len);
}

Test(library, is_right_on_every_release_of_nomad) {
  check_library("nomad");
}

Test(library, is_right_on_every_release_of_swarm) {
  check_library("swarm");
}

Test(library, is_right_on_every_release_of_mesos) {
  check_library("mesos");
}
