#include "explore/search.h"

#include "explore/disturbance.h"

enum {
  /* So many sightings of a group are followed up, for the smallest finding among them. */
  ATTEMPTS_PER_GROUP = 3,
};

/* The end of the budget, up to a tenth of it, is kept for a finding that is under way by then. */
#define RESERVE (2 * SIM_SECOND)

typedef struct {
  SimGroup group;
  guint attempts;
  gboolean found;
} Lead;

typedef struct {
  const SimSearchContext *context; /* Its deadline leaves the reserve. */
  const SimSearchContext *context_for_findings;
  const SimSearchOptions *options;
  GArray *leads;
  gboolean cut_short; /* Some set of disturbances was left out. */
} Search;

/* Counts a sighting, and returns its lead if it is worth following up. */
static Lead *take_lead(Search *search, const SimGroup *group) {
  Lead *own = NULL;
  for (guint i = 0; i < search->leads->len; i++) {
    Lead *lead = &g_array_index(search->leads, Lead, i);
    if (!sim_group_covers(&lead->group, group))
      continue;
    if (lead->group.kinds == group->kinds)
      own = lead;
    else if (lead->found)
      return NULL;
  }
  if (own == NULL) {
    g_array_append_val(search->leads, ((Lead){*group}));
    own = &g_array_index(search->leads, Lead, search->leads->len - 1);
  }
  return own->attempts++ < ATTEMPTS_PER_GROUP ? own : NULL;
}

static void follow_up(Search *search, const SimDraft *draft, const SimViolation *violation) {
  SimGroup group = {violation->rule, violation->call, sim_draft_kinds(draft)};
  Lead *lead = take_lead(search, &group);
  if (lead == NULL)
    return;

  g_autoptr(SimFinding) finding = sim_finding_make(search->context_for_findings, draft, group);
  if (finding == NULL)
    return;
  lead->found = lead->found || !sim_finding_is_race(finding);
  search->options->on_finding(finding, search->options->data);
}

static void examine(Search *search, const SimDraft *draft, const SimResult *result) {
  if (result->status != SIM_STATUS_ERROR)
    search->options->progress->judged++;
  else if (sim_search_context_has_time(search->context))
    search->options->progress->errors++;
  else
    search->cut_short = TRUE;
  g_autoptr(GPtrArray) findings = sim_counted_violations(search->context, draft, result);
  for (guint i = 0; i < findings->len; i++)
    follow_up(search, draft, findings->pdata[i]);
}

static gboolean is_ours(const SimSearchOptions *options, guint index) {
  return index % options->n_shards == options->shard &&
         index / options->n_shards % options->n_workers == options->worker;
}

/* Tries every way to add exactly `more` disturbances to a draft whose run gave `result`. */
static void add_disturbances(Search *search, const SimDraft *draft, const SimResult *result,
                             guint more, gboolean is_first) {
  g_autoptr(SimCandidates) candidates = sim_candidates_new(search->context, draft, result);
  search->cut_short = search->cut_short || candidates->all->len >= SIM_CANDIDATES_LIMIT;
  for (guint i = 0; i < candidates->all->len; i++) {
    if (is_first && !is_ours(search->options, i))
      continue;
    if (!sim_search_context_has_time(search->context)) {
      search->cut_short = TRUE;
      return;
    }

    g_autoptr(SimDraft) disturbed =
        sim_disturbance_apply(sim_candidates_item(candidates, i), draft);
    g_autoptr(SimResult) outcome = sim_draft_run(disturbed, search->context);
    if (more == 1)
      examine(search, disturbed, outcome);
    else if (outcome->status != SIM_STATUS_ERROR)
      add_disturbances(search, disturbed, outcome, more - 1, FALSE);
    else if (!sim_search_context_has_time(search->context))
      search->cut_short = TRUE;
  }
}

/* Adds a random disturbance from `candidates`, and then up to `more` others. */
static void wander(Search *search, GRand *random, const SimDraft *draft,
                   const SimCandidates *candidates, guint more) {
  SimDisturbance disturbance =
      *sim_candidates_item(candidates, g_rand_int_range(random, 0, (gint)candidates->all->len));
  sim_disturbance_vary(&disturbance, random);
  g_autoptr(SimDraft) disturbed = sim_disturbance_apply(&disturbance, draft);
  disturbed->floor = 0;
  if (disturbed->seed == 0 && g_rand_boolean(random))
    disturbed->seed = g_rand_int(random) | 1;

  g_autoptr(SimResult) outcome = sim_draft_run(disturbed, search->context);
  examine(search, disturbed, outcome);
  if (more == 0 || outcome->status == SIM_STATUS_ERROR)
    return;
  g_autoptr(SimCandidates) next = sim_candidates_new(search->context, disturbed, outcome);
  wander(search, random, disturbed, next, more - 1);
}

static void search_at_random(Search *search, const SimDraft *draft, const SimResult *result) {
  const SimSearchOptions *options = search->options;
  const guint32 seeds[] = {(guint32)options->seed, (guint32)(options->seed >> 32), options->shard,
                           options->worker};
  g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
  g_autoptr(SimCandidates) candidates = sim_candidates_new(search->context, draft, result);
  guint64 before = options->progress->runs;
  while (options->progress->runs - before < options->random_runs &&
         sim_search_context_has_time(search->context))
    wander(search, random, draft, candidates, options->faults - 1);
}

void sim_search(const SimSearchContext *context, const SimResult *healthy,
                const SimSearchOptions *options) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(Lead));
  SimSearchContext searching = *context;
  searching.deadline -= CLAMP((context->deadline - g_get_monotonic_time()) / 10, 0, RESERVE);
  Search search = {&searching, context, options, leads};
  g_autoptr(SimDraft) draft = sim_draft_new(context, healthy, arena);
  g_autoptr(SimResult) result = sim_draft_run(draft, context);

  for (guint faults = 1; faults <= options->faults && !search.cut_short; faults++) {
    add_disturbances(&search, draft, result, faults, TRUE);
    if (!search.cut_short)
      options->progress->covered = faults;
  }
  if (options->faults > 0)
    search_at_random(&search, draft, result);
}
