#include "scenario.h"

Test(mesos_tasks, a_disk_serves_one_task_at_a_time) {
  assert_passes(ONE_DISK, "- run: {job: a, volume: v, stop_delay: 5s}\n"
                          "- run: {job: b, volume: v}\n"
                          "- stop: {job: a}\n"
                          "- expect: {job: a, state: stopping}\n"
                          "- expect: {job: b, state: pending}\n"
                          "- expect: {job: b, state: running, within: 6s}\n"
                          "- expect: {call: NodePublishVolume, count: 1}\n");
}

Test(mesos_tasks, a_task_waits_for_its_raw_disk_to_be_converted) {
  assert_passes(ONE_RAW_DISK, "- run: {job: a, volume: v}\n"
                              "- expect: {job: a, state: pending}\n"
                              "- create: {volume: v}\n"
                              "- expect: {job: a, sees: v}\n");
}

Test(mesos_tasks, a_task_follows_its_disk) {
  assert_passes("nodes: [n1, n2]\n",
                "- create: {id: v, external_id: v, node: n2}\n"
                "- run: {job: elsewhere, volume: v, node: n1}\n"
                "- run: {job: a, volume: v, prefer: n1}\n"
                "- expect: {job: elsewhere, state: pending}\n"
                "- expect: {node: n2, mounts: {mounts/v/staging: v, mounts/v/target: v}}\n");
}

Test(mesos_tasks, only_a_changed_job_gets_a_new_task) {
  assert_passes("volumes: [{id: v}, {id: w}]\n", "- run: {job: a, volume: v}\n"
                                                 "- run: {job: a, volume: v}\n"
                                                 "- expect: {job: a@1, state: running}\n"
                                                 "- run: {job: a, volume: w}\n"
                                                 "- expect: {job: a@1, state: stopped}\n"
                                                 "- expect: {job: a, sees: w}\n");
}

Test(mesos_tasks, a_task_that_is_stopped_alone_is_launched_again) {
  assert_passes(ONE_DISK, "- run: {job: a, volume: v}\n"
                          "- stop: a.0\n"
                          "- expect: {job: a@1, state: stopped}\n"
                          "- expect: {job: a@2, sees: v}\n");
}

Test(mesos_tasks, a_crashed_task_comes_back_only_with_reschedule) {
  assert_passes("volumes: [{id: v}, {id: w}]\n", "- run: {job: a, volume: v}\n"
                                                 "- run: {job: b, volume: w, reschedule: true}\n"
                                                 "- crash: {job: a}\n"
                                                 "- crash: {job: b}\n"
                                                 "- wait: 2s\n"
                                                 "- expect: {job: a, state: failed}\n"
                                                 "- expect: {job: b@2, state: running}\n");
}

Test(mesos_tasks, a_task_that_is_stopped_while_launching_never_starts) {
  assert_passes(ONE_DISK, "- hold: {call: NodeStageVolume}\n"
                          "- run: {job: a, volume: v}\n"
                          "- stop: {job: a}\n"
                          "- delete: {volume: v}\n"
                          "- expect: {call: NodeUnstageVolume, count: 0}\n"
                          "- release: {call: NodeStageVolume}\n"
                          "- expect: {job: a, state: stopped}\n"
                          "- expect: {volume: v, exists: false}\n");
}

Test(mesos_tasks, the_master_takes_75_seconds_to_give_up_on_an_agent) {
  assert_passes(ONE_DISK, "- run: {job: a, volume: v, reschedule: true}\n"
                          "- power_off: {until: off}\n"
                          "- wait: 74s\n"
                          "- expect: {job: a, state: running}\n"
                          "- expect: {job: a@1, state: lost, within: 2s}\n"
                          "- delete: {volume: v, refused: true, message: the agent is down}\n"
                          "- power_on: {}\n"
                          "- expect: {job: a@2, sees: v, within: 2s}\n");
}

Test(mesos_tasks, a_drain_kills_tasks_and_holds_back_new_ones) {
  assert_passes(ONE_DISK, "- run: {job: a, volume: v, stop_delay: 1m}\n"
                          "- drain: {deadline: 5s}\n"
                          "- expect: {job: a@1, state: stopping}\n"
                          "- expect: {job: a@1, state: stopped, within: 6s}\n"
                          "- drain: {enable: false}\n"
                          "- expect: {job: a@2, state: running}\n"
                          "- drain: {force: true}\n"
                          "- expect: {job: a@2, state: stopped}\n");
}

