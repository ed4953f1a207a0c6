#include "base/text.h"

#include "sample.h"

static char *line_of(const Sample *sample, gboolean colour) {
  GString *out = g_string_new(NULL);
  sim_terminal_line(out, &sample->record, (SimTerminalStyle){.colour = colour});
  return g_string_free(out, FALSE);
}

static gboolean is_diagnosed(const Sample *sample, SimTerminalStyle style) {
  g_autoptr(GString) out = g_string_new(NULL);
  sim_terminal_diagnosis(out, &sample->record, style);
  return out->len > 0;
}

static void assert_fits(const char *text, guint most_lines) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  cr_assert_leq(g_strv_length(lines), most_lines, "%s", text);
  for (char **line = lines; *line != NULL; line++) {
    cr_assert_leq(sim_text_width(*line, strlen(*line)), 100, "%s", *line);
    cr_assert_not(g_str_has_suffix(*line, " "), "%s", *line);
  }
}

Test(line, names_the_known_bug_rather_than_the_first_rule) {
  g_autoptr(Sample) sample = sample_collision();
  g_autofree char *line = line_of(sample, FALSE);
  cr_assert_str_eq(line, "reproduced  nomad 1.7.7   A test (wrong-volume at step 2). Bug: job test "
                         "asked for dev/data and sees prod/data\n");
}

Test(line, of_a_known_bug_has_the_rule_and_the_symptom_however_long_the_name) {
  g_autoptr(Sample) sample = sample_collision();
  sample->scenario.name = sample_text(sample, "%090d", 0);
  sample->bug.symptom = "It goes wrong";
  g_autofree char *line = line_of(sample, FALSE);
  assert_contains(line, "0 (wrong-volume at step 2). Bug: It goes wrong\n");

  g_autoptr(GString) wrapped = g_string_new(NULL);
  sim_terminal_line(wrapped, &sample->record, (SimTerminalStyle){.wrap = TRUE});
  assert_contains(wrapped->str, "at step 2)\n            Bug: It goes wrong\n");
}

Test(line, says_why_a_run_was_skipped) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_SKIPPED);
  sample->result.reason = "it requires >=1.8.0";
  g_autofree char *line = line_of(sample, FALSE);
  cr_assert_str_eq(line, "skipped     nomad 1.7.7   A test (it requires >=1.8.0)\n");
}

Test(line, says_in_how_many_schedules_unless_all_went_as_expected) {
  g_autoptr(Sample) sample = sample_collision();
  sample->record.searched = TRUE;
  sample->record.repeats = sample->record.occurrences = 8;
  g_autofree char *certain = line_of(sample, FALSE);
  assert_lacks(certain, "8");
  sample->record.occurrences = 3;
  g_autofree char *race = line_of(sample, FALSE);
  assert_contains(race, ", 3 of 8 schedules)");
}

Test(line, has_colour_only_when_asked) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_PASSED);
  g_autofree char *plain = line_of(sample, FALSE);
  g_autofree char *coloured = line_of(sample, TRUE);
  assert_lacks(plain, "\033");
  assert_contains(coloured, "\033[32mpassed\033[m");
}

Test(diagnosis, of_a_collision) {
  g_autoptr(Sample) sample = sample_collision();
  g_autofree char *text = sample_diagnosis(sample);
  assert_golden("collision.txt", text);
  assert_fits(text, 50);
}

Test(diagnosis, is_for_failures_unless_more_is_asked) {
  g_autoptr(Sample) passed = sample_new(SIM_STATUS_PASSED);
  g_autoptr(Sample) failed = sample_new(SIM_STATUS_FAILED);
  g_autoptr(Sample) reproduced = sample_collision();
  cr_assert(is_diagnosed(failed, (SimTerminalStyle){0}));
  cr_assert_not(is_diagnosed(passed, (SimTerminalStyle){.explain_reproduced = TRUE}));
  cr_assert(is_diagnosed(passed, (SimTerminalStyle){.verbose = TRUE}));
  cr_assert_not(is_diagnosed(reproduced, (SimTerminalStyle){0}));
  reproduced->record.counts_as_failure = TRUE;
  cr_assert(is_diagnosed(reproduced, (SimTerminalStyle){0}));
}

