#include "explore/search.h"

#include <criterion/criterion.h>

#include "plugin/simulated/simulated.h"
#include "support/run.h"
#include "systems/all.h"

#define SHARED_VOLUME                                                                              \
  "grace: 3s\n"                                                                                    \
  "volumes: [{id: data}]\n"                                                                        \
  "steps:\n"                                                                                       \
  "- run: {job: a, volume: data, access_mode: multi-node-multi-writer}\n"                          \
  "- run: {job: b, volume: data, access_mode: multi-node-multi-writer}\n"                          \
  "- expect: {call: NodeStageVolume, count: 1}\n"                                                  \
  "- stop: {job: a}\n"                                                                             \
  "- stop: {job: b}\n"

#define ONE_JOB                                                                                    \
  "grace: 3s\n"                                                                                    \
  "volumes: [{id: data}]\n"                                                                        \
  "steps:\n"                                                                                       \
  "- run: {job: a, volume: data}\n"                                                                \
  "- write: {job: a, file: f, data: x}\n"                                                          \
  "- expect: {job: a, file: f, data: x}\n"                                                         \
  "- stop: {job: a}\n"

static void keep(const SimFinding *finding, gpointer findings) {
  SimFinding *copy = g_memdup2(finding, sizeof *finding);
  copy->text = g_strdup(finding->text);
  g_ptr_array_add(findings, copy);
}

/* Searches the first shard systematically, and returns every finding that forces its order. */
static GPtrArray *search_shard(const char *yaml, const char *version, guint faults,
                               guint n_shards) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  SimProgress progress = {0};
  SimSearchContext context = {
      .original = test_load(arena, yaml),
      .dialects = sim_all_dialects(),
      .driver = &sim_simulated_driver,
      .folder = ".",
      .stacks = stacks,
      .folders = (char *[]){(char *)"staging", NULL},
      .deadline = G_MAXINT64 / 2,
      .runs = &progress.runs,
  };
  context.system = sim_all_systems_find(context.original->dialect->name);
  cr_assert(sim_version_parse(version, &context.version, NULL));
  g_autoptr(SimResult) healthy = sim_search_context_run(&context, context.original, 0);
  cr_assert_eq(healthy->status, SIM_STATUS_PASSED);

  GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)sim_finding_free);
  SimSearchOptions options = {.faults = faults,
                              .n_shards = n_shards,
                              .n_workers = 1,
                              .progress = &progress,
                              .on_finding = keep,
                              .data = findings};
  sim_search(&context, healthy, &options);
  cr_assert(progress.covered == faults && progress.errors == 0);
  for (guint i = findings->len; i-- > 0;)
    if (sim_finding_is_race(findings->pdata[i]))
      g_ptr_array_remove_index(findings, i);
  return findings;
}

static GPtrArray *search(const char *yaml, const char *version, guint faults) {
  return search_shard(yaml, version, faults, 1);
}

static gboolean breaks(const SimResult *result, const SimGroup *group) {
  SIM_EACH (violation, result->violations)
    if (violation->rule == group->rule && violation->call == group->call)
      return TRUE;
  return FALSE;
}

/* Whether some finding of `rule` reproduces as it is, and breaks nothing with the switch on. */
static gboolean is_mended_by(const GPtrArray *findings, SimRule rule, const char *name) {
  for (guint i = 0; i < findings->len; i++) {
    const SimFinding *finding = findings->pdata[i];
    if (finding->group.rule != rule)
      continue;
    g_autofree char *switched = g_strdup_printf("%sswitches: {%s: true}\n", finding->text, name);
    g_autoptr(SimResult) before = test_run(finding->text);
    g_autoptr(SimResult) after = test_run(switched);
    if (before->status == SIM_STATUS_REPRODUCED && after->status == SIM_STATUS_FIXED)
      return TRUE;
  }
  return FALSE;
}

Test(search, rediscovers_what_track_first_fixed) {
  g_autoptr(GPtrArray) findings = search(SHARED_VOLUME, "1.7.7", 1);
  cr_assert(is_mended_by(findings, SIM_RULE_WRONG_VOLUME, "track_first"));
}

Test(search, rediscovers_what_node_serial_fixed) {
  g_autoptr(GPtrArray) findings = search(SHARED_VOLUME, "1.9.7", 1);
  cr_assert(is_mended_by(findings, SIM_RULE_OVERLAPPING_CALLS, "node_serial"));
}

