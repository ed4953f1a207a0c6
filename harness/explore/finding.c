#include "explore/finding.h"

#include "explore/disturbance.h"
#include "explore/reproduce.h"
#include "explore/shrink.h"
#include "explore/write_up.h"
#include "runner/schedules.h"

/* Looks for one more `hold` with which the draft fails on every schedule. */
static SimDraft *force_order(const SimSearchContext *context, const SimDraft *draft,
                             const SimCandidates *candidates, const SimGroup *group) {
  for (guint i = 0; i < candidates->all->len && sim_search_context_has_time(context); i++) {
    if (sim_candidates_item(candidates, i)->kind != SIM_DISTURB_HELD_CALL)
      continue;
    g_autoptr(SimDraft) held = sim_disturbance_apply(sim_candidates_item(candidates, i), draft);
    held->seed = 0;
    if (sim_reproduce(context, held, group))
      return g_steal_pointer(&held);
  }
  return NULL;
}

/* Returns a new draft that reproduces the finding: on every schedule if that can be had. */
static SimDraft *make_reliable(const SimSearchContext *context, const SimDraft *draft,
                               const SimCandidates *candidates, const SimGroup *group) {
  g_autoptr(SimDraft) unseeded = sim_draft_copy(draft);
  unseeded->seed = 0;
  if (sim_reproduce(context, unseeded, group))
    return g_steal_pointer(&unseeded);
  SimDraft *forced = force_order(context, draft, candidates, group);
  if (forced != NULL)
    return forced;

  for (guint64 seed = MAX(draft->seed, 1); seed < draft->seed + SIM_REPRODUCE_SEEDS; seed++) {
    g_autoptr(SimDraft) seeded = sim_draft_copy(draft);
    seeded->seed = seed;
    if (sim_reproduce(context, seeded, group))
      return g_steal_pointer(&seeded);
  }
  return NULL;
}

static gboolean shows(const SimSearchContext *context, const SimDraft *draft, const SimGroup *group,
                      const GPtrArray *results) {
  for (guint i = 0; i < results->len; i++)
    if (sim_counted_violations_find(context, draft, results->pdata[i], group) != NULL)
      return TRUE;
  return FALSE;
}

static void keep_result(SimResult *result, gpointer results) {
  if (sim_result_has_verdict(result))
    g_ptr_array_add(results, result);
  else
    sim_result_free(result);
}

/* The file has to hold on every schedule that a default run of it will try. */
static SimFinding *write_up(const SimSearchContext *context, const SimDraft *draft, SimGroup group,
                            gboolean finished) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)sim_result_free);
  const SimScenario *scenario = sim_draft_reload(draft, context, arena);
  if (scenario == NULL)
    return NULL;
  SimRunOptions options = sim_search_context_options(context, scenario, 0);
  sim_schedules_run_each(&options, keep_result, results);
  *context->runs += results->len;

  g_autoptr(GString) remark = g_string_new(NULL);
  g_string_printf(remark, "and shrunk until %s.", finished ? "no step can go" : "the budget ended");
  gboolean is_rare = !shows(context, draft, &group, results);
  if (is_rare) {
    keep_result(sim_search_context_run(context, scenario, draft->seed), results);
    g_string_append_printf(
        remark, "\n# It is a rare race: run it with --seed %" G_GUINT64_FORMAT ".", draft->seed);
  }
  SimFinding *finding = sim_write_up(context, draft, group, results, remark->str);
  if (finding != NULL && is_rare)
    finding->seed = draft->seed;
  return finding;
}

SimFinding *sim_finding_make(const SimSearchContext *context, const SimDraft *draft,
                             SimGroup group) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimDraft) anywhere = sim_draft_copy(draft);
  anywhere->floor = 0;
  g_autoptr(SimResult) sighting = sim_draft_run(draft, context);
  g_autoptr(SimCandidates) candidates = sim_candidates_new(context, anywhere, sighting);

  g_autoptr(SimDraft) reliable = make_reliable(context, draft, candidates, &group);
  g_autoptr(SimDraft) smallest =
      reliable != NULL ? sim_shrink(context, reliable, &group, arena) : NULL;
  return smallest != NULL ? write_up(context, smallest, group, sim_search_context_has_time(context))
                          : NULL;
}

void sim_finding_free(SimFinding *finding) {
  if (finding == NULL)
    return;
  g_free(finding->error);
  g_free(finding->text);
  g_free(finding);
}

/* By group, and within one the better first. */
static int compare(const SimFinding *a, const SimFinding *b) {
  const guint64 keys[][2] = {
      {a->group.rule, b->group.rule},   {a->group.call, b->group.call},
      {a->group.kinds, b->group.kinds}, {sim_finding_is_race(a), sim_finding_is_race(b)},
      {a->n_steps, b->n_steps},         {strlen(a->text), strlen(b->text)},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return strcmp(a->text, b->text);
}

static int compare_entries(gconstpointer a, gconstpointer b) {
  return compare(*(SimFinding *const *)a, *(SimFinding *const *)b);
}

/* A race does not stand in for a certainty. */
static gboolean covers(const SimFinding *a, const SimFinding *b) {
  return sim_group_covers(&a->group, &b->group) &&
         (!sim_finding_is_race(a) || sim_finding_is_race(b));
}

/* In order, whatever covers a finding comes before it. */
void sim_findings_keep_best(GPtrArray *findings) {
  g_ptr_array_sort(findings, compare_entries);
  for (guint i = findings->len; i-- > 0;)
    for (guint j = 0; j < i; j++)
      if (covers(findings->pdata[j], findings->pdata[i])) {
        g_ptr_array_remove_index(findings, i);
        break;
      }
}
