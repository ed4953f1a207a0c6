/* The CSI hook and the volume manager, seen through the calls that they make. */
#include "steps.h"

// clang-format off

Test(hook, claims_every_volume_before_it_mounts_any) {
  test_assert_breaks(
      TWO_VOLUMES STEPS
      "- fail: {call: ControllerPublishVolume, volume: two}\n"
      "- run: {job: a, volumes: [one, two]}\n"
      EXPECT("job: a, state: failed")
      CALLS("NodeStage", 0)
      EXPECT("call: NodeUnpublishVolume, volume: one, count: 1")
      EXPECT("call: NodeUnpublishVolume, volume: two, count: 0"),
      "");
}

Test(hook, backs_off_from_two_seconds_to_a_minute) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      "- fail: {call: ControllerPublishVolume, code: FAILED_PRECONDITION, times: always}\n"
      RUN("a")
      "- wait: 59s\n"
      CALLS("ControllerPublish", 5)
      "- wait: 3s\n"
      CALLS("ControllerPublish", 6)
      "- wait: 56s\n"
      CALLS("ControllerPublish", 6)
      "- wait: 3s\n"
      CALLS("ControllerPublish", 7)
      EXPECT("job: a, state: failed, within: 25h"),
      "");
}

Test(hook, overlaps_the_others_that_stop_with_it_in_old_releases) {
  test_assert_breaks(
      ON("1.7.7") ONE_VOLUME STEPS
      RUN_WITH("a", SHARED)
      RUN_WITH("a", SHARED ", count: 2")
      "- stop: a\n",
      "overlapping-calls@3");
}

Test(hook, tries_a_node_call_once) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      "- fail: {call: NodeStageVolume, code: UNAVAILABLE}\n"
      RUN("a")
      EXPECT("job: a, state: failed")
      CALLS("NodeStage", 1)
      CALLS("NodeUnstage", 1),
      "");
}

Test(hook, finishes_prerun_for_a_job_that_was_stopped) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      "- hold: {call: NodeStageVolume}\n"
      RUN("a")
      "- stop: {job: a}\n"
      EXPECT("job: a, state: stopping")
      "- release: {call: NodeStageVolume}\n"
      CALLS("NodePublish", 1)
      EXPECT("job: a, state: stopped"),
      "");
}

Test(hook, removes_a_target_that_the_plugin_failed_to_unpublish) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- unmount: {path: per-alloc/<a>/data/rw-file-system-single-node-writer}\n"
      "- fail: {call: NodeUnpublishVolume, times: always}\n"
      "- stop: {job: a}\n"
      CALLS("NodeUnpublish", 1)
      EXPECT("node: n1, mounts: {}")
      "allow: [wrong-volume]\n",
      "");
}

Test(hook, meets_a_fault_above_a_staging_mount) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN_WITH("a", SHARED)
      "- break: {path: staging, errno: EIO}\n"
      RUN_WITH("b", SHARED)
      EXPECT("job: b, state: failed"),
      "");
}

Test(hook, takes_no_mount_point_for_success) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- fail: {call: NodeUnpublishVolume, effect: true, message: no mount point here}\n"
      "- stop: {job: a}\n"
      CALLS("NodeUnpublish", 1)
      CALLS("NodeUnstage", 1),
      "");
}

Test(hook, fails_when_a_saved_target_is_missing) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- power_off: {node: n1, until: off}\n"
      "- remove_path: {path: per-alloc/<a>}\n"
      "- power_on: {node: n1}\n"
      EXPECT("job: a, state: failed")
      "allow: [leaked-attachment]\n",
      "");
}

Test(hook, recounted_users_before_it_restored_them) {
  test_assert_breaks(
      ON("1.5.6") ONE_VOLUME STEPS
      RUN_WITH("a", SHARED)
      RUN_WITH("b", SHARED)
      "- restart: {node: n1}\n"
      "- stop: {job: a}\n"
      CALLS("NodeUnstage", 0),
      "");
}

Test(hook, passes_on_the_options_and_context) {
  test_assert_breaks(
      "volumes: [{id: data, context: {share: x}}]\n"
      STEPS RUN_WITH("a", "mount_flags: [noatime]")
      "- expect:\n"
      "    call: NodePublishVolume\n"
      "    request: {volume_capability.mount.mount_flags: noatime, volume_context.share: x}\n"
      "- expect:\n"
      "    call: ControllerPublishVolume\n"
      "    request: {volume_capability.mount.mount_flags: ''}\n",
      "");
}

Test(hook, stops_retrying_once_its_alloc_is_collected) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- fail: {call: NodeUnpublishVolume, times: always}\n"
      "- stop: {job: a}\n"
      "- gc:\n"
      "- wait: 5m\n"
      CALLS("NodeUnpublish", 2),
      "detach-while-mounted@3 detach-while-mounted@4 leaked-mount@7");
}

Test(hook, claims_again_after_a_reboot_for_an_allocation_that_was_purged) {
  test_assert_breaks(
      ON("1.11.3") "plugin: {attach: false}\n" ONE_VOLUME STEPS
      RUN_WITH("a", "stop_delay: 1h")
      "- stop: {job: a, purge: true}\n"
      "- reboot: n1\n"
      EXPECT("volume: data, claims: []"),
      "");
}

Test(hook, fails_on_a_fault_above_a_target_that_is_not_there_yet) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      "- break: {path: per-alloc, errno: ENOTCONN, ops: [stat]}\n"
      RUN("a")
      EXPECT("job: a, state: failed")
      CALLS("NodePublish", 0),
      "");
}

Test(hook, gives_up_on_a_missing_leader_after_five_seconds_and_claims_again) {
  test_assert_breaks(
      ON("1.11.3") ONE_VOLUME STEPS
      "- fail: {call: ControllerPublishVolume, code: FAILED_PRECONDITION}\n"
      RUN("a")
      "- failover: {down: 8s}\n"
      EXPECT("job: a@1, state: running, within: 30s"),
      "");
}
