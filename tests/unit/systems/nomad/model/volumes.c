/* An operator's volume commands. */
#include "steps.h"

// clang-format off

Test(volumes, discard_an_expansion_that_fails_on_a_node) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- fail: {call: NodeExpandVolume}\n"
      "- expand: {volume: data, capacity: 2GiB, refused: true}\n"
      EXPECT("volume: data, capacity: 1GiB")
      "- expand: {volume: data, capacity: 2GiB}\n"
      EXPECT("volume: data, capacity: 2GiB")
      CALLS("ControllerExpand", 2),
      "");
}

Test(volumes, are_expanded_for_readers_first) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN_WITH("w", SHARED)
      RUN_WITH("r", SHARED ", read_only: true")
      "- expand: {volume: data, capacity: 2GiB}\n"
      EXPECT("order: [{call: NodeExpandVolume, job: r}, {call: NodeExpandVolume, job: w}]"),
      "double-staging@2");
}

Test(volumes, need_a_plugin_that_can_do_what_is_asked) {
  test_assert_breaks(
      "plugin: {create: false, expand: false}\n"
      ONE_VOLUME STEPS
      "- create: {id: new, refused: true, message: does not support}\n"
      "- expand: {volume: data, capacity: 2GiB, refused: true, message: not implemented}\n",
      "");
}

Test(volumes, can_be_forced_out_once_their_jobs_have_ended) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- deregister: {volume: data, force: true, refused: true, message: in use}\n"
      "- fail: {call: ControllerUnpublishVolume, times: always}\n"
      "- stop: {job: a}\n"
      "- deregister: {volume: data, refused: true, message: in use}\n"
      "- deregister: {volume: data, force: true}\n"
      EXPECT("volume: data, claims: [], exists: true")
      "- deregister: {volume: data, refused: true, message: not found}\n",
      "leaked-attachment@9");
}

Test(volumes, keep_the_mode_that_is_in_use) {
  test_assert_breaks(
      ONE_VOLUME STEPS
      RUN("a")
      "- update: {volume: data, access_modes: [multi-node-reader-only], refused: true}\n"
      "- stop: {job: a}\n"
      "- update: {volume: data, access_modes: [multi-node-reader-only]}\n"
      RUN("b")
      EXPECT("job: b, state: pending"),
      "");
}
