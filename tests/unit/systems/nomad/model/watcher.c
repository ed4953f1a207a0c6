/* The volume watcher and claim GC. */
#include "steps.h"

// clang-format off

Test(watcher, sleeps_through_a_lost_node_until_any_volume_is_written) {
  test_assert_breaks(
      TWO_VOLUMES TWO_NODES STEPS
      "- run: {job: a, volume: one, node: n2}\n"
      "- power_off: {node: n2}\n"
      "- wait: 1m\n"
      EXPECT("volume: one, claims: {a: taken}, attached: [n2]")
      "- run: {job: b, volume: two, node: n1}\n"
      EXPECT("volume: one, claims: [], attached: []")
      CALLS("NodeUnpublish", 0),
      "");
}

Test(watcher, wakes_when_a_leader_steps_up) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", "node: n2")
      "- power_off: {node: n2}\n"
      "- failover:\n"
      EXPECT("volume: data, claims: [], attached: [], within: 2s"),
      "");
}

Test(watcher, makes_a_pass_a_second_after_a_burst) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- fail: {call: ControllerUnpublishVolume, times: always}\n"
      "- wait: 5s\n"
      "- stop: {job: a}\n"
      CALLS("ControllerUnpublish", 4)
      "- wait: 10s\n"
      CALLS("ControllerUnpublish", 14),
      "");
}

/* The pass that these writes are owed comes only after the node is marked down. */
Test(watcher, spends_its_burst_on_writes_that_give_it_nothing_to_do) {
  test_assert_breaks(
      TWO_VOLUMES TWO_NODES STEPS
      "- run: {job: a, volume: one, node: n2}\n"
      "- power_off: {node: n2, until: off}\n"
      "- wait: 18500ms\n"
      "- parallel: [{update: two}, {update: two}, {update: two}, {update: two}, {update: two}]\n"
      EXPECT("job: a, state: running")
      EXPECT("volume: one, claims: [], within: 3s"),
      "");
}

Test(watcher, has_no_path_to_a_node_just_after_a_failover) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- fail: {call: ControllerUnpublishVolume, times: always}\n"
      "- stop: a\n"
      "- parallel: [heal, failover]\n"
      EXPECT("volume: data, claims: {a: node-detached}")
      EXPECT("volume: data, claims: [], within: 1s"),
      "");
}

Test(watcher, does_not_repeat_an_unmount_that_failed) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN_WITH("a", "stop_delay: 1s")
      "- stop: {job: a}\n"
      "- restart: {node: n1}\n"
      "- fail: {call: NodeUnpublishVolume}\n"
      "- gc:\n"
      CALLS("NodeUnpublish", 1),
      "detach-while-mounted@5 leaked-mount@7");
}

Test(watcher, spares_young_volumes_on_its_first_round_in_old_releases) {
  test_assert_breaks(
      ON("1.9.1") ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", "node: n2")
      "- power_off: {node: n2}\n"
      "- wait: 6m\n"
      EXPECT("volume: data, claims: [a]")
      EXPECT("volume: data, claims: [], within: 5m"),
      "");
}

Test(watcher, leaves_a_stopping_task_alone_once_an_upgrade_has_taught_it_to) {
  test_assert_breaks(
      ON("1.11.3") "server: {version: 1.7.7}\nnodes: [{name: n1, version: 1.7.7}]\n" ONE_VOLUME STEPS
      RUN_WITH("a", "stop_delay: 1m")
      "- stop: a\n"
      "- upgrade: {server: true}\n"
      "- wait: 5s\n"
      CALLS("NodeUnpublish", 0),
      "");
}
