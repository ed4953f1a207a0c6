#include "scenario.h"

Test(mesos_operations, a_pool_disk_returns_to_its_pool) {
  assert_passes("", "- create: {id: v, external_id: v, capacity: 1000GiB}\n"
                    "- expect: {volume: v, state: CREATED,\n"
                    "           resource: {type: mount, id: v, profile: default, size: 1000GiB}}\n"
                    "- create: {id: w, capacity: 25GiB, refused: true, message: has only 24GiB}\n"
                    "- delete: {volume: v}\n"
                    "- expect: {volume: v,\n"
                    "           resource: {type: raw, id: none, profile: default, size: 1000GiB}}\n"
                    "- create: {volume: w}\n");
}

Test(mesos_operations, a_raw_disk_is_validated_and_not_created) {
  assert_passes(ONE_RAW_DISK,
                "- expect: {volume: v, state: none,\n"
                "           resource: {type: raw, id: v, profile: none, size: 1GiB}}\n"
                "- create: {volume: v, disk: block}\n"
                "- expect: {volume: v, state: CREATED,\n"
                "           resource: {type: block, profile: default}}\n"
                "- expect: {call: ValidateVolumeCapabilities, count: 1}\n"
                "- expect: {call: CreateVolume, count: 0}\n");
}

Test(mesos_operations, a_failed_validation_leaves_it_raw) {
  assert_passes(ONE_RAW_DISK, "- fail: {call: ValidateVolumeCapabilities}\n"
                              "- create: {volume: v, refused: true}\n"
                              "- expect: {volume: v, state: none, resource: {type: raw}}\n");
}

Test(mesos_operations, without_the_capability_nothing_is_created_or_deleted) {
  assert_passes(ONE_DISK "plugin: {create: false}\n",
                "- create: {id: w, refused: true, message: CREATE_DELETE_VOLUME}\n"
                "- delete: {volume: v}\n"
                "- expect: {volume: v, exists: true, state: none,\n"
                "           resource: {type: raw, id: v, profile: none}}\n"
                "- expect: {metric: wipes, count: 0}\n");
}

Test(mesos_operations, the_master_refuses_what_is_invalid) {
  assert_passes(ONE_DISK,
                "- create: {volume: v, refused: true, message: not a RAW disk}\n"
                "- destroy: {volume: v, refused: true, message: no persistent volume}\n"
                "- create: {id: v, external_id: w, refused: true, message: external ID}\n"
                "- update: {volume: v, capacity: 2GiB, refused: true,\n"
                "           message: only the context}\n"
                "- run: {job: a, volume: v, persistent: true}\n"
                "- destroy: {volume: v, refused: true, message: in use by a task}\n"
                "- stop: {job: a}\n"
                "- delete: {volume: v, refused: true, message: holds a persistent volume}\n"
                "- restart: {}\n"
                "- destroy: {volume: v}\n"
                "- delete: {volume: v}\n"
                "- delete: {volume: v, refused: true, message: no disk}\n");
}

Test(mesos_operations, a_profile_allows_one_type) {
  assert_passes("volumes: [{id: v, profile: fast}]\n",
                "- create: {id: w, profile: fast, disk: block, refused: true,\n"
                "           message: is for mount disks}\n"
                "- create: {id: x, profile: slow, refused: true, message: not found}\n"
                "- profile: {name: slow, exists: true}\n"
                "- create: {volume: x, profile: slow}\n");
}

Test(mesos_operations, destroy_empties_the_target_and_keeps_it) {
  assert_passes("volumes: [{id: v, external_id: v, files: {a/b/c: text}}]\n",
                "- run: {job: a, volume: v, persistent: true}\n"
                "- stop: {job: a}\n"
                "- destroy: {volume: v}\n"
                "- expect: {node: n1, path: mounts/v/target/a, exists: false}\n"
                "- expect: {node: n1, mounts: {mounts/v/staging: v, mounts/v/target: v}}\n");
}

