/* Tests over every scenario in scenarios/mesos. */
#include <criterion/criterion.h>
#include <glob.h>

#include "mesos/mesos.h"
#include "registry/registry.h"
#include "scenario/load.h"
#include "support/run.h"

enum {
  N_SEEDS = 100
};

static GPtrArray *load_library(SimArena *arena) {
  GPtrArray *library = g_ptr_array_new();
  glob_t files;
  cr_assert_eq(glob(SOURCE_DIR "/scenarios/mesos/*/*.yaml", 0, NULL, &files), 0);
  for (gsize i = 0; i < files.gl_pathc; i++) {
    g_autoptr(GError) error = NULL;
    SimScenarios loaded = {0};
    const char *path = sim_arena_strdup(arena, files.gl_pathv[i]);
    gboolean valid = sim_scenarios_load_file(arena, sim_registry_dialects(), path, &loaded, &error);
    cr_assert(valid, "%s", error->message);
    SIM_EACH (scenario, loaded)
      g_ptr_array_add(library, scenario);
  }
  globfree(&files);
  return library;
}

static SimStatus verdict_of(const SimScenario *scenario, const SimVersion *version) {
  SIM_EACH (bug, scenario->known_bugs)
    if (sim_range_contains(bug->versions, version))
      return SIM_STATUS_REPRODUCED;
  return SIM_STATUS_PASSED;
}

static void assert_verdict(const SimScenario *scenario, const SimVersion *version, guint seed) {
  g_autoptr(SimResult) result = test_run_scenario(scenario, version->text, seed);
  if (result->status == verdict_of(scenario, version))
    return;
  g_autofree char *story = test_describe(result);
  cr_assert_fail("%s on %s, seed %u: %s", scenario->file, version->text, seed, story);
}

Test(mesos_library, every_scenario_gives_its_verdict_on_every_seed) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    SIM_EACH (version, scenario->versions)
      for (guint seed = 0; seed < N_SEEDS; seed++)
        assert_verdict(scenario, version, seed);
  }
}

Test(mesos_library, every_scenario_explains_itself) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    cr_expect(scenario->about != NULL && scenario->links.len > 0, "%s", scenario->file);
    SIM_EACH (bug, scenario->known_bugs)
      cr_expect(bug->then.given, "%s lists no consequences", scenario->file);
  }
}

static char *tell(const SimScenario *scenario, const SimVersion *version) {
  g_autoptr(SimResult) result = test_run_scenario(scenario, version->text, 0);
  return test_describe(result);
}

static gboolean flip_shows(const SimScenario *scenario, guint index) {
  SIM_EACH (version, scenario->versions) {
    SimSwitches before = sim_dialect_switches(&mesos_dialect, version, scenario->switches);
    SimSwitches after = before ^ (G_GUINT64_CONSTANT(1) << index);
    SimScenario same = *scenario;
    SimScenario flipped = *scenario;
    same.switches = (SimOverrides){.on = before, .off = ~before};
    flipped.switches = (SimOverrides){.on = after, .off = ~after};
    g_autofree char *usual = tell(&same, version);
    g_autofree char *changed = tell(&flipped, version);
    if (!g_str_equal(usual, changed))
      return TRUE;
  }
  return FALSE;
}

Test(mesos_library, flipping_any_switch_changes_some_run) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  for (guint index = 0; index < mesos_dialect.switches.len; index++) {
    gboolean shown = FALSE;
    for (guint i = 0; i < library->len && !shown; i++)
      shown = flip_shows(library->pdata[i], index);
    cr_expect(shown, "%s changes nothing", mesos_dialect.switches.items[index].name);
  }
}
