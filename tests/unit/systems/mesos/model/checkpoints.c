#include "scenario.h"

Test(mesos_checkpoints, a_failed_rename_aborts_and_keeps_the_old_state) {
  assert_breaks("system-crash@2", ONE_DISK,
                "- break: {path: volumes, errno: EIO, ops: [rename]}\n"
                "- run: {job: a, volume: v}\n"
                "- expect: {metric: agent_aborts, count: 1}\n"
                "- expect: {node: n1, path: volumes/v/volume.state.tmp, exists: false}\n"
                "- restart: {}\n"
                "- expect: {volume: v, state: CREATED}\n"
                "- expect: {job: a, state: lost}\n");
}

Test(mesos_checkpoints, a_broken_sync_matters_only_to_releases_that_sync) {
  assert_breaks("system-crash@2", ONE_DISK "versions: [1.7.1]\n",
                "- break: {path: volumes, errno: EIO, ops: [sync]}\n"
                "- run: {job: a, volume: v}\n"
                "- expect: {metric: agent_aborts, count: 1}\n");
  assert_passes(ONE_DISK "versions: [1.7.0]\n",
                "- break: {path: volumes, errno: EIO, ops: [sync], optional: true}\n"
                "- run: {job: a, volume: v}\n"
                "- expect: {job: a, state: running}\n");
}

Test(mesos_checkpoints, an_unsynced_one_is_lost_until_it_is_written_back) {
  assert_passes(ONE_DISK "versions: [1.7.0]\n", "- run: {job: a, volume: v}\n"
                                                "- wait: 29s\n"
                                                "- reboot: {}\n"
                                                "- expect: {volume: v, state: none}\n");
  assert_passes(ONE_DISK "versions: [1.7.0]\n", "- run: {job: a, volume: v}\n"
                                                "- wait: 31s\n"
                                                "- reboot: {}\n"
                                                "- expect: {volume: v, state: NODE_READY}\n");
}

Test(mesos_checkpoints, writeback_does_not_bring_back_a_removed_one) {
  assert_passes(ONE_DISK "versions: [1.7.0]\n",
                "- run: {job: a, volume: v}\n"
                "- stop: {job: a}\n"
                "- delete: {volume: v}\n"
                "- wait: 31s\n"
                "- expect: {node: n1, path: volumes/v, exists: false}\n");
}

Test(mesos_checkpoints, an_operation_that_was_never_saved_is_dropped) {
  assert_passes(ONE_DISK, "- break: {path: provider, hang: true, ops: [write]}\n"
                          "- delete: {volume: v, refused: true, message: no record of it}\n"
                          "- restart: {}\n"
                          "- heal: {}\n"
                          "- expect: {volume: v, exists: true, resource: {type: mount}}\n");
}

Test(mesos_checkpoints, an_unreadable_one_stops_the_provider) {
  assert_breaks("expect@2", ONE_DISK,
                "- break: {path: volumes/v/volume.state, errno: EIO, ops: [read]}\n"
                "- restart: {}\n"
                "- expect: {metric: provider_failures, count: 1}\n"
                "- delete: {volume: v, refused: true,\n"
                "           message: cannot read volumes/v/volume.state}\n");
}