Test(diagnosis, of_a_leak_names_the_grace_period_and_counts_repeats) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FAILED);
  sample_step(sample, "stop: {job: a}");
  SimEvent *call = sample_call(sample, SIM_CALL_NODE_UNSTAGE, "data", "staging/data", NULL);
  call->code = SIM_CODE_INTERNAL;
  call->text = "busy";
  call->repeats = 412;
  sample_step(sample, NULL);
  sample_break(sample, SIM_RULE_LEAKED_MOUNT, "data", "data is still mounted");
  g_autofree char *text = sample_diagnosis(sample);
  assert_contains(text, "dir/test.yaml:11: failed at step 2\n    the grace period");
  assert_contains(text, "NodeUnstageVolume data at staging/data → INTERNAL: busy ×412\n");
}

Test(diagnosis, tells_the_harm_beneath_its_breach) {
  g_autoptr(Sample) sample = sample_collision();
  sample->result.violations.items[1].harm = "job test reads prod's data";
  sample->result.violations.items[2].harm = "job test now gets EIO";
  g_autofree char *text = sample_diagnosis(sample);
  assert_contains(text, "sees prod/data\n                    → job test reads prod's data\n");
  assert_contains(text, "can read secret\n              → job test now gets EIO\n");
}

Test(diagnosis, of_step_0_blames_the_fixture) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FAILED);
  sample->scenario.fixture.file = "start.yaml";
  sample_break(sample, SIM_RULE_DOUBLE_STAGING, "data", "data is staged twice");
  sample_step(sample, "wait: 1s");
  g_autofree char *text = sample_diagnosis(sample);
  assert_contains(text, "dir/test.yaml:1: failed at step 0\n    the fixture\n");
}

Test(diagnosis, of_a_fixed_bug_points_at_its_entry) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FIXED);
  sample_known_bug(sample, SIM_RULE_WRONG_VOLUME);
  g_autofree char *text = sample_diagnosis(sample);
  assert_contains(text, "dir/test.yaml:40: fixed");
  assert_contains(text, "https://example.org/bug/1");
}

Test(diagnosis, gives_the_scenarios_links_if_the_bug_has_none) {
  g_autoptr(Sample) sample = sample_collision();
  sample->scenario.links = (SimStrings){(const char *[]){"https://example.org/about"}, 1};
  g_autofree char *linked = sample_diagnosis(sample);
  assert_lacks(linked, "/about");
  sample->bug.link = NULL;
  g_autofree char *unlinked = sample_diagnosis(sample);
  assert_contains(unlinked, "in <1.8.0\n  See        https://example.org/about\n");
}

Test(diagnosis, of_an_error_keeps_the_lines_of_its_reason_and_names_the_logs) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_ERROR);
  sample->result.reason = "the agent exited; its log ends:\npanic: nil map\n";
  sample->record.log_dir = "/tmp/logs";
  g_autofree char *text = sample_diagnosis(sample);
  assert_contains(text, "    the agent exited; its log ends:\n    panic: nil map\n");
  assert_contains(text, "Logs       /tmp/logs\n");
}