Test(mesos_tasks, calls_wait_for_a_stopped_plugin) {
  assert_passes(ONE_DISK, "- plugin: {action: stop}\n"
                          "- run: {job: a, volume: v}\n"
                          "- expect: {job: a, state: pending}\n"
                          "- plugin: {action: start}\n"
                          "- expect: {job: a, sees: v}\n");
}

Test(mesos_tasks, mesos_does_not_notice_that_mounts_died) {
  assert_breaks("dead-mount@4", ONE_DISK,
                "- run: {job: a, volume: v}\n"
                "- stop: {job: a}\n"
                "- plugin: {action: replace, mounts: die}\n"
                "- run: {job: b, volume: v}\n");
}

Test(mesos_tasks, nothing_is_offered_during_a_failover) {
  assert_passes(ONE_DISK, "- parallel:\n"
                          "    - failover: {}\n"
                          "    - delete: {volume: v, refused: true, message: no leader}\n"
                          "    - run: {job: a, volume: v}\n"
                          "- expect: {job: a, sees: v}\n");
}

Test(mesos_tasks, the_isolator_unpublishes_after_the_last_user) {
  assert_passes(ONE_RAW_DISK "switches: {csi_isolator: true}\n"
                             "plugin: {attach: false}\n",
                "- run: {job: a, volume: v, count: 2}\n"
                "- run: {job: b, volume: v}\n"
                "- restart: {}\n"
                "- stop: {job: a}\n"
                "- expect: {job: b, sees: v}\n"
                "- stop: {job: b}\n"
                "- expect: {call: NodePublishVolume, count: 1}\n"
                "- expect: {node: n1, path: mounts/v, exists: false}\n");
}

Test(mesos_tasks, the_isolator_tries_a_failed_unpublish_again_in_recovery) {
  assert_passes(ONE_RAW_DISK "switches: {csi_isolator: true}\n"
                             "plugin: {attach: false}\n",
                "- run: {job: a, volume: v}\n"
                "- fail: {call: NodeUnstageVolume}\n"
                "- stop: {job: a}\n"
                "- expect: {volume: v, state: NODE_UNSTAGE}\n"
                "- restart: {}\n"
                "- expect: {node: n1, mounts: {}}\n");
}

Test(tasks, a_disk_is_on_the_node_that_its_first_job_asks_for) {
  assert_passes("nodes: [n1, n2]\nvolumes: [v]\n", "- create: {id: w}\n"
                                                   "- run: {job: a, volumes: [v, w], node: n2}\n"
                                                   "- expect: {job: a, state: running}\n"
                                                   "- stop: a\n"
                                                   "- run: {job: b, volume: v, node: n1}\n"
                                                   "- expect: {job: b, state: pending}\n");
}

Test(tasks, a_task_that_ends_well_is_launched_again_unless_it_is_a_batch) {
  assert_passes("volumes: [v, w]\n", "- run: {job: a, volume: v, reschedule: true}\n"
                                     "- run: {job: b, volume: w, reschedule: true, batch: true}\n"
                                     "- parallel: [exit: a, exit: b]\n"
                                     "- wait: 10s\n"
                                     "- expect: {job: a@2, state: running}\n"
                                     "- expect: {job: b, state: complete}\n");
}

Test(tasks, those_of_a_partitioned_agent_run_on_and_come_back) {
  assert_passes("volumes: [v, w]\n", "- run: {job: a, volume: v}\n"
                                     "- partition: n1\n"
                                     "- expect: {job: a, state: unknown}\n"
                                     "- write: {job: a, file: f, data: late}\n"
                                     "- run: {job: b, volume: w}\n"
                                     "- restart: n1\n"
                                     "- expect: {job: b, state: pending}\n"
                                     "- heal\n"
                                     "- expect: {job: a, state: running, file: f, data: late}\n"
                                     "- expect: {job: b, state: running}\n");
}

Test(tasks, kills_and_reports_wait_for_the_end_of_a_partition) {
  assert_passes("volumes: [v, w]\n", "- run: {job: a, volume: v}\n"
                                     "- run: {job: b, volume: w, batch: true}\n"
                                     "- partition: {until: cut}\n"
                                     "- parallel: [stop: a, exit: b]\n"
                                     "- write: {job: a, file: f, data: late}\n"
                                     "- expect: {job: b, state: running}\n"
                                     "- heal\n"
                                     "- expect: {job: a, state: stopped}\n"
                                     "- expect: {job: b, state: complete}\n");
}

Test(tasks, one_whose_disk_was_lost_fails) {
  assert_passes(ONE_DISK, "- lose: v\n"
                          "- run: {job: a, volume: v}\n"
                          "- expect: {job: a, state: failed}\n");
}
