#include "steps.h"

/* Has `count` jobs, each on a volume of its own, end together. */
static GString *stop_many(const char *version, guint count) {
  GString *yaml = g_string_new(NULL);
  g_string_append_printf(yaml, ON("%s") "volumes:\n", version);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(yaml, "- {id: 'data[%u]'}\n", i);
  g_string_append_printf(yaml, STEPS RUN_WITH("a", "per_alloc: true, count: %u"), count);
  g_string_append(yaml, "- fail: {call: ControllerUnpublishVolume, times: always}\n"
                        "- stop: {job: a}\n"
                        "- wait: 2s\n");
  return yaml;
}

static void assert_counts(const char *version, guint n_volumes, guint batches, guint updates) {
  g_autoptr(GString) yaml = stop_many(version, n_volumes);
  g_string_append_printf(yaml, EXPECT("metric: claim_batches, count: %u"), batches);
  g_string_append_printf(yaml, EXPECT("metric: claim_updates, count: %u"), updates);
  g_string_append(yaml, "- heal:\n"
                        "- gc:\n"
                        "allow: [retry-storm, leaked-attachment]\n");
  test_assert_breaks(yaml->str, "");
}

Test(batcher, writes_what_comes_within_a_tick_as_one_batch) {
  assert_counts("0.12.1", 3, 1, 3);
}

Test(batcher, leaves_what_is_past_a_hundred_for_the_next_tick) {
  assert_counts("0.12.1", 101, 2, 101);
}

Test(batcher, exists_only_in_its_releases) {
  assert_counts("0.11.1", 3, 0, 0);
  assert_counts("0.12.2", 3, 0, 0);
}

Test(batcher, loses_its_queue_with_the_leader) {
  test_assert_breaks(
      ON("0.12.1") ONE_VOLUME STEPS RUN(
          "a") "- hold: {call: NodeUnstageVolume, effect: true}\n"
               "- stop: a\n"
               "- parallel: [release, {wait: 1ms}, failover]\n"
               "- wait: 1s\n" EXPECT(
                   "metric: claim_batches, count: 0") "allow: [leaked-attachment, stuck-claim]\n",
      "");
}
