/* What the reports for machines say. tests/e2e/reports.bats has real parsers read them. */
#include <json-glib/json-glib.h>

#include "sample.h"

static JsonNode *parse(const char *text) {
  g_autoptr(GError) error = NULL;
  JsonNode *root = json_from_string(text, &error);
  cr_assert_not_null(root, "%s", error->message);
  return root;
}

static JsonObject *first_run(JsonNode *root) {
  JsonArray *runs = json_object_get_array_member(json_node_get_object(root), "runs");
  return json_array_get_object_element(runs, 0);
}

Test(json, leaves_probes_out_of_calls_and_counts_repeats) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_PASSED);
  sample_call(sample, SIM_CALL_PROBE, NULL, NULL, NULL);
  sample_call(sample, SIM_CALL_NODE_STAGE, "x", "staging", NULL);
  sample_call(sample, SIM_CALL_NODE_UNSTAGE, "x", "staging", NULL)->repeats = 9;
  g_autofree char *text = sample_report(sample, sim_report_json);
  g_autoptr(JsonNode) root = parse(text);

  cr_assert_eq(json_array_get_length(json_object_get_array_member(first_run(root), "events")), 3);
  JsonArray *calls = json_object_get_array_member(first_run(root), "calls");
  cr_assert_eq(json_array_get_length(calls), 2);
  cr_assert(json_object_get_null_member(json_array_get_object_element(calls, 0), "target_path"));
  cr_assert_not(json_object_has_member(json_array_get_object_element(calls, 0), "repeats"));
  cr_assert_eq(json_object_get_int_member(json_array_get_object_element(calls, 1), "repeats"), 9);
}

Test(json, gives_the_cause_and_the_line_of_each_violation) {
  g_autoptr(Sample) sample = sample_collision();
  g_autofree char *text = sample_report(sample, sim_report_json);
  assert_contains(text, "{\"step\":2,\"line\":12,\"rules\":[\"path-collision\",\"wrong-volume\"]}");
  assert_contains(text,
                  "{\"rule\":\"expect\",\"at_fault\":\"orchestrator\",\"step\":3,\"line\":13,");
}

Test(json, keeps_numbers_exact) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_PASSED);
  sample->result.seed = G_MAXUINT64;
  sample->record.wall = 2005;
  g_autofree char *text = sample_report(sample, sim_report_json);
  assert_contains(text, "\"seed\": 18446744073709551615,");
  assert_contains(text, "\"duration_ms\": 2.005,");
}

Test(json, carries_every_control_character_escaped) {
  g_autoptr(GString) name = g_string_new("\"\\##[");
  for (gunichar c = 1; c < 0xa2; c++)
    g_string_append_unichar(name, c);
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_PASSED);
  sample->scenario.name = name->str;
  g_autofree char *text = sample_report(sample, sim_report_json);
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at))
    cr_assert(*at == '\n' || !g_unichar_iscntrl(g_utf8_get_char(at)), "%#x", g_utf8_get_char(at));
  assert_lacks(text, "##[");
  g_autoptr(JsonNode) root = parse(text);
  cr_assert_str_eq(json_object_get_string_member(first_run(root), "name"), name->str);
}

Test(formats, are_valid_utf8_whatever_the_names_hold) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FAILED);
  const char *bad = "a\xff\033\xe6\x95";
  sample->scenario.name = sample->scenario.file = sample->record.replay = bad;
  sample->result.reason = sample->record.log_dir = bad;
  sample->result.jobs = (SimMap){(SimPair[]){{bad, "running"}}, 1};
  sample_step(sample, bad);
  sample_log(sample, (SimEvent){.kind = SIM_EVENT_TASK, .node = bad, .alloc = bad, .text = bad});
  sample_mount(sample, bad, NULL, bad, bad);
  sample_break(sample, SIM_RULE_WRONG_VOLUME, bad, bad);

  void (*const reports[])(GString *, SimRecords) = {
      sim_report_json, sim_report_junit, sim_report_tap, sim_report_github, sim_report_html};
  for (guint i = 0; i < G_N_ELEMENTS(reports); i++) {
    g_autofree char *text = sample_report(sample, reports[i]);
    cr_assert(g_utf8_validate(text, -1, NULL), "report %u", i);
    assert_lacks(text, "\033");
  }
}

