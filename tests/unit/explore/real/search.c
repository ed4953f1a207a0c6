/* The search makes each run in a child process, whatever the engine. A model makes that quick. */
#include "explore/real/search.h"

#include <criterion/criterion.h>

#include "batch/binaries.h"
#include "explore/real/follow_up.h"
#include "explore/real/shortlist.h"
#include "plugin/simulated/simulated.h"
#include "support/run.h"
#include "systems/all.h"

#define ONE_JOB                                                                                    \
  "versions: [1.11.3]\n"                                                                           \
  "nodes: [n1, idle]\n"                                                                            \
  "volumes: [data, unused]\n"                                                                      \
  "steps:\n"                                                                                       \
  "- run: {job: a, volume: data}\n"                                                                \
  "- expect: {job: a, sees: data}\n"                                                               \
  "- write: {job: a, file: f, data: x}\n"                                                          \
  "- stop: a\n"

static SimTask task_for(SimArena *arena, const char *yaml) {
  const SimScenario *scenario = test_load(arena, yaml);
  SimTask task = sim_task_for_model(arena, sim_all_systems_find(scenario->dialect->name), scenario,
                                    scenario->versions.items);
  task.driver = &sim_simulated_driver;
  return task;
}

static SimExploreOptions usual_options(void) {
  return (SimExploreOptions){sim_all_dialects(),  .faults = 1,   .budget = SIM_HOUR, .jobs = 3,
                             .timeout = SIM_HOUR, .n_shards = 1, .folder = "."};
}

Test(real_search, shrinks_and_repeats_what_it_finds) {
  g_autoptr(SimArena) arena = sim_arena_new();
  SimTask task = task_for(arena, ONE_JOB);
  SimExploreOptions options = usual_options();
  g_autoptr(SimExploration) found = sim_explore_real(&task, &options, NULL);
  cr_assert(found->covered == 1 && found->errors == 0 && found->tried == found->planned);

  guint n_busy = 0;
  for (guint i = 0; i < found->findings->len; i++) {
    const SimFinding *finding = found->findings->pdata[i];
    cr_expect_eq(finding->n_runs, SIM_FOLLOW_UP_REPEATS, "%s", finding->text);
    cr_expect_null(strstr(finding->text, "unused"), "%s", finding->text);
    g_autoptr(SimResult) result = test_run(finding->text);
    cr_expect(result->status == SIM_STATUS_REPRODUCED || sim_finding_is_race(finding), "%s",
              finding->text);
    if (finding->group.kinds != 1U << SIM_DISTURB_BUSY_MOUNT)
      continue;
    n_busy++;
    cr_expect_eq(finding->group.rule, SIM_RULE_DETACH_WHILE_MOUNTED);
    cr_expect_eq(finding->n_steps, 3, "%s", finding->text);
    cr_expect_null(strstr(finding->text, "idle"), "%s", finding->text);
  }
  cr_assert_eq(n_busy, 1);
}

Test(real_search, refuses_a_scenario_that_is_not_healthy) {
  g_autoptr(SimArena) arena = sim_arena_new();
  SimTask task = task_for(arena, ONE_JOB "- expect: {job: a, state: running}\n");
  SimExploreOptions options = usual_options();
  g_autoptr(GError) error = NULL;
  cr_assert_null(sim_explore_real(&task, &options, &error));
  cr_assert_str_eq(error->message, "it is not healthy to begin with: step 5 breaks expect");
}

Test(shortlist, starts_with_a_restart_amid_teardown_and_leaves_out_what_cannot_matter) {
  g_autoptr(SimArena) arena = sim_arena_new();
  SimTask task = task_for(arena, ONE_JOB);
  SimExploreOptions options = usual_options();
  SimSearchContext context = sim_explore_context(&task, &options, NULL);
  context.folders = (char *[]){(char *)"staging", NULL};
  g_autoptr(SimResult) result = test_run(ONE_JOB);
  g_autoptr(SimDraft) draft = sim_draft_new(&context, result, arena);
  sim_draft_renumber_events(draft, result);
  g_autoptr(SimCandidates) list = sim_shortlist_new(&context, draft, result);

  g_autoptr(SimDraft) first = sim_disturbance_apply(sim_candidates_item(list, 0), draft);
  const SimVerb verbs[] = {SIM_VERB_RUN,  SIM_VERB_WRITE,   SIM_VERB_FAIL,
                           SIM_VERB_STOP, SIM_VERB_RESTART, SIM_VERB_HEAL};
  cr_assert_eq(first->steps->len, G_N_ELEMENTS(verbs));
  for (guint i = 0; i < G_N_ELEMENTS(verbs); i++)
    cr_expect_eq(sim_draft_step(first, i)->step.verb, verbs[i], "step %u", i + 1);

  for (guint i = 0; i < list->all->len; i++) {
    const SimSelector *select = &sim_candidates_item(list, i)->step.select;
    cr_expect(select->node == NULL || select->node->index == 0, "the idle node is disturbed");
    cr_expect(select->volume == NULL || select->volume->index == 0, "the unused volume is");
  }
}
