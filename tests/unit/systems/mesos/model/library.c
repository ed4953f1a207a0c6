/* Tests over every scenario in scenarios/mesos. */
#include <criterion/criterion.h>

#include "support/library.h"
#include "systems/mesos/dialect.h"
#include "systems/mesos/model/engine.h"

Test(mesos_library, every_scenario_gives_its_verdict_on_every_seed) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "mesos");
  test_expect_verdicts(library);
}

Test(mesos_library, every_scenario_explains_itself) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "mesos");
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    cr_expect(scenario->about != NULL && scenario->links.len > 0, "%s", scenario->file);
    SIM_EACH (bug, scenario->known_bugs)
      cr_expect(bug->then.given, "%s lists no consequences", scenario->file);
  }
}

Test(mesos_library, flipping_any_switch_changes_some_run) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "mesos");
  for (guint index = 0; index < mesos_dialect.switches.len; index++)
    cr_expect(test_flip_shows_anywhere(library, index, test_describe), "%s changes nothing",
              mesos_dialect.switches.items[index].name);
}
