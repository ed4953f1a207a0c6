/* Batch jobs, system jobs, and tasks that restart in place. */
#include "steps.h"

// clang-format off

#define BATCH RUN_WITH("a", "batch: true")
#define SYSTEM RUN_WITH("a", SHARED ", global: true")

Test(batch_job, runs_again_only_once_it_has_changed_or_been_collected) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      BATCH "- exit: a\n" BATCH
      EXPECT("job: a, state: complete")
      RUN_WITH("a", "batch: true, restarts: 1")
      EXPECT("job: a@2, state: running")
      "- exit: a\n"
      "- gc\n"
      RUN_WITH("a", "batch: true, restarts: 1")
      EXPECT("job: a@3, state: running"),
      "");
}

Test(batch_job, is_left_alone_by_a_drain_until_the_deadline) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      BATCH
      "- drain: {deadline: 5s, ignore_system: true}\n"
      EXPECT("job: a@1, state: running")
      EXPECT("job: a@1, state: stopped, within: 10s"),
      "");
}

Test(batch_job, cannot_become_a_service) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      BATCH RUN_WITH("a", "refused: true, message: cannot update job from type"),
      "");
}

Test(system_job, waits_for_a_node_to_be_eligible) {
  test_assert_breaks(
      ONE_VOLUME TWO_NODES STEPS
      "- eligible: {node: n2, enable: false}\n"
      SYSTEM
      EXPECT("volume: data, attached: [n1]")
      "- eligible: n2\n"
      EXPECT("volume: data, attached: [n1, n2], within: 3s"),
      "");
}

Test(system_job, replaces_a_failed_allocation_at_its_next_evaluation) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      SYSTEM "- crash: a\n"
      EXPECT("job: a, state: failed")
      SYSTEM
      EXPECT("job: a@2, state: running"),
      "");
}

Test(restarts, keep_the_mount_until_they_are_used_up) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN_WITH("a", "restarts: 1") "- crash: a\n"
      EXPECT("job: a@1, sees: data, within: 3s")
      CALLS("NodeUnpublish", 0)
      "- crash: a\n"
      EXPECT("job: a@1, state: failed")
      CALLS("NodeUnpublish", 1),
      "");
}

Test(batch_job, that_was_lost_and_then_ends_well_is_replaced_from_1_11_2) {
#define LOST_AND_FOUND \
  "plugin: {attach: false}\n" ONE_VOLUME STEPS \
  RUN_WITH("a", SHARED ", batch: true") "- partition: n1\n" "- heal\n" "- wait: 30s\n"
  test_assert_breaks(ON("1.7.7") LOST_AND_FOUND CALLS("NodePublish", 1), "");
  test_assert_breaks(ON("1.11.3") LOST_AND_FOUND CALLS("NodePublish", 2), "");
}

Test(system_job, has_no_affinities_for_a_change_of_node_to_take_away) {
  test_assert_breaks(
      ON("1.7.7") ONE_VOLUME STEPS
      SYSTEM RUN_WITH("a", SHARED ", global: true, node: n1")
      CALLS("NodeUnpublish", 0),
      "");
}

Test(system_job, stops_on_a_node_that_is_not_eligible_if_it_changes_from_1_11) {
#define CHANGE_WHILE_INELIGIBLE \
  ONE_VOLUME TWO_NODES STEPS \
  SYSTEM "- eligible: {node: n2, enable: false}\n" \
  RUN_WITH("a", SHARED ", global: true, restarts: 1")
  test_assert_breaks(ON("1.9.7") CHANGE_WHILE_INELIGIBLE CALLS("NodeUnpublish", 0), "");
  test_assert_breaks(ON("1.11.3") CHANGE_WHILE_INELIGIBLE, "job-not-running@4");
}
