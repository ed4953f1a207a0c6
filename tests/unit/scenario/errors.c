/* Mistakes, and what is said about them. */
#include "loading.h"

Test(errors, show_the_line_a_caret_and_a_suggestion) {
  g_autofree char *message = refusal("volumes: [data]\n"
                                     "steps:\n"
                                     "  - run: {job: 日本, volum: data}\n");
  cr_expect_str_eq(message, "test.yaml:3:20: unknown key \"volum\" in \"run\"\n"
                            "   3 |   - run: {job: 日本, volum: data}\n"
                            "     |                      ^\n"
                            "hint: did you mean \"volume\"?");
}

Test(errors, show_only_a_part_of_a_long_line) {
  g_autofree char *padding = g_strnfill(5000, 'x');
  g_autofree char *text = g_strdup_printf("{about: %s, steps: [], grace: %s}", padding, padding);
  g_autofree char *message = refusal(text);
  g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
  cr_expect_lt(strlen(message), 1000);
  cr_expect_eq(strstr(lines[1], "grace: ") - lines[1] + strlen("grace: "), strlen(lines[2]) - 1);
}

Test(errors, keep_control_characters_from_the_terminal) {
  const char *texts[] = {"name: a\x1b[2J\nsteps: []", "\"\\e]0;title\\a\": 1",
                         "steps: [\"\\u009b2J\\u202e\"]"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *message = refusal(texts[i]);
    cr_expect_null(strpbrk(message, "\x1b\a\x9b\xae"), "%s", message);
    assert_contains(message, "\ufffd");
  }
}

Test(errors, at_the_top_level) {
  assert_refusals(
      open_dialects(), "steps: []\n",
      REFUSALS({"§known_bug: []", "unknown key", "\"known_bugs\"?"},
               {"§x-unused: 1", "unknown key"},
               {"§steps: []", "duplicate key \"steps\"; it is already on line 1"},
               {"novelty: 1\nformat: §2", "format 2", "upgrade"},
               {"system: §opne", "not a system", "\"open\"?"},
               {"versions: [§3.0.0]", "not a modelled release of Open", ">=1.0.0 <=2.0.0"},
               {"versions: [1.7, §v1.7.0]", "already has 1.7"},
               {"versions: §[]", "cannot be empty"}, {"requires: §new", "not a range"},
               {"switches: {§frist: true}", "not a switch", "\"first\"?"},
               {"switches: {first: §1}", "expected true or false for \"first\""},
               {"nodes: [a, §a]", "declared twice"},
               {"nodes: [{name: a, version: §0.1.0}]", "not a modelled release"},
               {"name: §[a]", "but found a list"},
               {"volumes: [a, §{id: a, namespace: default}]", "declared twice"},
               {"volumes: [§{name: a}]", "needs \"id\""},
               {"volumes: [{id: b-c, namespace: a}, §{id: c, namespace: a-b}]", "\"a-b-c\"",
                "external_id"},
               {"volumes: [{id: a, files: {x: 1, §./x: 2}}]", "already has"},
               {"volumes: [{id: a, files: {x: 1, §x/y: 2}}]", "both a file and a directory"},
               {"allow: [§wrong-volum]", "not a rule", "\"wrong-volume\"?"},
               {"allow: [§expect]", "cannot be allowed"},
               {"allow: [{rule: stuck-claim, step: §2}]", "there is no step 2"},
               {"known_bugs: [{breaks: §expect}]", "needs the \"step\""},
               {"known_bugs: [{breaks: stale-data, step: §2}]", "there is no step 2"},
               {"known_bugs: [{breaks: §duplicate-detach}]", "is a warning"},
               {"allow: stale-data\nknown_bugs: [{breaks: §stale-data}]", "can never show"},
               {"grace: §70", "not a duration"}));
  assert_refusals(open_dialects(), "",
                  REFUSALS({"§", "no scenario"}, {"§- gc", "a scenario is a map"},
                           {"§name: a", "needs \"steps\""}, {"steps: §~", "expected a list"}));
}

static const char cluster[] =
    "nodes: [n1, n2]\n"
    "volumes: [data, logs, {id: db, namespace: x}, {id: db, namespace: y}]\n"
    "steps:\n"
    "  - run: {job: web, volume: data, count: 2}\n"
    "  - run: {job: two, volumes: [data, logs]}\n"
    "  - ";

Test(errors, in_the_shape_of_a_step) {
  assert_refusals(open_dialects(), cluster,
                  REFUSALS({"§restrat: n1", "unknown verb", "\"restart\"?"},
                           {"stop:\n    §job: web", "\"job\" beside \"stop\"", "indented"},
                           {"gc:\n    §failover:", "one verb", "\"- \""}, {"§[gc]", "one verb"},
                           {"§stop", "needs \"job\""},
                           {"stop: {§job:web}", "unknown key", "space after the colon"},
                           {"gc: §now", "expected a map"}));
}

