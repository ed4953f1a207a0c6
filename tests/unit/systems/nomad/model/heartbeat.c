/* Nodes that are cut off, and a server without a leader. */
#include "steps.h"

// clang-format off

#define CLUSTER ONE_VOLUME TWO_NODES "plugin: {controllers: [n2]}\n" STEPS
#define RUN_ON_N1(keys) RUN_WITH("a", SHARED ", prefer: n1, " keys)
#define CUT "- partition: n1\n"

Test(heartbeat, missed_for_a_moment_changes_nothing) {
  test_assert_breaks_on_seeds(
      CLUSTER RUN_WITH("a", "prefer: n1")
      "- partition: {node: n1, until: cut}\n"
      "- wait: 5s\n"
      "- heal\n"
      "- wait: 1m\n"
      EXPECT("job: a, state: running, node: n1")
      CALLS("NodePublish", 1),
      "", 10);
}

Test(heartbeat, brings_back_the_original_and_stops_its_stand_in) {
  test_assert_breaks(
      ON("1.7.7") CLUSTER RUN_ON_N1("reschedule: true, disconnect: {lost_after: 10m}") CUT
      EXPECT("job: a@1, state: unknown")
      EXPECT("job: a@2, state: running, node: n2, within: 8s")
      "- heal\n"
      EXPECT("job: a@1, state: running, within: 10s")
      EXPECT("job: a@2, state: stopped, within: 10s"),
      "");
}

Test(heartbeat, is_awaited_only_until_lost_after) {
  test_assert_breaks(
      ON("1.7.7") "allow: [detach-while-mounted]\n"
      CLUSTER RUN_ON_N1("disconnect: {lost_after: 10s}") CUT
      EXPECT("job: a, state: unknown")
      EXPECT("job: a@1, state: lost, within: 15s")
      EXPECT("job: a@2, state: running, within: 3s"),
      "");
}

Test(heartbeat, settings_are_refused_by_releases_that_lack_them) {
  test_assert_breaks(
      ON("1.6.3") ONE_VOLUME STEPS
      RUN_WITH("a", "disconnect: {replace: false}, refused: true, message: has no setting"),
      "");
}