Test(formats, tell_failures_errors_and_skips_apart) {
  const struct {
    SimStatus status;
    gboolean counts;
    const char *junit, *tap, *github;
  } cases[] = {
      {SIM_STATUS_PASSED, FALSE, "time=\"0.001\"/>", "\nok 1 - A test (nomad 1.7.7)\n", NULL},
      {SIM_STATUS_REPRODUCED, FALSE, "type=\"reproduced\"",
       "\nnot ok 1 - A test (nomad 1.7.7) # TODO ", NULL},
      {SIM_STATUS_REPRODUCED, TRUE, "<failure ", "\nnot ok 1 ", "::error "},
      {SIM_STATUS_FIXED, FALSE, "failures=\"0\"", "\nok 1 ", "::warning "},
      {SIM_STATUS_FIXED, TRUE, "type=\"fixed\"", "\nnot ok 1 ", "::error "},
      {SIM_STATUS_FAILED, TRUE, "<failure ", "\nnot ok 1 ", "::error "},
      {SIM_STATUS_SKIPPED, FALSE, "<skipped message=\"why\"", " # SKIP why\n", NULL},
      {SIM_STATUS_SKIPPED, TRUE, "<failure message=\"why\"", "\nnot ok 1 ", "::error "},
      {SIM_STATUS_ERROR, TRUE, "<error message=\"why\"", "\nnot ok 1 ", "::error "},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i].status);
    sample->record.counts_as_failure = cases[i].counts;
    sample->result.reason = "why";
    g_autofree char *junit = sample_report(sample, sim_report_junit);
    g_autofree char *tap = sample_report(sample, sim_report_tap);
    g_autofree char *github = sample_report(sample, sim_report_github);
    assert_contains(junit, cases[i].junit);
    assert_contains(tap, cases[i].tap);
    cr_assert(cases[i].github != NULL ? g_str_has_prefix(github, cases[i].github) : *github == '\0',
              "case %u: %s", i, github);
  }
}

Test(junit, stays_small_when_a_message_is_huge) {
  g_autoptr(GString) message = g_string_new(NULL);
  for (guint i = 0; i < 100000; i++)
    g_string_append(message, "数");
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FAILED);
  sample_step(sample, "step");
  sample_break(sample, SIM_RULE_EXPECT, NULL, message->str);
  g_autofree char *text = sample_report(sample, sim_report_junit);
  cr_assert_lt(strlen(text), 5000);
  assert_contains(text, "数…\" type=\"failed\"");
}

Test(github, encodes_what_would_end_a_property_or_a_command) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FAILED);
  sample->scenario.file = "./a,b.yaml";
  sample->scenario.name = "100%::x";
  sample->record.replay = "again";
  sample_step(sample, "step");
  sample_break(sample, SIM_RULE_EXPECT, NULL, "%0A\n::stop-commands::");
  g_autofree char *text = sample_report(sample, sim_report_github);
  cr_assert_str_eq(text, "::error file=a%2Cb.yaml,line=11,title=100%25%3A%3Ax (nomad 1.7.7)::"
                         "failed: expect at step 1: %250A\\n::stop-commands::%0AReplay: again\n");
}

Test(github, gives_ten_annotations_at_most_and_errors_first) {
  g_autoptr(Sample) failed = sample_new(SIM_STATUS_FAILED);
  g_autoptr(Sample) fixed = sample_new(SIM_STATUS_FIXED);
  fixed->record.counts_as_failure = FALSE;
  SimRecord records[25] = {fixed->record};
  for (guint i = 1; i < G_N_ELEMENTS(records); i++)
    records[i] = failed->record;

  const struct {
    guint runs;
    const char *last;
  } cases[] = {
      {10, "::warning file="},
      {11, "::error title=stagesim::2 more runs "},
      {25, "::error title=stagesim::16 more runs "},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) out = g_string_new(NULL);
    sim_report_github(out, (SimRecords){records, cases[i].runs});
    g_auto(GStrv) lines = g_strsplit(g_strchomp(out->str), "\n", 0);
    cr_assert_eq(g_strv_length(lines), 10);
    cr_assert(g_str_has_prefix(lines[0], "::error file="), "%s", lines[0]);
    cr_assert(g_str_has_prefix(lines[9], cases[i].last), "%s", lines[9]);
  }
}

Test(html, keeps_markup_and_its_own_placeholders_out_of_the_data) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_PASSED);
  sample->scenario.name = "</script><!--{{SCRIPT}}";
  g_autofree char *text = sample_report(sample, sim_report_html);
  assert_contains(text, "\"\\u003c/script>\\u003c!--{{SCRIPT}}\"");
}
