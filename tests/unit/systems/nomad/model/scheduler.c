/* Placement, updates, rescheduling and drains. */
#include "steps.h"

// clang-format off

Test(scheduler, leaves_an_unchanged_job_alone) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a") RUN("a")
      EXPECT("job: a@1, state: running")
      CALLS("NodePublish", 1),
      "");
}

Test(scheduler, starts_an_update_after_the_old_task_has_exited) {
  test_assert_breaks(
      TWO_VOLUMES STEPS
      "- run: {job: a, volume: one, stop_delay: 3s}\n"
      "- run: {job: a, volume: two}\n"
      EXPECT("job: a@2, state: pending")
      EXPECT("job: a@2, state: running, within: 4s")
      EXPECT("volume: one, claims: []"),
      "");
}

Test(scheduler, spreads_and_scales_a_job) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", SHARED ", count: 2")
      EXPECT("volume: data, attached: [n1, n2]")
      RUN_WITH("a", SHARED)
      EXPECT("volume: data, claims: [a.0], attached: [n1]"),
      "");
}

Test(scheduler, replaces_an_allocation_that_is_stopped_alone) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", SHARED ", count: 2")
      "- stop: a.1\n"
      EXPECT("job: a.0@1, state: running")
      EXPECT("job: a.1@1, state: stopped")
      EXPECT("job: a.1@2, sees: data")
      "- stop: {job: a.1@1, refused: true, message: not pending or running}\n",
      "");
}

Test(scheduler, leaves_a_place_pending_if_its_stopped_allocation_cannot_be_replaced) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", "node: n1")
      "- plugin: {node: n1, action: stop}\n"
      "- stop: a.0\n"
      EXPECT("job: a@1, state: stopped")
      EXPECT("job: a, state: pending"),
      "detach-while-mounted@3 leaked-mount@6");
}

#define PURGE_SLOW_JOB \
  ONE_VOLUME STEPS RUN_WITH("a", "stop_delay: 5s") RUN("b") "- stop: {job: a, purge: true}\n"

Test(scheduler, forgets_a_purged_allocation_at_once_but_hears_of_its_end) {
  test_assert_breaks(ON("1.7.2") PURGE_SLOW_JOB EXPECT("job: a, state: stopping"), "");
  test_assert_breaks(
      ON("1.7.3") PURGE_SLOW_JOB
      EXPECT("job: a, state: stopped, sees: data")
      EXPECT("job: b, state: running, within: 6s"),
      "");
}

Test(scheduler, keeps_an_update_off_the_node_where_the_job_failed) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", "prefer: n2")
      "- crash: a\n"
      RUN_WITH("a", "prefer: n2, mount_flags: noatime")
      EXPECT("volume: data, attached: [n1]"),
      "");
}

Test(scheduler, reschedules_a_failure_on_another_node) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", "reschedule: true")
      "- crash: {job: a}\n"
      "- wait: 4s\n"
      EXPECT("volume: data, attached: []")
      EXPECT("volume: data, claims: [a@2], attached: [n2], within: 2s"),
      "");
}

Test(scheduler, promotes_a_canary_once_it_runs) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN_WITH("a", SHARED)
      "- hold: {call: NodePublishVolume}\n"
      RUN_WITH("a", SHARED ", canary: true, stop_delay: 1s")
      EXPECT("job: a@1, state: running")
      "- release: {call: NodePublishVolume}\n"
      EXPECT("job: a@1, state: stopped")
      EXPECT("job: a@2, state: running"),
      "");
}

Test(scheduler, places_a_second_writer_when_the_first_ends) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a") RUN("b")
      EXPECT("job: b, state: pending")
      CALLS("ControllerPublish", 1)
      "- stop: {job: a}\n"
      EXPECT("job: b, state: running"),
      "");
}

Test(scheduler, refuses_modes_that_cannot_be_met) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN_WITH("a", "count: 2, refused: true, message: only one")
      RUN_WITH("b", "access_mode: multi-node-reader-only, refused: true, message: read-only"),
      "");
}

Test(scheduler, keeps_the_plugin_through_a_drain_on_request) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN_WITH("a", "stop_delay: 5s")
      "- drain: {node: n1, force: true, ignore_system: true}\n"
      EXPECT("volume: data, attached: [], within: 6s")
      "- drain: {node: n1, enable: false}\n"
      EXPECT("job: a@2, state: running"),
      "");
}

Test(scheduler, puts_all_but_the_last_allocation_on_a_preferred_node) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", SHARED ", count: 3, prefer: n2")
      EXPECT("job: a.0, node: n2")
      EXPECT("job: a.1, node: n2")
      EXPECT("job: a.2, node: n1"),
      "");
}

Test(scheduler, does_not_end_a_drain_when_the_last_allocation_is_purged) {
  test_assert_breaks(
      ON("1.11.3") ONE_VOLUME STEPS
      RUN_WITH("a", "stop_delay: 5s")
      "- drain: n1\n"
      "- stop: {job: a, purge: true}\n"
      "- wait: 6s\n"
      CALLS("NodeUnstage", 1),
      "");
}
