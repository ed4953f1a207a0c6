/* The scenarios under scenarios/swarm, on other schedules and with other switches. */
#include <criterion/criterion.h>
#include <glob.h>

#include "scenario/load.h"
#include "support/run.h"
#include "swarm/swarm.h"
#include "swarm/switches.h"

#define LIBRARY SOURCE_DIR "/scenarios/swarm/"

static SimScenario *load(SimArena *arena, const char *path) {
  const SimDialect *dialects[] = {&swarm_dialect, NULL};
  g_autoptr(GError) error = NULL;
  SimScenarios scenarios;
  if (!sim_scenarios_load_file(arena, dialects, path, &scenarios, &error))
    cr_assert_fail("%s", error->message);
  cr_assert_eq(scenarios.len, 1);
  return scenarios.items;
}

static GPtrArray *load_library(SimArena *arena) {
  glob_t found;
  cr_assert_eq(glob(LIBRARY "*/*.yaml", 0, NULL, &found), 0);
  GPtrArray *library = g_ptr_array_new();
  for (gsize i = 0; i < found.gl_pathc; i++)
    g_ptr_array_add(library, load(arena, found.gl_pathv[i]));
  globfree(&found);
  return library;
}

Test(library, gives_its_verdicts_on_every_seed) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  cr_assert_geq(library->len, 14);
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    cr_expect(scenario->about != NULL && scenario->links.len > 0, "%s", scenario->file);
    SIM_EACH (version, scenario->versions) {
      for (guint seed = 0; seed < 100; seed++) {
        g_autoptr(SimResult) result = test_run_scenario(scenario, version->text, seed);
        if (result->status != SIM_STATUS_PASSED && result->status != SIM_STATUS_REPRODUCED)
          cr_assert_fail("%s on %s, seed %u: %s", scenario->file, version->text, seed,
                         test_describe(result));
      }
    }
  }
}

static gboolean flip_shows(const SimScenario *scenario, const SimVersion *version, guint index) {
  SimSwitches bit = (SimSwitches)1 << index;
  SimScenario flipped = *scenario;
  gboolean on = (sim_dialect_switches(&swarm_dialect, version, scenario->switches) & bit) != 0;
  flipped.switches.on = (flipped.switches.on & ~bit) | (on ? 0 : bit);
  flipped.switches.off = (flipped.switches.off & ~bit) | (on ? bit : 0);

  g_autoptr(SimResult) before = test_run_scenario(scenario, version->text, 0);
  g_autoptr(SimResult) after = test_run_scenario(&flipped, version->text, 0);
  g_autofree char *before_text = test_describe(before);
  g_autofree char *after_text = test_describe(after);
  return !g_str_equal(before_text, after_text);
}

Test(library, shows_each_switch) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  for (guint index = 0; index < SWARM_N_SWITCHES; index++) {
    gboolean shown = FALSE;
    for (guint i = 0; i < library->len && !shown; i++) {
      const SimScenario *scenario = library->pdata[i];
      shown = flip_shows(scenario, &scenario->versions.items[0], index);
    }
    cr_expect(shown, "%s changes nothing", swarm_dialect.switches.items[index].name);
  }
}

Test(library, each_bug_goes_with_its_one_switch) {
  static const struct {
    const char *name;
    SwarmSwitch repair;
  } cases[] = {
      {"counting/global-never-reserves", SWARM_GLOBAL_RESERVES},
      {"counting/mounted-twice", SWARM_COUNT_TASK_ONCE},
      {"failover/attach-skipped", SWARM_LOAD_CAPABILITIES},
      {"failover/detach-skipped", SWARM_LOAD_CAPABILITIES},
      {"placement/group-picks-deleted", SWARM_FORGET_DELETED},
      {"placement/no-attachments", SWARM_REQUIRE_ALL_MOUNTS},
      {"placement/paused-for-good", SWARM_TRACK_UPDATES},
      {"plugins/cannot-stage", SWARM_PUBLISH_WITHOUT_STAGE},
      {"plugins/empty-node-id", SWARM_REQUIRE_NODE_ID},
      {"plugins/staging-dir-missing", SWARM_MAKE_STAGING_DIR},
      {"removal/report-panics", SWARM_IGNORE_STALE_REPORT},
      {"removal/stream-panics", SWARM_SKIP_DELETED_VOLUME},
      {"removal/topology-blocks-drain", SWARM_TOPOLOGY_BY_VALUE},
      {"retries/backoff-overflow", SWARM_BOUNDED_BACKOFF},
      {"teardown/never-freed", SWARM_FREE_EVERY_TICK},
      {"teardown/task-meets-unpublish", SWARM_WAIT_FOR_UNPUBLISH},
      {"teardown/unstage-skipped", SWARM_ALWAYS_UNSTAGE},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(SimArena) arena = sim_arena_new();
    SimScenario *scenario = load(arena, sim_arena_printf(arena, LIBRARY "%s.yaml", cases[i].name));
    scenario->switches.on |= (SimSwitches)1 << cases[i].repair;
    g_autoptr(SimResult) result = test_run_scenario(scenario, NULL, 0);
    g_autofree char *timeline = test_describe(result);
    cr_expect_eq(result->status, SIM_STATUS_FIXED, "%s: %s", cases[i].name, timeline);
  }
}
