/* The steps that the runner carries out, and its judging of the system's answers. */
#include <criterion/criterion.h>

#include "support/run.h"

/* Job a runs in step 1, and `steps` follow. */
static void check(const char *steps, const char *broken) {
  g_autofree char *yaml = g_strconcat("versions: [1.11.3]\n"
                                      "volumes: [{id: data}, {id: other}]\n"
                                      "steps:\n"
                                      "- run: {job: a, volume: data}\n",
                                      steps, NULL);
  test_assert_breaks(yaml, broken);
}

Test(steps, a_refusal_fails_the_step_unless_it_is_required) {
  check("- deregister: {volume: data}", "expect@2");
  check("- deregister: {volume: data, refused: true}", "");
  check("- deregister: {volume: data, refused: true, message: no such words}", "expect@2");
  check("- deregister: {volume: other, refused: true}", "expect@2");
}

Test(steps, a_refused_run_leaves_a_failed_job_failed) {
  test_assert_breaks("system: swarm\n"
                     "switches: {always_unstage: true}\n"
                     "volumes: [{id: data}]\n"
                     "steps:\n"
                     "- run: {job: a, volume: data}\n"
                     "- crash: {job: a}\n"
                     "- run: {job: a, volume: data, global: true, refused: true}\n"
                     "- expect: {job: a, state: failed}\n",
                     "");
}

Test(steps, a_held_request_is_judged_when_it_is_answered) {
  check("- hold: {call: DeleteVolume}\n"
        "- fail: {call: DeleteVolume}\n"
        "- delete: {volume: other}\n"
        "- release: {call: DeleteVolume}\n",
        "expect@5");
}

Test(steps, a_fault_must_fire_unless_it_is_optional) {
  check("- fail: {call: DeleteVolume}", "expect@3");
  check("- hold: {call: DeleteVolume, keep: true}", "expect@3");
  check("- fail: {call: DeleteVolume, optional: true}", "");
}

Test(steps, a_release_ends_a_hold_that_caught_nothing) {
  check("- hold: {call: NodeUnpublishVolume, optional: true}\n"
        "- release: {call: NodeUnpublishVolume}\n"
        "- stop: {job: a}\n"
        "- expect: {node: n1, mounts: {}}\n",
        "");
}

Test(steps, a_break_has_to_strike) {
  check("- break: {path: stagng, errno: EIO}\n", "expect@3");
  check("- break: {path: stagng, errno: EIO, keep: true}\n", "expect@3");
  check("- break: {path: stagng, errno: EIO, optional: true}\n", "");
}

Test(steps, settling_outlasts_long_finite_work) {
  g_autoptr(SimResult) result =
      test_run("versions: [1.11.3]\n"
               "volumes: [data]\n"
               "steps:\n"
               "- run: {job: a, volume: data, count: 70, access_mode: multi-node-multi-writer}\n"
               "- run: {job: b, volume: data, count: 70, access_mode: multi-node-multi-writer}\n"
               "- expect: {job: b, state: running}\n"
               "- stop: a\n"
               "- expect: {job: a, state: stopped}\n");
  SIM_EACH (violation, result->violations)
    cr_assert_neq(violation->rule, SIM_RULE_EXPECT, "%s", violation->message);
  cr_assert_str_eq(result->jobs.items[0].value, "stopped");
}

Test(steps, heal_clears_only_the_faults_that_it_names) {
  check("- run: {job: b, volume: other}\n"
        "- break: {volume: data, errno: EIO, optional: true}\n"
        "- break: {volume: other, errno: EIO}\n"
        "- heal: {volume: data}\n"
        "- write: {job: a, file: f, data: x}\n"
        "- write: {job: b, file: f, data: x, errno: EIO}\n",
        "");
}

Test(steps, a_kept_fault_exempts_its_volume_from_the_leak_rules) {
  const char *stuck = "- fail: {call: ControllerUnpublishVolume, volume: data, times: always, "
                      "keep: true}\n"
                      "- stop: {job: a}\n"
                      "- wait: 1h\n"
                      "- expect: {volume: data, attached: [n1]}\n";
  check(stuck, "");
}

Test(steps, a_false_detach_is_a_leak_after_the_grace_period) {
  check("- fail: {call: ControllerUnpublishVolume, code: OK, times: always}\n"
        "- stop: {job: a}\n",
        "leaked-attachment@4");
}

Test(steps, a_write_must_go_as_scripted) {
  check("- write: {job: a, file: new/f, data: x}\n"
        "- expect: {job: a, file: new/f, data: x}\n"
        "- write: {job: a, file: f, data: x, errno: EROFS}\n"
        "- stop: {job: a}\n"
        "- write: {job: a, file: f, data: x}\n",
        "expect@4 expect@6");
}

Test(steps, a_hung_disk_does_not_hang_the_run) {
  check("- break: {volume: data, hang: true}\n"
        "- write: {job: a, file: f, data: late}\n"
        "- expect: {job: a, sees: data}\n"
        "- heal:\n"
        "- expect: {job: a, file: f, data: late}\n",
        "expect@4");
}

Test(steps, a_slow_disk_is_waited_for) {
  check("- break: {volume: data, delay: 30s}\n"
        "- write: {job: a, file: f, data: x}\n"
        "- expect: {job: a, file: f, data: x}\n",
        "");
}