Test(mesos_operations, a_failed_destroy_keeps_the_persistent_volume) {
  assert_passes("volumes: [{id: v, files: {f: text}}]\n",
                "- run: {job: a, volume: v, persistent: true}\n"
                "- stop: {job: a}\n"
                "- break: {volume: v, errno: EACCES, ops: [remove]}\n"
                "- destroy: {volume: v, refused: true, message: cannot wipe}\n"
                "- delete: {volume: v, refused: true, message: holds a persistent volume}\n");
}

/* Other seeds can end the reconciliation before the offer is taken. */
Test(mesos_operations, an_offer_from_before_a_reconciliation_is_stale) {
  test_assert_breaks("system: mesos\n" ONE_DISK "steps:\n"
                     "- run: {job: a, volume: v, persistent: true}\n"
                     "- stop: {job: a}\n"
                     "- hold: {call: GetCapacity, skip: 1, effect: true}\n"
                     "- profile: {name: fast, exists: true}\n"
                     "- parallel:\n"
                     "    - release: {call: GetCapacity}\n"
                     "    - destroy: {volume: v, refused: true, message: stale}\n",
                     "");
}

Test(mesos_operations, only_timeouts_and_unavailable_are_retried) {
  assert_passes(ONE_DISK, "- fail: {call: DeleteVolume, code: ABORTED}\n"
                          "- delete: {volume: v, refused: true}\n"
                          "- fail: {call: DeleteVolume, code: UNAVAILABLE, times: 3}\n"
                          "- delete: {volume: v}\n"
                          "- expect: {volume: v, exists: false, within: 71s}\n"
                          "- expect: {call: DeleteVolume, count: 5}\n");
}

Test(mesos_operations, a_reconciliation_that_waits_drops_disk_operations) {
  assert_passes("volumes: [{id: v}, {id: w}]\n",
                "- hold: {call: DeleteVolume, volume: v}\n"
                "- delete: {volume: v}\n"
                "- wait: 11s\n"
                "- delete: {volume: w, refused: true, message: reconciling}\n"
                "- release: {call: DeleteVolume}\n"
                "- delete: {volume: w}\n"
                "- expect: {metric: operations_dropped, count: 1}\n");
}

Test(mesos_operations, a_vanished_volume_takes_its_disk_only_if_that_is_raw) {
  assert_passes("volumes: [{id: v}, {id: raw, preprovisioned: true}]\n",
                "- fail: {call: DeleteVolume, effect: true, times: 2}\n"
                "- delete: {volume: v, refused: true}\n"
                "- delete: {volume: raw, refused: true}\n"
                "- wait: 11s\n"
                "- expect: {volume: v, exists: false, resource: {type: mount}}\n"
                "- expect: {volume: raw, resource: {type: none}}\n");
}

Test(mesos_operations, one_failure_ends_the_periodic_reconciliation) {
  assert_passes(ONE_DISK, "- wait: 25s\n"
                          "- expect: {call: ListVolumes, count: 2}\n"
                          "- fail: {call: ListVolumes}\n"
                          "- wait: 1m\n"
                          "- expect: {call: ListVolumes, count: 3}\n");
}

Test(mesos_operations, a_step_never_races_the_periodic_reconciliation) {
  assert_passes("volumes: [{id: v}, {id: w}]\n", "- wait: 9999ms\n"
                                                 "- delete: {volume: v}\n"
                                                 "- wait: 10s\n"
                                                 "- delete: {volume: w}\n");
}

Test(mesos_operations, a_failure_to_remove_the_mount_directory_is_only_noted) {
  assert_passes(ONE_DISK, "- fail: {call: NodeStageVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- break: {path: mounts, errno: EIO, ops: [remove]}\n"
                          "- delete: {volume: v}\n"
                          "- expect: {node: n1, path: mounts/v, exists: true}\n"
                          "- heal: {}\n"
                          "- restart: {}\n"
                          "- expect: {node: n1, path: mounts/v, exists: false}\n");
}

Test(operations, a_raw_disk_does_not_bring_its_profile_into_being) {
  assert_passes("volumes: [{id: v, preprovisioned: true, profile: fast}]\n",
                "- create: {volume: v, refused: true}\n"
                "- profile: fast\n"
                "- create: {volume: v}\n");
}
