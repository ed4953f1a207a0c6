#include "runner/schedules.h"

#include <criterion/criterion.h>

#include "plugin/simulated/simulated.h"
#include "runner/comparison.h"
#include "support/run.h"
#include "systems/all.h"

/* Its last step fails on some schedules, though not on seed 0. */
#define RACE                                                                                       \
  "volumes: [a, b]\n"                                                                              \
  "steps:\n"                                                                                       \
  "- parallel: [run: {job: a, volume: a}, run: {job: b, volume: b}]\n"                             \
  "- expect: {order: [{call: NodeStageVolume, volume: a}, {call: NodeStageVolume, volume: b}]}\n"

static SimResult *find_like(const SimScenario *scenario, const SimResult *wanted,
                            guint64 *out_runs) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autofree SimSeries *series = sim_series_new(scenario);
  const SimSystem *system = sim_all_systems_find("nomad");
  SimRunOptions run = {.scenario = scenario,
                       .system = system,
                       .engine = system->model,
                       .driver = &sim_simulated_driver,
                       .version = scenario->versions.items[0],
                       .timeout = SIM_FOREVER,
                       .stacks = stacks};
  SimResult *found = sim_schedules_find_like(&(SimScheduleSearch){&run, series}, wanted);
  *out_runs = series->runs;
  return found;
}

static SimResult *first_failure_from(const SimScenario *scenario, guint64 first) {
  for (guint64 seed = first; seed < first + 1000; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(scenario, NULL, seed);
    if (result->status == SIM_STATUS_FAILED)
      return g_steal_pointer(&result);
  }
  cr_assert_fail("the scenario has no race");
  return NULL;
}

Test(schedules, an_outcome_is_found_on_the_first_seed_that_has_it) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = test_load(arena, RACE);
  g_autoptr(SimResult) first = first_failure_from(scenario, 0);
  g_autoptr(SimResult) wanted = first_failure_from(scenario, 100000);
  guint64 runs = 0;
  g_autoptr(SimResult) found = find_like(scenario, wanted, &runs);
  cr_assert_gt(first->seed, 0);
  cr_expect_eq(sim_results_distance(scenario, found, wanted), 0);
  cr_expect_eq(found->seed, first->seed);
  cr_expect_eq(runs, first->seed + 1);
}

Test(schedules, for_an_outcome_that_none_has_the_closest_breaks_the_same) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = test_load(arena, RACE);
  g_autoptr(SimResult) wanted = first_failure_from(scenario, 0);
  wanted->attachments.len = 0;
  guint64 runs = 0;
  g_autoptr(SimResult) found = find_like(scenario, wanted, &runs);
  cr_expect_neq(sim_results_distance(scenario, found, wanted), 0);
  cr_expect_eq(found->status, SIM_STATUS_FAILED);
  cr_expect_gt(runs, 100);
}
