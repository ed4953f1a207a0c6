/* The scenarios under scenarios/nomad, on other schedules, releases and switches. */

#include "support/library.h"
#include "runner/series.h"
#include "steps.h"
#include "systems/nomad/dialect.h"
#include "systems/nomad/model/engine.h"
#include "systems/nomad/switches.h"

/* The releases that tests/real/library.bats runs. */
static const char *const binaries[] = {"1.5.6", "1.6.3", "1.7.7", "1.9.7", "1.11.3"};

static SimVersion parse(const char *text) {
  SimVersion version;
  cr_assert(sim_version_parse(text, &version, NULL));
  return version;
}

static gboolean runs_on(const SimScenario *scenario, const char *release) {
  SimVersion version = parse(release);
  return sim_range_contains(scenario->requires, &version);
}

/* No schedule breaks anything but known bugs, and each that is no race shows in some. */
static void expect_verdict(const SimScenario *scenario, const char *release, guint n_seeds) {
  SimVersion version = parse(release);
  g_autofree SimSeries *series = sim_series_new(scenario);
  for (guint seed = 0; seed < n_seeds; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(scenario, release, seed);
    if (sim_series_add(series, result, scenario, &version) != SIM_RANK_FAILED)
      continue;
    g_autofree char *cause = test_describe(result);
    cr_expect_fail("%s on %s, seed %u: %s", scenario->file, release, seed, cause);
    return;
  }
  cr_expect_null(sim_series_missing_bug(series, scenario, &version, FALSE),
                 "%s on %s never shows a known bug", scenario->file, release);
}

Test(library, gives_its_verdicts_on_the_releases_that_have_binaries) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "nomad");
  for (guint i = 0; i < library->len; i++)
    for (guint k = 0; k < G_N_ELEMENTS(binaries); k++)
      if (runs_on(library->pdata[i], binaries[k]))
        expect_verdict(library->pdata[i], binaries[k], 10);
}

Test(library, explains_itself) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "nomad");
  cr_assert_geq(library->len, 40);
  for (guint i = 0; i < library->len; i++) {
    const SimScenario *scenario = library->pdata[i];
    cr_assert(scenario->about != NULL && scenario->links.len > 0, "%s", scenario->file);
    cr_expect_eq(scenario->document, 0, "%s holds several scenarios", scenario->file);
    cr_expect_eq(sim_strings_contain(scenario->tags, "model-only"),
                 strstr(scenario->about, "Model only: ") != NULL, "%s", scenario->file);
  }
}

static gboolean breaks_wrong_volume(const SimScenario *scenario, const char *version) {
  g_autoptr(SimResult) result = test_run_scenario(scenario, version, 0);
  g_autofree char *broken = test_broken(result);
  return strstr(broken, "wrong-volume") != NULL;
}

Test(switches, ns_staging_alone_decides_the_collision) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      test_library_scenario(arena, "nomad/collisions/namespace-collision");
  SimScenario mended = test_flip(scenario, "1.7.7", NOMAD_NS_STAGING);
  SimScenario broken = test_flip(scenario, "1.11.3", NOMAD_NS_STAGING);
  cr_expect(breaks_wrong_volume(scenario, "1.7.7"));
  cr_expect_not(breaks_wrong_volume(&mended, "1.7.7"));
  cr_expect_not(breaks_wrong_volume(scenario, "1.11.3"));
  cr_expect(breaks_wrong_volume(&broken, "1.11.3"));
}

/* What happened, in order. Times and notes are left out, so that only a change of deeds counts. */
static char *deeds_of(const SimResult *result) {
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

Test(switches, each_changes_some_scenario) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) library = test_library(arena, "nomad");
  for (guint i = 0; i < NOMAD_N_SWITCHES; i++)
    if (i != NOMAD_ALL_POSTRUNS && i != NOMAD_SORTED_CTL)
      cr_expect(test_flip_shows_anywhere(library, i, deeds_of), "%s",
                nomad_dialect.switches.items[i].name);
}

/* On seed 0 a random choice falls on the first node too. */
Test(switches, sorted_ctl_takes_chance_out_of_the_choice_of_controller) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *sorted = test_library_scenario(arena, "nomad/claims/dead-controller");
  SimScenario random = test_flip(sorted, "1.11.3", NOMAD_SORTED_CTL);
  guint n_spared = 0;
  for (guint seed = 0; seed < 20; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(&random, "1.11.3", seed);
    n_spared += result->status == SIM_STATUS_FIXED;
  }
  cr_assert(n_spared > 0 && n_spared < 20, "%u", n_spared);
}