Test(search, rediscovers_what_client_terminal_fixed_only_with_two_disturbances) {
  g_autoptr(GPtrArray) with_one = search(ONE_JOB, "1.9.7", 1);
  cr_assert_not(is_mended_by(with_one, SIM_RULE_UNPUBLISH_WHILE_RUNNING, "client_terminal"));
  /* Only the pairs that start with the first disturbance of all, which is a slow stop. */
  g_autoptr(GPtrArray) with_two = search_shard(ONE_JOB, "1.9.7", 2, G_MAXINT);
  cr_assert(is_mended_by(with_two, SIM_RULE_UNPUBLISH_WHILE_RUNNING, "client_terminal"));
}

Test(search, a_fault_that_only_fails_the_originals_steps_is_no_finding) {
  g_autoptr(GPtrArray) findings = search(ONE_JOB, "1.11.3", 1);
  cr_assert_gt(findings->len, 0);
  for (guint i = 0; i < findings->len; i++) {
    const SimFinding *finding = findings->pdata[i];
    cr_assert_neq(finding->group.rule, SIM_RULE_EXPECT);
    cr_assert_null(strstr(finding->text, "expect"), "%s", finding->text);
  }
}

static gboolean is_needed(const SimScenario *scenario, guint index, const SimGroup *group) {
  SimScenario shorter = *scenario;
  g_autofree SimStep *steps = g_memdup2(scenario->steps.items, scenario->steps.len * sizeof *steps);
  shorter.steps = (SimSteps){steps, scenario->steps.len - 1};
  memmove(&steps[index], &steps[index + 1], (shorter.steps.len - index) * sizeof *steps);
  for (guint64 seed = 0; seed < 24; seed++) {
    g_autoptr(SimResult) result = test_run_scenario(&shorter, NULL, seed);
    if (!breaks(result, group))
      return TRUE;
  }
  return FALSE;
}

Test(search, findings_reproduce_on_other_seeds_and_have_no_step_to_spare) {
  g_autoptr(GPtrArray) findings = search(SHARED_VOLUME, "1.11.3", 1);
  cr_assert_geq(findings->len, 5);
  for (guint i = 0; i < findings->len; i++) {
    const SimFinding *finding = findings->pdata[i];
    g_autoptr(SimArena) arena = sim_arena_new();
    const SimScenario *scenario = test_load(arena, finding->text);
    g_autoptr(SimResult) result = test_run_scenario(scenario, NULL, 1000 + i);
    cr_assert_eq(result->status, SIM_STATUS_REPRODUCED, "%s", finding->text);

    /* Without its power_on, what leaks would be the outage's doing. */
    for (guint step = 0; step < scenario->steps.len; step++)
      cr_assert(scenario->steps.items[step].verb == SIM_VERB_POWER_ON ||
                    is_needed(scenario, step, &finding->group),
                "step %u of %s", step + 1, finding->text);
  }
}

Test(search, findings_keep_nothing_of_a_parallel_or_a_cluster_that_they_do_not_need) {
  g_autoptr(GPtrArray) findings = search("nodes: [n1, n2]\n"
                                         "volumes: [d, e]\n"
                                         "steps:\n"
                                         "- parallel:\n"
                                         "  - run: {job: a, volume: d, node: n1}\n"
                                         "  - run: {job: b, volume: e, node: n2}\n"
                                         "  - expect: {volume: d, exists: true}\n"
                                         "- parallel: [stop: a, stop: b]\n",
                                         "1.11.3", 1);
  guint checked = 0;
  for (guint i = 0; i < findings->len; i++) {
    const SimFinding *finding = findings->pdata[i];
    cr_assert_null(strstr(finding->text, "expect"), "%s", finding->text);
    /* After a partition, it takes a write to another volume to wake the server. */
    if (finding->group.rule != SIM_RULE_DETACH_WHILE_MOUNTED ||
        finding->group.kinds == 1U << SIM_DISTURB_PARTITION)
      continue;
    g_autoptr(SimArena) arena = sim_arena_new();
    const SimDeclarations *declarations = &test_load(arena, finding->text)->declarations;
    cr_assert(declarations->nodes.len == 1 && declarations->volumes.len == 1 &&
                  declarations->jobs.len == 1,
              "%s", finding->text);
    cr_assert_null(strstr(finding->text, "parallel"), "%s", finding->text);
    checked++;
  }
  cr_assert_gt(checked, 0);
}
