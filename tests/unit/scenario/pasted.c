/* Text that went through a web page, a word processor or a chat program. */
#include "loading.h"

Test(pasted, lookalikes_in_syntax_are_named_where_they_stand) {
  assert_refusals(open_dialects(), "",
                  REFUSALS({"volumes:\n  §– {id: a, name: b}", "an en dash (U+2013)", "plain -"},
                           {"steps:\n  §• run: {job: a}\n    b: c", "a bullet (U+2022)"},
                           {"name: a\nversions:§\u00a0[1.0]\nsteps: []", "no-break space (U+00A0)"},
                           {"name: a\nabout§：b\nsteps: []", "full-width colon"},
                           {"tags: [a]§\u200b\nsteps: []", "zero-width space", "delete it"},
                           {"name: §“Bug: it fails”", "a curly quote (U+201C)"},
                           {"name: Bug – it§: fails", "invalid YAML", "in quotes"}));
}

Test(pasted, lookalikes_that_would_change_a_value_are_refused) {
  assert_refusals(
      open_dialects(), "volumes: [a]\n",
      REFUSALS({"steps:\n- run:\n    job: §web\u00a0\n    volume: a", "no-break space", "quotes"},
               {"steps: [run: {job: §w\u00adeb, volume: a}]", "soft hyphen"},
               {"steps: [run: {job: j, volume: a, mount_flags: [§“ro”]}]", "curly quote"},
               {"steps: []\ntags:\n  §– a\n  – b", "en dash"},
               {"steps: []\nrequires: §“<1.8.0”", "curly quote"},
               {"steps: [delete: {volume: a, refused: true, message: §in\u2009use}]", "U+2009"},
               {"steps: [expect: {node: n1, path: §per‑alloc, exists: false}]", "U+2011"},
               {"steps: [register: {id: b, external_id: §default–a}]", "en dash"},
               {"steps: [register: {id: b, context: {§a:\u00a0b}}]", "no-break space"},
               {"steps: [expect: {call: Probe, request: {name: §a\u200b}}]", "zero-width"}));
}

Test(pasted, other_errors_name_the_lookalike_behind_them) {
  assert_refusals(
      open_dialects(), "volumes: [a-b, old–data]\n",
      REFUSALS({"steps: [delete: §a-b\u200b]", "not declared", "a zero-width space (U+200B)"},
               {"steps: [delete: §old-data]", "not declared", "as it was declared has an en dash"},
               {"steps: [wait: §1s\u2060]", "duration", "U+2060"},
               {"steps:\n  §— wait: 1s", "unknown verb", "an em dash"}));
}

Test(pasted, indentation_under_a_value_is_named) {
  assert_refusals(open_dialects(), "",
                  REFUSALS({"name: a\n\n    §steps: []", "indented further than line 1", "column"},
                           {"steps:\n- stop:\n    job: a\n     §purge: true", "than line 3"}));
}

Test(pasted, prose_data_and_names_in_any_script_are_kept) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(
      arena, "name: “Stale”\u00a0– or not\u00a0?\n"
             "about: – it’s\u00a0so\n"
             "volumes: [می\u200cخواهم, 👩\u200d💻, 東京\u3000大阪, 2019–2020, l’été, \"a\u00a0\"]\n"
             "steps:\n"
             "- run: {job: j, volume: 2019–2020}\n"
             "- write: {job: j, file: a–b, data: “x”\u00a0}\n"
             "- expect: {node: n1, path: staging/2019–2020, exists: true}\n");
  cr_expect_str_eq(scenario->name, "“Stale”\u00a0– or not\u00a0?");
  cr_expect_str_eq(scenario->declarations.volumes.items[5]->id, "a\u00a0");
  cr_expect_str_eq(scenario->steps.items[1].data, "“x”\u00a0");
}

Test(pasted, a_markdown_fence_is_passed_over) {
  const char *texts[] = {"```yaml\nname: a\nsteps: [gc]\n```\n\n", "~~~\nname: a\nsteps: [gc]\n~~~",
                         "  ```\n  name: a\n  steps: [gc]\n  ```\n"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(SimArena) arena = sim_arena_new();
    cr_expect_eq(load(arena, texts[i])->steps.items[0].pos.line, 3);
  }
  g_autofree char *message = refusal("Try this\n```yaml\nsteps: []\n```\n");
  assert_contains(message, "Markdown");
}

Test(pasted, hcl_is_called_by_its_name) {
  assert_refusals(open_dialects(), "",
                  REFUSALS({"§job \"web\" {\n  type = \"service\"\n}\n", "is HCL"},
                           {"# a\n// b: c\n/* d\n */\n§id   = \"data\"\ntype = \"csi\"", "is HCL"},
                           {"§locals {\n}\n", "is HCL"}));
}
