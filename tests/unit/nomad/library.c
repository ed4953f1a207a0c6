/* The scenarios under scenarios/nomad, on other schedules, releases and switches. */
#include <glob.h>

#include "nomad/nomad.h"
#include "nomad/switches.h"
#include "scenario/load.h"
#include "steps.h"

#define LIBRARY SOURCE_DIR "/scenarios/nomad/"

/* The releases that tests/real/library.bats runs. */
static const char *const binaries[] = {"1.6.3", "1.7.7", "1.9.7", "1.11.3"};

static SimScenario *load(SimArena *arena, const char *path) {
  const SimDialect *dialects[] = {&nomad_dialect, NULL};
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

static SimVersion parse(const char *text) {
  SimVersion version;
  cr_assert(sim_version_parse(text, &version, NULL));
  return version;
}

static gboolean runs_on(const SimScenario *scenario, const char *release) {
  SimVersion version = parse(release);
  return sim_range_contains(scenario->requires, &version);
}

static void expect_verdict(const SimScenario *scenario, const char *version, guint n_seeds) {
  for (guint seed = 0; seed < n_seeds; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(scenario, version, seed);
    if (result->status == SIM_STATUS_PASSED || result->status == SIM_STATUS_REPRODUCED)
      continue;
    g_autofree char *broken = test_broken(result);
    cr_expect_fail("%s on %s, seed %u: %s, breaking \"%s\"", scenario->file, version, seed,
                   sim_name_of(&sim_status_names, result->status), broken);
    return;
  }
}

Test(library, gives_its_verdicts_on_every_seed) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    SIM_EACH (version, scenario->versions)
      expect_verdict(scenario, version->text, 100);
  }
}

Test(library, gives_its_verdicts_on_the_releases_that_have_binaries) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  for (guint i = 0; i < library->len; i++)
    for (guint k = 0; k < G_N_ELEMENTS(binaries); k++)
      if (runs_on(library->pdata[i], binaries[k]))
        expect_verdict(library->pdata[i], binaries[k], 10);
}

Test(library, explains_itself) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  cr_assert_geq(library->len, 40);
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    cr_assert(scenario->about != NULL && scenario->links.len > 0, "%s", scenario->file);
    cr_expect_eq(sim_strings_contain(scenario->tags, "model-only"),
                 strstr(scenario->about, "Model only: ") != NULL, "%s", scenario->file);
  }
}

static SimScenario flip(const SimScenario *scenario, const char *release, guint index) {
  SimVersion version = parse(release);
  SimSwitches bit = (SimSwitches)1 << index;
  SimSwitches wanted = sim_dialect_switches(&nomad_dialect, &version, scenario->switches) ^ bit;
  SimScenario flipped = *scenario;
  flipped.switches.on = (flipped.switches.on & ~bit) | (wanted & bit);
  flipped.switches.off = (flipped.switches.off & ~bit) | (~wanted & bit);
  return flipped;
}

static gboolean breaks_wrong_volume(const SimScenario *scenario, const char *version) {
  g_autoptr(SimResult) result = test_run_scenario(scenario, version, 0);
  g_autofree char *broken = test_broken(result);
  return strstr(broken, "wrong-volume") != NULL;
}

Test(switches, ns_staging_alone_decides_the_collision) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(arena, LIBRARY "collisions/namespace-collision.yaml");
  SimScenario mended = flip(scenario, "1.7.7", NOMAD_NS_STAGING);
  SimScenario broken = flip(scenario, "1.11.3", NOMAD_NS_STAGING);
  cr_expect(breaks_wrong_volume(scenario, "1.7.7"));
  cr_expect_not(breaks_wrong_volume(&mended, "1.7.7"));
  cr_expect_not(breaks_wrong_volume(scenario, "1.11.3"));
  cr_expect(breaks_wrong_volume(&broken, "1.11.3"));
}

/* What happened, in order. Times and notes are left out, so that only a change of deeds counts. */
static char *deeds_of(const SimScenario *scenario, const char *version) {
  g_autoptr(SimResult) result = test_run_scenario(scenario, version, 0);
  GString *deeds = g_string_new(sim_name_of(&sim_status_names, result->status));
  SIM_EACH (item, result->events) {
    const SimEvent *event = *item;
    const char *parts[] = {sim_name_of(&sim_call_names, event->call),
                           event->node,
                           event->volume,
                           event->path,
                           event->staging_path,
                           event->text};
    for (guint i = 0; i < G_N_ELEMENTS(parts) && event->kind != SIM_EVENT_NOTE; i++)
      g_string_append_printf(deeds, " %s", parts[i] != NULL ? parts[i] : "-");
  }
  return g_string_free(deeds, FALSE);
}

static gboolean flip_shows(const GPtrArray *library, guint index) {
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    SIM_EACH (version, scenario->versions) {
      SimScenario flipped = flip(scenario, version->text, index);
      g_autofree char *before = deeds_of(scenario, version->text);
      g_autofree char *after = deeds_of(&flipped, version->text);
      if (!g_str_equal(before, after))
        return TRUE;
    }
  }
  return FALSE;
}

Test(switches, each_changes_some_scenario) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = load_library(arena);
  for (guint i = 0; i < NOMAD_N_SWITCHES; i++)
    if (i != NOMAD_ALL_POSTRUNS && i != NOMAD_SORTED_CTL)
      cr_expect(flip_shows(library, i), "%s", nomad_dialect.switches.items[i].name);
}

/* On seed 0 a random choice falls on the first node too. */
Test(switches, sorted_ctl_takes_chance_out_of_the_choice_of_controller) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *sorted = load(arena, LIBRARY "claims/dead-controller.yaml");
  SimScenario random = flip(sorted, "1.11.3", NOMAD_SORTED_CTL);
  guint n_spared = 0;
  for (guint seed = 0; seed < 20; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(&random, "1.11.3", seed);
    n_spared += result->status == SIM_STATUS_FIXED;
  }
  cr_assert(n_spared > 0 && n_spared < 20, "%u", n_spared);
}
