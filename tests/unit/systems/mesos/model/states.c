#include "scenario.h"

Test(mesos_states, a_task_climbs_and_destroy_disk_descends) {
  assert_passes(ONE_DISK,
                "- expect: {volume: v, state: CREATED}\n"
                "- run: {job: a, volume: v}\n"
                "- expect:\n"
                "    order:\n"
                "      - {call: ControllerPublishVolume}\n"
                "      - {call: NodeStageVolume}\n"
                "      - {call: NodePublishVolume}\n"
                "- stop: {job: a}\n"
                "- expect: {volume: v, state: PUBLISHED, attached: [n1]}\n"
                "- expect: {node: n1, mounts: {mounts/v/staging: v, mounts/v/target: v}}\n"
                "- delete: {volume: v}\n"
                "- expect: {volume: v, state: none, attached: [], exists: false}\n"
                "- expect: {node: n1, path: volumes/v, exists: false}\n");
}

Test(mesos_states, publishing_repeats_a_call_that_went_up) {
  assert_passes(ONE_DISK, "- fail: {call: NodeStageVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- expect: {volume: v, state: NODE_STAGE}\n"
                          "- run: {job: b, volume: v}\n"
                          "- expect: {job: b, sees: v}\n"
                          "- expect: {call: ControllerPublishVolume, count: 1}\n"
                          "- expect: {call: NodeStageVolume, count: 2}\n"
                          "- expect: {call: NodeUnstageVolume, count: 0}\n");
}

Test(mesos_states, deleting_undoes_a_call_that_went_up) {
  assert_passes(ONE_DISK, "- fail: {call: ControllerPublishVolume, effect: true}\n"
                          "- run: {job: a, volume: v}\n"
                          "- expect: {volume: v, state: CONTROLLER_PUBLISH}\n"
                          "- delete: {volume: v}\n"
                          "- expect: {call: ControllerPublishVolume, count: 1}\n"
                          "- expect: {call: ControllerUnpublishVolume, changed: true, count: 1}\n");
}

Test(mesos_states, a_call_that_went_down_is_finished_before_climbing) {
  assert_passes(ONE_DISK,
                "- run: {job: a, volume: v}\n"
                "- stop: {job: a}\n"
                "- fail: {call: NodeUnstageVolume}\n"
                "- delete: {volume: v, refused: true, message: NodeUnstageVolume gave INTERNAL}\n"
                "- expect: {volume: v, state: NODE_UNSTAGE}\n"
                "- run: {job: b, volume: v}\n"
                "- expect:\n"
                "    order:\n"
                "      - {call: NodeUnstageVolume, code: OK}\n"
                "      - {call: NodeStageVolume}\n"
                "- expect: {call: ControllerUnpublishVolume, count: 0}\n");
}

Test(mesos_states, steps_that_the_plugin_lacks_make_no_call) {
  assert_passes(ONE_DISK "plugin: {stage: false, attach: false, strict: true}\n",
                "- run: {job: a, volume: v}\n"
                "- expect: {node: n1, mounts: {mounts/v/target: v}}\n"
                "- stop: {job: a}\n"
                "- delete: {volume: v}\n"
                "- expect: {call: NodeStageVolume, count: 0}\n"
                "- expect: {call: ControllerUnpublishVolume, count: 0}\n");
}

Test(mesos_states, a_skipped_step_is_saved_only_before_lazy_recovery) {
  assert_passes(ONE_DISK "plugin: {stage: false, attach: false}\n",
                "- break: {path: mounts, errno: EIO, ops: [mkdir]}\n"
                "- run: {job: a, volume: v}\n"
                "- expect: {volume: v, state: VOL_READY}\n"
                "- restart: {}\n"
                "- expect: {volume: v, state: CREATED}\n");
  assert_passes(ONE_DISK "plugin: {stage: false, attach: false}\n"
                         "versions: [1.7.3]\n",
                "- break: {path: mounts, errno: EIO, ops: [mkdir]}\n"
                "- run: {job: a, volume: v}\n"
                "- restart: {}\n"
                "- expect: {volume: v, state: VOL_READY}\n");
}

Test(mesos_states, a_strict_plugin_accepts_the_whole_life) {
  assert_passes("plugin: {strict: true}\n", "- create: {id: v}\n"
                                            "- run: {job: a, volume: v}\n"
                                            "- reboot: {}\n"
                                            "- delete: {volume: v}\n");
}

Test(mesos_states, a_target_that_remains_fails_the_unpublish) {
  assert_passes(ONE_DISK,
                "- run: {job: a, volume: v}\n"
                "- stop: {job: a}\n"
                "- fail: {call: NodeUnpublishVolume, code: OK}\n"
                "- delete: {volume: v, refused: true, message: did not remove mounts/v/target}\n"
                "- expect: {volume: v, state: NODE_UNPUBLISH}\n");
}

Test(mesos_states, target_path_exists_makes_the_target_first) {
  assert_passes(ONE_DISK "switches: {target_path_exists: true}\n",
                "- hold: {call: NodePublishVolume}\n"
                "- run: {job: a, volume: v}\n"
                "- expect: {node: n1, path: mounts/v/target, exists: true}\n");
  assert_passes(ONE_DISK, "- hold: {call: NodePublishVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- expect: {node: n1, path: mounts/v/target, exists: false}\n");
}

Test(mesos_states, before_staging_the_mount_directory_is_the_target) {
  assert_passes(ONE_DISK "versions: [1.5.0]\n"
                         "plugin: {stage: false}\n",
                "- run: {job: a, volume: v}\n"
                "- expect: {node: n1, mounts: {mounts/v: v}}\n");
}

Test(mesos_states, a_missing_staging_directory_aborts_the_agent) {
  assert_breaks("system-crash@4", ONE_DISK,
                "- fail: {call: NodeStageVolume}\n"
                "- run: {job: a, volume: v}\n"
                "- remove_path: {path: mounts/v/staging}\n"
                "- delete: {volume: v, refused: true, message: mounts/v/staging does not exist}\n"
                "- expect: {metric: agent_aborts, count: 1}\n");
}

Test(mesos_states, a_call_times_out_after_a_minute) {
  assert_passes(ONE_DISK, "- hold: {call: NodeStageVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- wait: 59s\n"
                          "- expect: {job: a, state: pending}\n"
                          "- expect: {job: a, state: failed, within: 2s}\n");
}

Test(mesos_states, calls_carry_the_context) {
  assert_passes("volumes: [{id: v, context: {lun: 7}}]\n",
                "- restart: {}\n"
                "- run: {job: a, volume: v}\n"
                "- expect: {call: NodePublishVolume, request: {volume_context: {lun: 7}}}\n");
}
