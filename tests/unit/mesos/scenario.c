#include "scenario.h"

enum {
  N_SEEDS = 10
};

void assert_breaks(const char *broken, const char *head, const char *steps) {
  g_autofree char *yaml = g_strconcat("system: mesos\n", head, "steps:\n", steps, NULL);
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = test_load(arena, yaml);
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(scenario, NULL, seed);
    g_autofree char *found = test_broken(result);
    g_autofree char *story = test_describe(result);
    cr_assert_eq(result->status, broken[0] == '\0' ? SIM_STATUS_PASSED : SIM_STATUS_FAILED,
                 "seed %u: %s", seed, story);
    cr_assert_str_eq(found, broken, "seed %u gave \"%s\": %s", seed, found, story);
  }
}

void assert_passes(const char *head, const char *steps) {
  assert_breaks("", head, steps);
}
