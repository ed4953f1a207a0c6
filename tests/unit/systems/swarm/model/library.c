/* The scenarios under scenarios/swarm, on other schedules and with other switches. */
#include <criterion/criterion.h>

#include "support/library.h"
#include "systems/swarm/dialect.h"
#include "systems/swarm/model/engine.h"
#include "systems/swarm/switches.h"

Test(library, gives_its_verdicts_on_every_seed) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "swarm");
  cr_assert_geq(library->len, 14);
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    cr_expect(scenario->about != NULL && scenario->links.len > 0, "%s", scenario->file);
    cr_expect_eq(scenario->document, 0, "%s holds several scenarios", scenario->file);
  }
  test_expect_verdicts(library);
}

Test(library, shows_each_switch) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "swarm");
  for (guint index = 0; index < SWARM_N_SWITCHES; index++) {
    gboolean shown = FALSE;
    for (guint i = 0; i < library->len && !shown; i++) {
      const SimScenario *scenario = library->pdata[i];
      shown = test_flip_shows(scenario, scenario->versions.items[0].text, index, test_describe);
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
    SimScenario *scenario =
        test_library_scenario(arena, sim_arena_printf(arena, "swarm/%s", cases[i].name));
    sim_overrides_set(&scenario->switches, cases[i].repair, TRUE);
    g_autoptr(SimResult) result = test_run_scenario(scenario, NULL, 0);
    g_autofree char *timeline = test_describe(result);
    cr_expect_eq(result->status, SIM_STATUS_FIXED, "%s: %s", cases[i].name, timeline);
  }
}