Test(diagnosis, of_a_long_run_keeps_what_bears_on_the_cause) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FAILED);
  sample_step(sample, "run: {job: first}");
  sample_mount(sample, "owner", "owner", "staging/shared", NULL);
  for (guint i = 0; i < 1000; i++) {
    const char *volume = sample_text(sample, "other%u", i);
    sample_step(sample, "run: {job: other}");
    sample_mount(sample, volume, volume, sample_text(sample, "staging/%s", volume), NULL);
  }
  sample_step(sample, "run: {job: last}");
  sample_mount(sample, "victim", "owner", "staging/shared", "target");
  sample_break(sample, SIM_RULE_WRONG_VOLUME, "victim", "wrong");

  g_autofree char *text = sample_diagnosis(sample);
  assert_fits(text, 80);
  assert_contains(text, "NodeStageVolume owner at staging/shared\n");
  assert_lacks(text, "other500");
  assert_contains(text, "… 997 other events\n");
  assert_contains(text, "owner  ✗ not victim\n    … 1000 other mounts\n");

  g_autoptr(GString) whole = g_string_new(NULL);
  sim_terminal_diagnosis(whole, &sample->record, (SimTerminalStyle){.verbose = TRUE});
  cr_assert_not_null(strstr(whole->str, "other500"));
}

Test(diagnosis, replays_stacked_mounts_up_to_the_cause) {
  g_autoptr(Sample) sample = sample_new(SIM_STATUS_FAILED);
  sample_step(sample, "run");
  sample_mount(sample, "low", "low", "stack", NULL);
  sample_mount(sample, "middle", "middle", "stack", NULL);
  sample_mount(sample, "high", "high", "stack", NULL);
  sample_log(sample, (SimEvent){.kind = SIM_EVENT_UNMOUNT, .path = "stack", .volume = "high"});
  sample_mount(sample, "data", NULL, "empty", "target");
  sample_mount(sample, "brief", "brief", "z", NULL);
  sample_break(sample, SIM_RULE_UNSTAGE_WHILE_PUBLISHED, "brief", "first");
  sample_log(sample, (SimEvent){.kind = SIM_EVENT_UNMOUNT, .path = "z", .volume = "brief"});
  sample_break(sample, SIM_RULE_DETACH_WHILE_MOUNTED, "brief", "second");
  sample_step(sample, "run");
  sample_mount(sample, "late", "late", "late", NULL);

  g_autofree char *text = sample_diagnosis(sample);
  assert_contains(text, "    n1\n"
                        "    ├─ target  the node's own disk  ✗ not data\n"
                        "    ├─ stack   low  (covered)\n"
                        "    ├─ stack   middle\n"
                        "    └─ z       brief  (then unmounted)\n\n");
}

Test(diagnoses, give_the_same_cause_once) {
  g_autoptr(Sample) sample = sample_collision();
  g_autoptr(Sample) other = sample_collision();
  sample_break(other, SIM_RULE_LEAKED_MOUNT, NULL, "one more");
  SimRecord records[] = {sample->record, sample->record, sample->record};
  cr_assert(sim_version_parse("1.6.3", &records[0].version, NULL));
  records[2].result = &other->result;

  g_autoptr(GString) out = g_string_new(NULL);
  sim_terminal_diagnoses(out, (SimRecords){records, 3},
                         (SimTerminalStyle){.explain_reproduced = TRUE});
  g_auto(GStrv) parts = g_strsplit(out->str, "Timeline", 0);
  cr_assert_eq(g_strv_length(parts), 3);
  assert_contains(parts[1], "dir/test.yaml:12: reproduced just as on nomad 1.6.3\n\n  Known bug");
  assert_lacks(out->str, "\n\n\n");
}

Test(summary, counts_verdicts_and_recalls_failures) {
  g_autoptr(Sample) passed = sample_new(SIM_STATUS_PASSED);
  g_autoptr(Sample) failed = sample_collision();
  failed->result.status = SIM_STATUS_FAILED;
  failed->record.counts_as_failure = TRUE;
  SimRecord records[] = {passed->record, failed->record, passed->record};
  g_autoptr(GString) out = g_string_new(NULL);
  sim_terminal_summary(out, (SimRecords){records, 3}, (SimTerminalStyle){0});
  cr_assert_str_eq(out->str, "\n✗ dir/test.yaml:12: failed on nomad 1.7.7\n"
                             "Verdicts of 3 runs: passed ×2, failed ×1\n");
}
