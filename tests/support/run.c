#include "support/run.h"

#include <criterion/criterion.h>

#include "plugin/simulated/simulated.h"
#include "scenario/language/load.h"
#include "systems/all.h"

const SimScenario *test_load(SimArena *arena, const char *yaml) {
  g_autoptr(GError) error = NULL;
  SimScenarios scenarios = {0};
  gboolean loaded =
      sim_scenarios_load_text(arena, sim_all_dialects(), SOURCE_DIR "/tests/inline.yaml", yaml,
                              strlen(yaml), &scenarios, &error);
  cr_assert(loaded, "%s", error->message);
  cr_assert_eq(scenarios.len, 1);
  return scenarios.items;
}

SimResult *test_run_scenario(const SimScenario *scenario, const char *version, guint64 seed) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  SimRunOptions options = {
      .scenario = scenario,
      .system = sim_all_systems_find(scenario->dialect->name),
      .driver = &sim_simulated_driver,
      .engine = sim_all_systems_find(scenario->dialect->name)->model,
      .version = scenario->versions.items[0],
      .seed = seed,
      .timeout = 5 * SIM_MINUTE,
      .stacks = stacks,
  };
  if (version != NULL)
    cr_assert(sim_version_parse(version, &options.version, NULL));
  return sim_run(&options);
}

SimResult *test_run(const char *yaml) {
  g_autoptr(SimArena) arena = sim_arena_new();
  return test_run_scenario(test_load(arena, yaml), NULL, 0);
}

char *test_broken(const SimResult *result) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
  SIM_EACH (violation, result->violations) {
    g_autofree char *entry =
        g_strdup_printf("%s@%u", sim_name_of(&sim_rule_names, violation->rule), violation->step);
    if (!g_ptr_array_find_with_equal_func(entries, entry, g_str_equal, NULL))
      g_ptr_array_add(entries, g_steal_pointer(&entry));
  }
  return sim_strings_join((SimStrings){(const char **)entries->pdata, entries->len}, " ");
}

char *test_describe(const SimResult *result) {
  GString *text = g_string_new(sim_name_of(&sim_status_names, result->status));
  g_string_append_printf(text, " %s\n", result->reason != NULL ? result->reason : "");
  SIM_EACH (violation, result->violations)
    g_string_append_printf(text, "step %u: %s\n", violation->step, violation->message);
  SIM_EACH (entry, result->events) {
    const SimEvent *event = *entry;
    const char *parts[] = {sim_name_of(&sim_event_kind_names, event->kind),
                           sim_name_of(&sim_call_names, event->call),
                           event->node,
                           event->volume,
                           event->alloc,
                           event->path,
                           event->text};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
      if (parts[i] != NULL)
        g_string_append_printf(text, " %s", parts[i]);
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

void test_assert_breaks(const char *yaml, const char *broken) {
  g_autoptr(SimResult) result = test_run(yaml);
  g_autofree char *found = test_broken(result);
  g_autofree char *cause = test_describe(result);
  cr_assert_neq(result->status, SIM_STATUS_ERROR, "%s", cause);
  cr_assert_str_eq(found, broken, "wanted \"%s\", got \"%s\": %s", broken, found, cause);
}

void test_assert_breaks_on_seeds(const char *yaml, const char *broken, guint n_seeds) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = test_load(arena, yaml);
  for (guint seed = 0; seed < n_seeds; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(scenario, NULL, seed);
    g_autofree char *found = test_broken(result);
    g_autofree char *cause = test_describe(result);
    cr_assert_eq(result->status, broken[0] == '\0' ? SIM_STATUS_PASSED : SIM_STATUS_FAILED,
                 "seed %u: %s", seed, cause);
    cr_assert_str_eq(found, broken, "seed %u gave \"%s\": %s", seed, found, cause);
  }
}