Test(steps, a_reboot_loses_only_unsynced_writes) {
  check("- write: {job: a, file: kept, data: x}\n"
        "- write: {job: a, file: lost, data: x, sync: false}\n"
        "- reboot:\n"
        "- expect: {job: a, file: kept, data: x, within: 2m}\n"
        "- expect: {job: a, file: lost, errno: ENOENT}\n",
        "dropped-context@4");
}

Test(steps, remove_path_never_deletes_through_a_mount) {
  check("- write: {job: a, file: f, data: x}\n"
        "- remove_path: {path: staging}\n"
        "- expect: {job: a, file: f, data: x}\n"
        "- unmount: {path: '<staging:data>'}\n"
        "- remove_path: {path: staging}\n"
        "- expect: {node: n1, path: staging, exists: false}\n",
        "expect@3");
}

Test(steps, a_step_on_a_node_can_require_a_refusal) {
  check("- power_on: {}", "expect@2");
  check("- power_on: {refused: true, message: powered on}", "");
  check("- restart: {refused: true}", "expect@2");
}

Test(steps, a_default_can_be_spelled_out_where_another_value_would_have_no_effect) {
  check("- drain: {enable: false, force: false, ignore_system: false}", "");
  check("- plugin: {action: start, mounts: survive}", "");
}

Test(steps, a_volume_command_can_repeat_the_whole_declaration) {
  test_assert_breaks("volumes: [&v {id: v, name: n, files: {f: x}, access_modes: all}]\n"
                     "steps:\n"
                     "- register: *v\n"
                     "- update: *v\n"
                     "- expand: {<<: *v, capacity: 2GiB}\n"
                     "- expect: {volume: v, capacity: 2GiB}\n",
                     "");
}

Test(steps, a_removed_volume_can_come_back_on_other_storage) {
  static const char *const ways[][2] = {{"deregister", "register"}, {"delete", "create"}};
  for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
    g_autofree char *steps =
        g_strdup_printf("- %s: other\n"
                        "- %s: {id: other, external_id: new, files: {f: fresh}}\n"
                        "- update: other\n"
                        "- run: {job: b, volume: other}\n"
                        "- expect: {job: b, sees: other, file: f, data: fresh}\n"
                        "- expect: {call: NodeStageVolume, request: {volume_id: new}}\n",
                        ways[i][0], ways[i][1]);
    check(steps, "");
  }
}

Test(steps, the_earlier_storage_of_a_volume_is_the_wrong_volume) {
  check("- fail: {call: NodeUnstageVolume, code: OK}\n"
        "- stop: a\n"
        "- deregister: data\n"
        "- register: {id: data, external_id: new}\n"
        "- run: {job: b, volume: data}\n",
        "detach-while-mounted@3 path-collision@6 publish-unstaged@6 wrong-volume@6");
}

Test(steps, heal_finds_a_fault_however_its_place_is_named) {
  static const char *const names[] = {
      "path: staging/default/data/rw-file-system-single-node-writer", "volume: data"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *steps = g_strdup_printf("- break: {path: <staging:data>, errno: EIO}\n"
                                             "- heal: {volume: other}\n"
                                             "- write: {job: a, file: f, errno: EIO}\n"
                                             "- heal: {%s}\n"
                                             "- write: {job: a, file: f, data: x}\n",
                                             names[i]);
    check(steps, "");
  }
}

Test(steps, the_whole_root_of_a_node_can_break) {
  check("- break: {path: ., errno: ENOSPC, ops: mkdir}\n"
        "- run: {job: b, volume: other}\n"
        "- expect: {job: b, state: failed}\n"
        "- heal: {path: .}\n"
        "- run: {job: c, volume: other}\n"
        "- expect: {job: c, state: running}\n",
        "");
}

Test(steps, the_staging_path_of_a_volume_that_was_never_staged_does_not_exist) {
  check("- expect: {path: <staging:other>, exists: false}", "");
  check("- expect: {path: <staging:other>, exists: true}", "expect@2");
}

Test(steps, a_job_of_a_fixture_can_hold_several_volumes) {
  test_assert_breaks("volumes: [one, two]\n"
                     "fixture: data/two-claims.yaml\n"
                     "steps:\n"
                     "- expect: {job: a, state: running, volume: two, sees: two}\n"
                     "- expect: {volume: one, claims: [a]}\n"
                     "- stop: a\n"
                     "- expect: {call: NodeUnstageVolume, changed: true, count: 2}\n",
                     "");
}

Test(steps, busy_keeps_open_only_the_mounts_on_its_node) {
  test_assert_breaks("nodes: [n1, n2]\n"
                     "volumes: [data]\n"
                     "steps:\n"
                     "- run: {job: a, volume: data, node: n1}\n"
                     "- busy: {job: a, node: n2}\n"
                     "- stop: a\n",
                     "expect@2");
}

Test(steps, a_parallel_inside_another_is_part_of_the_same_step) {
  check("- parallel: [parallel: [gc, failover], gc]\n"
        "- expect: {call: NodeStageVolume, since: 3}\n",
        "expect@3");
}
