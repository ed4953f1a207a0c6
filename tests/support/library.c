#include "support/library.h"

#include <criterion/criterion.h>
#include <glob.h>

#include "scenario/language/load.h"
#include "systems/all.h"

#define LIBRARY SOURCE_DIR "/scenarios/"

enum {
  N_SEEDS = 100,
};

static SimScenarios load(SimArena *arena, const char *path) {
  g_autoptr(GError) error = NULL;
  SimScenarios scenarios = {0};
  if (!sim_scenarios_load_file(arena, sim_all_dialects(), path, &scenarios, &error))
    cr_assert_fail("%s", error->message);
  return scenarios;
}

SimScenario *test_library_scenario(SimArena *arena, const char *name) {
  SimScenarios scenarios = load(arena, sim_arena_printf(arena, LIBRARY "%s.yaml", name));
  cr_assert_eq(scenarios.len, 1);
  return scenarios.items;
}

GPtrArray *test_library(SimArena *arena, const char *system) {
  glob_t found;
  cr_assert_eq(glob(sim_arena_printf(arena, LIBRARY "%s/*/*.yaml", system), 0, NULL, &found), 0);
  GPtrArray *library = g_ptr_array_new();
  for (gsize i = 0; i < found.gl_pathc; i++) {
    SimScenarios scenarios = load(arena, found.gl_pathv[i]);
    SIM_EACH (scenario, scenarios) {
      cr_assert_str_eq(scenario->dialect->name, system, "%s", scenario->file);
      g_ptr_array_add(library, scenario);
    }
  }
  globfree(&found);
  return library;
}

static void expect_verdict(const SimScenario *scenario, const char *version) {
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(scenario, version, seed);
    if (result->status == SIM_STATUS_PASSED || result->status == SIM_STATUS_REPRODUCED)
      continue;
    g_autofree char *cause = test_describe(result);
    cr_expect_fail("%s on %s, seed %u: %s", scenario->file, version, seed, cause);
    return;
  }
}

void test_expect_verdicts(const GPtrArray *library) {
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    SIM_EACH (version, scenario->versions)
      expect_verdict(scenario, version->text);
  }
}

SimScenario test_flip(const SimScenario *scenario, const char *version, guint index) {
  SimVersion release;
  cr_assert(sim_version_parse(version, &release, NULL));
  SimSwitches usual = sim_dialect_switches(scenario->dialect, &release, scenario->switches);
  SimScenario flipped = *scenario;
  sim_overrides_set(&flipped.switches, index, !sim_switch_is_on(usual, index));
  return flipped;
}

gboolean test_flip_shows(const SimScenario *scenario, const char *version, guint index,
                         TestTellFunc tell) {
  SimScenario flipped = test_flip(scenario, version, index);
  g_autoptr(SimResult) before = test_run_scenario(scenario, version, 0);
  g_autoptr(SimResult) after = test_run_scenario(&flipped, version, 0);
  g_autofree char *told_before = tell(before);
  g_autofree char *told_after = tell(after);
  return !g_str_equal(told_before, told_after);
}

gboolean test_flip_shows_anywhere(const GPtrArray *library, guint index, TestTellFunc tell) {
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    SIM_EACH (version, scenario->versions)
      if (test_flip_shows(scenario, version->text, index, tell))
        return TRUE;
  }
  return FALSE;
}