Test(errors, in_names) {
  assert_refusals(
      open_dialects(), cluster,
      REFUSALS({"stop: §wbe", "job \"wbe\" is not declared", "\"web\"?"},
               {"crash: §web.2", "last index is 1"}, {"crash: §web@0", "from 1"},
               {"crash: §late\n  - run: {job: late, volume: data}", "later step"},
               {"delete: §dta", "volume \"dta\" is not declared", "\"data\"?"},
               {"create: {volume: §new}", "not declared", "write \"id\""},
               {"delete: §db", "several namespaces", "x/db or y/db"},
               {"update: §late\n  - create: {id: late}", "later step"},
               {"restart: §n3", "node \"n3\" is not declared"},
               {"§restart", "needs \"node\"", "n1 or n2"},
               {"run: {job: §web, volume: x/db}", "cannot mount a volume of \"x\""},
               {"run: {job: §web.1, volume: data}", "allocation of job \"web\""},
               {"run: {job: §web.0@2, volume: data}", "allocation of job \"web\""},
               {"run: {job: §'staging:data', volume: data}", "cannot start with"},
               {"run: {job: j, volume: §data, per_alloc: true}", "\"data[0]\""},
               {"run: {job: j, volume: §'group:g'}", "\"group: g\""},
               {"run: {job: j, volumes: [{volume: data, as: a}, {volume: logs, as: §a}]}",
                "already has a mount"},
               {"write: {job: web, volume: §logs, file: f, data: x}", "does not mount"},
               {"write: §{job: two, file: f, data: x}", "several mounts", "data or logs"},
               {"unmount: {node: n1, path: §a/<wbe>/b}", "not declared", "\"web\"?"},
               {"unmount: {node: n1, path: §a/<web}", "lacks a \">\""},
               {"unmount: {node: n1, path: §'<staging:dta>'}", "not declared", "\"data\"?"},
               {"unmount: {node: n1, path: §'a/<staging:data>'}", "can only start"},
               {"fail: §NodeStage", "not a CSI call", "\"NodeStageVolume\"?"},
               {"expect: {metric: §tick}", "not a metric", "\"ticks\"?"},
               {"expect: {call: Probe, request: {§read_only: no}}", "no field", "\"readonly\"?"}));
}

Test(errors, in_keys_that_could_not_take_effect) {
  assert_refusals(
      open_dialects(), cluster,
      REFUSALS({"run: §{job: j}", "\"volume\" or \"volumes\""},
               {"run: {job: j, volume: data, §volumes: [logs]}", "not both"},
               {"run: {job: j, volume: data, node: n1, §prefer: n2}", "not both"},
               {"run: {job: j, volume: data, global: true, §count: 2}", "no effect"},
               {"run: {job: j, volume: data, attachment_mode: block-device, §mount_flags: ro}",
                "no effect"},
               {"stop: {job: web, §message: why}", "without \"refused: true\""},
               {"stop: {job: §web.1, purge: true}", "whole job"},
               {"write: §{job: web, data: x}", "needs \"file\""},
               {"write: §{job: web, file: f}", "needs \"data\""},
               {"register: {volume: data, §files: {a: b}}", "declared already"},
               {"expand: §{volume: data}", "needs \"capacity\""},
               {"delete: {volume: x/db, §namespace: x}", "NAMESPACE/ID"},
               {"drain: {node: n1, enable: false, §force: true}", "no effect"},
               {"drain: {node: n1, force: true, §deadline: 1s}", "no effect"},
               {"plugin: {node: n1, action: start, §mounts: die}", "no effect"},
               {"fail: {call: Probe, code: OK, §message: m}", "no effect"},
               {"§release", "no earlier step holds a call"},
               {"hold: Probe\n  - release: §CreateVolume", "no earlier step holds CreateVolume"},
               {"hold: Probe\n  - release: {call: Probe, §effect: true}", "no effect"},
               {"break: §{volume: data}", "exactly one"},
               {"break: §{volume: data, errno: EIO, hang: true}", "exactly one"},
               {"break: {volume: data, delay: §0s}", "longer than 0s"},
               {"break: §{path: a, hang: true}", "needs \"node\""},
               {"heal: {call: Probe, §path: a}", "not both"},
               {"busy: {job: web, §path: a}", "not both"}));
}

Test(errors, in_expectations) {
  assert_refusals(open_dialects(), cluster,
                  REFUSALS({"expect: {§jbo: web}", "what it is about", "\"job\"?"},
                           {"expect: §{job: web}", "expects nothing"},
                           {"expect: §{volume: data}", "expects nothing"},
                           {"expect: §{node: n1}", "expects nothing"},
                           {"expect: §{job: web, file: f}", "\"data\" or \"errno\""},
                           {"expect: {job: web, state: running, §volume: data}", "no effect"},
                           {"expect: {job: web, §claims: []}", "\"expect\" about a job"},
                           {"expect: §{node: n1, path: a}", "go together"},
                           {"expect: {volume: data, attached: [n1, §n1]}", "already has"},
                           {"expect: {volume: data, claims: [web, §web]}", "already has"},
                           {"expect: {call: Probe, count: 1, §min: 1}", "not both"},
                           {"expect: {call: Probe, min: §2, max: 1}", "above"},
                           {"expect: {call: Probe, min: §0}", "always holds"},
                           {"expect: {call: Probe, since: §4}", "this is step 3"},
                           {"expect: {call: NodeStageVolume, §target_path: a}", "no such path"}));
}

Test(errors, in_names_and_paths_that_could_escape) {
  assert_refusals(open_dialects(), cluster,
                  REFUSALS({"run: {job: §../a, volume: data}", "cannot be a name"},
                           {"run: {job: §\"a\\nb\", volume: data}", "U+000A"},
                           {"run: {job: §\"a\\u202eb\", volume: data}", "U+202E"},
                           {"create: {id: §..}", "cannot be a name"},
                           {"create: {id: a, namespace: §.}", "cannot be a name"},
                           {"create: {id: a, external_id: §a/../..}", "\"..\""},
                           {"create: {id: a, files: {§/etc/passwd: x}}", "relative"},
                           {"write: {job: web, file: §a/../../b, data: x}", "\"..\""},
                           {"write: {job: web, file: f, data: §\"a\\0b\"}", "NUL"},
                           {"remove_path: {node: n1, path: §./}", "names nothing"},
                           {"remove_path: {node: n1, path: §'<staging:data>/..'}", "\"..\""}));
}
