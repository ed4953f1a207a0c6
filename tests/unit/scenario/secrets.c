/* What the loader shows of secrets. */
#include "loading.h"

Test(secrets, are_hidden_in_steps_however_short) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario =
      load(arena, "steps:\n"
                  "- create: {id: a, secrets: {pin: 1, user: a, key: &k \"it's \\\"long\\\"\"}}\n"
                  "- expect: {call: Probe, request: {secrets.pin: 2}, count: 1}\n"
                  "- fail: {call: Probe, message: *k}\n"
                  "- create: {id: b, files: {secrets.txt: hello}}\n");
  const SimStep *steps = scenario->steps.items;
  cr_expect_str_eq(steps[0].text,
                   "create: {id: a, secrets: {pin: '***', user: '***', key: '***'}}");
  cr_expect_str_eq(steps[1].text, "expect: {call: Probe, request: {secrets.pin: '***'}, count: 1}");
  cr_expect_str_eq(steps[2].text, "fail: {call: Probe, message: '***'}");
  cr_expect_str_eq(steps[3].text, "create: {id: b, files: {secrets.txt: hello}}");
  cr_expect_str_eq(sim_map_get(steps[0].submitted->secrets, "pin"), "1");
}

Test(secrets, are_found_in_other_text) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = load(
      arena,
      "steps: []\n"
      "volumes:\n"
      "- id: postgres\n"
      "  secrets: {a: x, b: abc, c: 'long\"secret', d: postgres, e: \"line-one\\nline-two\"}\n");
  const SimPair cases[] = {
      {"x abc abcd =abc.", "x *** abcd =***."},
      {"Along\"secretZ \"long\\\"secret\"", "A***Z \"***\""},
      {"cut: long\"secr...", "cut: ***..."},
      {"volume postgres", "volume postgres"},
      {"line-one\\nline-two", "***\\n***"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    cr_expect_str_eq(sim_redact(arena, scenario->secrets, cases[i].key), cases[i].value);
}

Test(secrets, are_in_no_error) {
  const char *texts[] = {
      "steps: []\nvolumes: [{id: a, secrets: {k: hunter2}, typo: 1}]",
      "steps: []\nvolumes: [{id: a, secrets: hunter2}]",
      "volumes:\n- id: a\n  secrets:\n    a: b\n\n    k: @hunter2\n",
      "volumes:\n- id: a\n  secrets:\n    k: *hunter2\n",
      "x-k: &k hunter2: x\nvolumes: [{id: a, secrets: {k: *k}}]",
      "steps: [wait: hunter2]\nvolumes: [{id: a, secrets: {k: hunter2}}]",
      "steps: [expect: {call: Probe, request: {secrets: hunter2}}]",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *message = refusal(texts[i]);
    cr_expect_null(strstr(message, "hunter2"), "%s", message);
  }
  g_autofree char *message = refusal("volumes:\n- id: a\n  secrets: {k: v}\n  typo: 1\nsteps: []");
  assert_contains(message, "|   typo: 1");
}
