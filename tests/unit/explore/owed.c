#include "explore/owed.h"

#include <criterion/criterion.h>

#include "plugin/simulated/simulated.h"
#include "support/run.h"
#include "systems/all.h"

enum {
  UNDISTURBED = 0,
  GRACE = 99, /* For the number of the grace period. */
};

#define RUN_A "run: {job: a, volume: data, node: n1}"
#define RUN_B "run: {job: b, volume: data, node: n2}"

/* A test may change it. Each has a process of its own. */
static const char *plugin = "{}";

/* Whether the system would owe a breach of `rule` by job a on n1 in step `at`. The step numbered
 * `disturbance` stands for one that a search has added. */
static gboolean is_owed(SimRule rule, guint at, const char *steps, guint disturbance) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  _Atomic guint64 runs = 0;
  SimSearchContext context = {
      .original = test_load(
          arena,
          sim_arena_printf(
              arena,
              "{versions: [1.11.3], nodes: [n1, n2], volumes: [data], plugin: %s, steps: [%s]}",
              plugin, steps)),
      .system = sim_all_systems_find("nomad"),
      .driver = &sim_simulated_driver,
      .stacks = stacks,
      .deadline = G_MAXINT64 / 2,
      .runs = &runs,
  };
  context.version = context.original->versions.items[0];
  g_autoptr(SimResult) blank = sim_result_new(SIM_STATUS_FAILED, NULL);
  g_autoptr(SimDraft) draft = sim_draft_new(&context, blank, arena);
  if (disturbance != UNDISTURBED)
    sim_draft_step(draft, disturbance - 1)->kinds = 1U << SIM_DISTURB_RESTART;
  return sim_was_owed(&context, draft, blank,
                      &(SimViolation){rule, .step = at, .node = "n1", .job = "a"});
}

static gboolean is_leak_owed(const char *steps) {
  return is_owed(SIM_RULE_LEAKED_ATTACHMENT, GRACE, steps, UNDISTURBED);
}

Test(owed, a_leak_only_where_the_node_ends_with_its_plugin) {
  cr_assert(is_leak_owed("power_off: n2"));
  cr_assert(is_leak_owed("power_off: n1, power_on: n1"));
  cr_assert_not(is_leak_owed("power_off: n1"));
  cr_assert_not(is_leak_owed("parallel: [power_off: n1, wait: 1s]"));
  cr_assert_not(is_leak_owed("plugin: {node: n1, action: stop}"));
  cr_assert(is_leak_owed("plugin: {node: n1, action: stop}, plugin: {node: n1, action: start}"));
}

static gboolean is_overlap_owed(const char *steps) {
  return is_owed(SIM_RULE_OVERLAPPING_CALLS, GRACE, steps, UNDISTURBED);
}

#define HOLD "hold: {call: NodeStageVolume}, "

Test(owed, an_overlap_unless_the_agent_restarted_past_a_parked_call) {
  cr_assert(is_overlap_owed(HOLD "restart: n2"));
  cr_assert(is_overlap_owed(HOLD "heal: {}, restart: n1"));
  cr_assert(is_overlap_owed("break: {volume: data, errno: EIO}, restart: n1"));
  cr_assert_not(is_overlap_owed(HOLD "restart: n1"));
  cr_assert_not(is_overlap_owed(HOLD "heal: {call: NodePublishVolume}, restart: n1"));
  cr_assert_not(is_overlap_owed("break: {volume: data, hang: true}, restart: n1"));
}

Test(owed, a_task_that_starts_on_a_dead_mount_but_not_one_whose_mount_a_step_spoils) {
  const char *killed = RUN_A ", plugin: {node: n1, action: replace, mounts: die}, " RUN_B;
  cr_assert(is_owed(SIM_RULE_DEAD_MOUNT, 3, killed, 2));
  cr_assert_not(is_owed(SIM_RULE_DEAD_MOUNT, GRACE, killed, 2));
  cr_assert(is_owed(SIM_RULE_WRONG_VOLUME, GRACE, killed, 2));
  cr_assert_not(
      is_owed(SIM_RULE_WRONG_VOLUME, GRACE, RUN_A ", unmount: {node: n1, path: x}", UNDISTURBED));
}

Test(owed, a_job_only_if_it_runs_to_the_end_when_undisturbed) {
  cr_assert(is_owed(SIM_RULE_JOB_NOT_RUNNING, GRACE, "power_off: n1, " RUN_A, 1));
  cr_assert_not(is_owed(SIM_RULE_JOB_NOT_RUNNING, GRACE, "restart: n1, " RUN_A ", stop: a", 1));
  cr_assert_not(is_owed(SIM_RULE_JOB_NOT_RUNNING, GRACE, "restart: n1, " RUN_B ", " RUN_A, 1));
}

Test(owed, a_leak_only_where_some_controller_is_left) {
  plugin = "{controllers: [n1, n2]}";
  cr_assert(is_leak_owed("plugin: {node: n1, part: controller, action: stop}"));
  cr_assert_not(is_leak_owed("plugin: {node: n1, part: controller, action: stop}, power_off: n2"));
  cr_assert_not(is_leak_owed("plugin: {node: n1, part: node, action: stop}"));
}

Test(owed, a_leak_only_if_a_leader_has_time_for_it) {
  cr_assert(is_leak_owed("failover: {down: 30s}"));
  cr_assert_not(is_leak_owed("failover: {down: 1m}"));
}

Test(owed, no_job_once_a_volume_is_lost) {
  cr_assert_not(is_owed(SIM_RULE_JOB_NOT_RUNNING, GRACE, "lose: data, " RUN_A, 1));
  cr_assert(is_owed(SIM_RULE_JOB_NOT_RUNNING, GRACE, "gc, " RUN_A, 1));
}
