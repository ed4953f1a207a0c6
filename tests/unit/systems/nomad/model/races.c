/* How often the seeds reach races. Each range brackets what binaries were seen to do. */
#include "steps.h"

// clang-format off

enum {
  N_SEEDS = 100,
};

/* On how many seeds exactly `broken` breaks. */
static guint count_seeds(const char *yaml, const char *broken) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = test_load(arena, yaml);
  guint count = 0;
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(scenario, NULL, seed);
    g_autofree char *found = test_broken(result);
    count += g_str_equal(found, broken);
  }
  return count;
}

Test(races, one_allocation_alone_has_none) {
  cr_expect_eq(count_seeds(ON("1.11.3") ONE_VOLUME STEPS RUN("a") "- stop: a\n", ""), N_SEEDS);
  cr_expect_eq(count_seeds(ON("1.7.7") ONE_VOLUME STEPS RUN("a") "- stop: a\n", ""), N_SEEDS);
}

Test(races, the_detach_usually_overtakes_allocations_that_stop_together) {
  guint count = count_seeds(
      ON("1.11.3") ONE_VOLUME STEPS
      RUN_WITH("a", SHARED ", count: 4")
      "- stop: a\n",
      "detach-while-mounted@2");
  cr_assert_geq(count, 75);
}

Test(races, the_retry_of_an_unmount_wins_or_loses_against_the_detach) {
  guint count = count_seeds(
      ON("1.11.3") ONE_VOLUME STEPS
      RUN("a")
      "- fail: NodeUnpublishVolume\n"
      "- stop: a\n",
      "detach-while-mounted@3");
  cr_assert(count >= 15 && count <= 60, "%u", count);
}

Test(races, a_replacement_goes_to_the_node_that_it_frees) {
  test_assert_breaks_on_seeds(
      ON("1.11.3") "plugin: {attach: false}\n" ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", SHARED)
      "- stop: a.0\n"
      EXPECT("job: a.0@2, node: n1"),
      "", 10);
}

Test(races, a_stop_delay_outlasts_requests_but_not_a_wait) {
  test_assert_breaks_on_seeds(
      ON("1.11.3") TWO_VOLUMES STEPS
      "- run: {job: a, volume: one, stop_delay: 1s}\n"
      "- stop: a\n"
      "- run: {job: b, volume: two}\n"
      "- stop: b\n"
      "- run: {job: c, volume: two}\n"
      EXPECT("job: a, state: stopping")
      "- wait: 1s\n"
      EXPECT("job: a, state: stopped"),
      "", 10);
}

Test(races, a_stop_delay_runs_out_after_the_last_partition_heals) {
  test_assert_breaks(
      ON("1.11.3") ONE_VOLUME TWO_NODES STEPS
      RUN_WITH("a", "node: n2, stop_delay: 3s")
      "- partition: {node: n2, until: cut}\n"
      "- stop: a\n",
      "");
}

/* The server has yet to hear that the plugin is gone. */
Test(races, a_job_is_placed_on_a_node_whose_client_is_still_starting) {
  test_assert_breaks(
      ON("1.11.3") "plugin: {controllers: [n1]}\n" ONE_VOLUME TWO_NODES STEPS
      "- parallel: [{restart: n2}, {run: {job: a, volume: data, node: n2}}]\n"
      EXPECT("job: a, state: failed"),
      "");
}

Test(races, a_report_that_fails_in_an_election_can_come_after_the_next_step) {
  guint count = count_seeds(
      ON("1.11.3") ONE_VOLUME STEPS
      "- hold: ControllerPublishVolume\n"
      RUN("a")
      "- failover\n"
      EXPECT("job: a, state: failed")
      "allow: [stuck-claim, leaked-attachment]\n",
      "expect@4");
  cr_assert(count >= 10 && count <= 70, "%u", count);
}
