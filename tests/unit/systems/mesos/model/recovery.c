#include "scenario.h"

Test(mesos_recovery, a_restart_makes_no_call_for_a_published_volume) {
  assert_passes(ONE_DISK, "- run: {job: a, volume: v}\n"
                          "- restart: {}\n"
                          "- expect: {job: a, state: running, sees: v}\n"
                          "- expect: {call: NodePublishVolume, count: 1}\n");
}

Test(mesos_recovery, a_reboot_publishes_a_used_volume_without_attaching_it_again) {
  assert_passes(ONE_DISK,
                "- run: {job: a, volume: v}\n"
                "- reboot: {}\n"
                "- expect: {job: a, state: lost}\n"
                "- expect: {node: n1, mounts: {mounts/v/staging: v, mounts/v/target: v}}\n"
                "- expect: {call: ControllerPublishVolume, count: 1}\n");
}

Test(mesos_recovery, a_reboot_resets_an_unused_volume_with_no_call) {
  assert_passes(ONE_DISK, "- fail: {call: NodePublishVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- reboot: {}\n"
                          "- expect: {volume: v, state: NODE_READY}\n"
                          "- expect: {call: NodeStageVolume, count: 1}\n");
}

Test(mesos_recovery, a_reboot_leaves_an_unfinished_stage) {
  assert_passes(ONE_DISK, "- fail: {call: NodeStageVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- reboot: {}\n"
                          "- expect: {volume: v, state: NODE_STAGE}\n");
}

Test(mesos_recovery, old_releases_finish_a_transient_state) {
  assert_passes(ONE_DISK "versions: [1.7.3]\n", "- fail: {call: NodeStageVolume}\n"
                                                "- run: {job: a, volume: v}\n"
                                                "- restart: {}\n"
                                                "- expect: {volume: v, state: VOL_READY}\n");
}

Test(mesos_recovery, failing_to_finish_one_stops_the_provider_only_before_republish) {
  assert_passes(ONE_DISK "versions: [1.7.1]\n",
                "- fail: {call: NodeStageVolume, times: 2}\n"
                "- run: {job: a, volume: v}\n"
                "- restart: {until: agent}\n"
                "- expect: {metric: provider_failures, count: 1}\n");
  assert_passes(ONE_DISK "versions: [1.7.2]\n",
                "- fail: {call: NodeStageVolume, times: 2}\n"
                "- run: {job: a, volume: v}\n"
                "- restart: {}\n"
                "- expect: {metric: provider_failures, count: 0}\n");
}

Test(mesos_recovery, the_mount_directory_of_an_untracked_volume_is_removed) {
  assert_passes(ONE_DISK, "- fail: {call: NodeStageVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- remove_path: {path: volumes/v/volume.state}\n"
                          "- restart: {}\n"
                          "- expect: {volume: v, state: none}\n"
                          "- expect: {node: n1, path: mounts/v, exists: false}\n");
}

Test(mesos_recovery, operations_are_dropped_until_it_ends) {
  assert_passes(ONE_DISK, "- hold: {call: ListVolumes}\n"
                          "- restart: {}\n"
                          "- delete: {volume: v, refused: true, message: not ready}\n"
                          "- release: {call: ListVolumes}\n"
                          "- delete: {volume: v}\n");
}

Test(mesos_recovery, a_replayed_create_fails_once_the_volume_is_tracked) {
  assert_breaks("system-crash@4", "",
                "- hold: {call: CreateVolume}\n"
                "- create: {id: v, external_id: v, refused: true}\n"
                "- break: {path: provider, errno: EIO}\n"
                "- release: {call: CreateVolume}\n"
                "- heal: {}\n"
                "- restart: {}\n"
                "- expect: {metric: operations_failed, count: 1}\n"
                "- expect: {volume: v, state: CREATED, resource: {type: raw, id: v}}\n"
                "- create: {volume: v, disk: block, refused: true, message: another capability}\n"
                "- profile: {name: fast, exists: true}\n"
                "- create: {volume: v, disk: mount, profile: fast, refused: true,\n"
                "           message: other parameters}\n"
                "- create: {volume: v, disk: mount, profile: default}\n"
                "- expect: {call: ValidateVolumeCapabilities, count: 0}\n");
}

Test(mesos_recovery, a_power_loss_in_destroy_disk_is_replayed) {
  assert_passes(ONE_DISK, "- run: {job: a, volume: v}\n"
                          "- stop: {job: a}\n"
                          "- hold: {call: NodeUnstageVolume}\n"
                          "- delete: {volume: v}\n"
                          "- reboot: {}\n"
                          "- expect: {volume: v, exists: false, attached: []}\n"
                          "- expect: {metric: operations_finished, count: 1}\n");
}

Test(mesos_recovery, several_volumes_are_published_side_by_side) {
  assert_passes("volumes: [{id: v}, {id: w}]\n", "- run: {job: a, volumes: [v, w]}\n"
                                                 "- hold: {call: NodeStageVolume, volume: v}\n"
                                                 "- reboot: {until: agent}\n"
                                                 "- expect: {volume: w, state: PUBLISHED}\n"
                                                 "- expect: {volume: v, state: NODE_STAGE}\n");
}
