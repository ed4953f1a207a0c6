/* Files as people and their editors save them. */
#include "loading.h"
#include "scenario/language/write.h"

static const char clean[] = "name: Größe 日本 🙂\n"
                            "about: |\n"
                            "  one\n"
                            "  two\n"
                            "system: open\n"
                            "steps:\n"
                            "  - wait: 1s\n";

static void assert_loads_as_clean(const char *bytes, gsize len) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GError) error = NULL;
  SimScenarios all = {0};
  if (!sim_scenarios_load_text(arena, open_dialects(), "a.yml", bytes, len, &all, &error))
    cr_assert_fail("%s", error->message);
  g_autofree char *text = sim_scenario_format(&all.items[0], NULL, ".");
  g_autofree char *expected = sim_scenario_format(load(arena, clean), NULL, ".");
  cr_expect_str_eq(text, expected);
  cr_expect_str_eq(all.items[0].name, "Größe 日本 🙂");
  cr_expect_eq(all.items[0].steps.items[0].pos.line, 7);
}

Test(saved_files, in_any_encoding_and_line_ending) {
  const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  const char *endings[] = {"\n", "\r\n", "\r"};
  for (guint i = 0; i < G_N_ELEMENTS(encodings) * G_N_ELEMENTS(endings) * 2; i++) {
    g_autoptr(GString) text = g_string_append(g_string_new(i % 2 == 0 ? "\ufeff" : ""), clean);
    g_string_replace(text, "\n", endings[i / 2 % G_N_ELEMENTS(endings)], 0);
    gsize len = 0;
    const char *encoding = encodings[i / 2 / G_N_ELEMENTS(endings)];
    g_autofree char *bytes = g_convert(text->str, -1, encoding, "UTF-8", NULL, &len, NULL);
    assert_loads_as_clean(bytes, len);
  }
}

Test(saved_files, with_loose_spellings) {
  g_autoptr(SimArena) arena = sim_arena_new();
  SimScenarios all = {0};
  cr_assert(sim_scenarios_load_file(arena, sim_all_dialects(), DATA_DIR "/loose.yaml", &all, NULL));
  g_autofree char *text = sim_scenario_format(&all.items[0], NULL, ".");
  const char *expected[] = {
      "versions: [1.10]\n",
      "switches: {ns_staging: false}\n",
      "volume: data, access_mode: multi-node-multi-writer, read_only: true, mount_flags: [noatime]",
      "file: 7, data: 010, errno: EROFS",
      "call: NodeStageVolume, code: NOT_FOUND, times: always, optional: true",
      "power_off: {node: n1, until: off}",
      "capacity: 1536MiB",
      "claims: [web], attached: [n1], capacity: 4KiB",
      "expect: {node: n1, mounts: {}}",
      "grace: 90s",
  };
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
    assert_contains(text, expected[i]);
}

Test(saved_files, with_merge_keys_prefer_their_own_and_then_the_first) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(arena, "volumes:\n"
                                            "  - &a {id: a, capacity: 2GiB}\n"
                                            "  - &b {id: b, capacity: 3GiB, group: g}\n"
                                            "  - {<<: [*a, *b], id: c}\n"
                                            "steps: []\n");
  const SimVolumeSpec *merged = scenario->declarations.volumes.items[2];
  cr_expect_str_eq(merged->id, "c");
  cr_expect_eq(merged->capacity, 2 * SIM_GIB);
  cr_expect_str_eq(merged->group, "g");
}

Test(saved_files, that_are_not_yaml_get_advice) {
  assert_refusals(open_dialects(), "",
                  REFUSALS({"steps:\n§\t- gc", "tab in indentation", "spaces"},
                           {"steps:\n  - stop:\n  §\tjob: a", "tab in indentation", "spaces"},
                           {"requires: §>=1.8.0\n", "needs quotes", "\">=1.8.0\""},
                           {"requires: §> 1.8.0\n", "needs quotes", "\">=1.8.0\""},
                           {"known_bugs: [{versions: §>=1.8.0}]", "needs quotes", "\">=1.8.0\""},
                           {"requires: §!=1.8.0\n", "tags", "\">=1.8.0\""},
                           {"volumes: [{id: data§[0]}]", "invalid YAML", "\"data[0]\""},
                           {"name: Bug§: it fails", "invalid YAML", "in quotes"},
                           {"steps:\n  - gc\n §- gc", "invalid YAML", "indentation"},
                           {"§```yaml\nsteps: []", "invalid YAML", "Markdown"},
                           {"steps:\n- stop: {§job:\u00a0web}", "unknown key", "no-break space"},
                           {"steps: §*none", "anchor &none"},
                           {"steps: &self [§*self]", "anchor &self"}, {"<<: §text", "merges a map"},
                           {"§[a]: b", "a key must be text"},
                           {"name: caf§\xe9", "not UTF-8", "save the file as UTF-8"}));
}

Test(saved_files, that_cannot_be_read_are_named) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GError) error = NULL;
  cr_assert_not(
      sim_scenarios_load_file(arena, open_dialects(), DATA_DIR, &(SimScenarios){0}, &error));
  assert_contains(error->message, DATA_DIR ": cannot read the file");
}
