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

Test(steps, heal_clears_only_the_faults_that_it_names) {
  check("- run: {job: b, volume: other}\n"
        "- break: {volume: data, errno: EIO}\n"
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
        "");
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
