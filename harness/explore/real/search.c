#include "explore/real/search.h"

#include "base/error.h"
#include "explore/real/follow_up.h"
#include "explore/real/shortlist.h"
#include "explore/write_up.h"

typedef struct Search Search;

/* One run of the search. Later drafts borrow from it, so it lives to the end. */
typedef struct {
  Search *search;
  guint depth; /* How many disturbances it has. */
  SimDraft *draft;
  SimResult *result;
  SimCandidates *candidates; /* For one more; NULL until its turn comes. */
} Trial;

struct Search {
  const SimExploreOptions *options;
  SimSearchContext context;
  SimExploration *exploration;
  SimRealRuns *runs;
  gint64 began;
  SimDuration longest_run;

  GPtrArray *trials;
  GQueue to_extend; /* Trials that broke nothing, and may get another disturbance. */
  GQueue planned;   /* Trials of the depth under way that have not started. */
  guint n_running;  /* Of those that have. */
  GPtrArray *follow_ups;
};

static void free_trial(gpointer data) {
  Trial *trial = data;
  sim_candidates_free(trial->candidates);
  sim_result_free(trial->result);
  sim_draft_free(trial->draft);
  g_free(trial);
}

static Trial *add_trial(Search *search, SimDraft *draft, guint depth) {
  Trial *trial = g_new(Trial, 1);
  *trial = (Trial){search, depth, draft};
  g_ptr_array_add(search->trials, trial);
  return trial;
}

/* Whether a follow-up other than `except` has the same failure, from the same kinds or fewer. */
static gboolean is_covered(const Search *search, SimGroup group, guint except) {
  for (guint i = 0; i < search->follow_ups->len; i++) {
    SimGroup other = sim_follow_up_group(search->follow_ups->pdata[i]);
    if (sim_group_covers(&other, &group) && (other.kinds != group.kinds || i < except))
      return TRUE;
  }
  return FALSE;
}

static void end_trial(SimResult *result, gpointer data) {
  Trial *trial = data;
  Search *search = trial->search;
  trial->result = result;
  search->n_running--;
  search->exploration->tried++;
  search->exploration->judged += sim_result_has_verdict(result);
  if (result->status == SIM_STATUS_ERROR) {
    search->exploration->errors++;
    g_ptr_array_add(search->exploration->findings,
                    sim_write_up_error(&search->context, trial->draft, result));
  }
  if (!sim_result_has_verdict(result))
    return;
  search->longest_run = MAX(search->longest_run, result->simulated);

  g_autoptr(GPtrArray) counted = sim_counted_violations(&search->context, trial->draft, result);
  for (guint i = 0; i < counted->len; i++) {
    const SimViolation *violation = counted->pdata[i];
    SimGroup group = {violation->rule, violation->call, sim_draft_kinds(trial->draft)};
    if (!is_covered(search, group, G_MAXUINT))
      g_ptr_array_add(search->follow_ups,
                      sim_follow_up_new(&search->context, trial->draft, result, group));
  }
  if (counted->len == 0)
    g_queue_push_tail(&search->to_extend, trial);
}

static void plan_extensions(Search *search, Trial *trial) {
  const SimExploreOptions *options = search->options;
  trial->candidates = sim_shortlist_new(&search->context, trial->draft, trial->result);
  for (guint i = 0; i < trial->candidates->all->len; i++) {
    if (trial->depth == 0 && i % options->n_shards != options->shard)
      continue;
    g_autoptr(SimDraft) draft =
        sim_disturbance_apply(sim_candidates_item(trial->candidates, i), trial->draft);
    if (!sim_real_runs_can_make(search->runs, draft))
      continue;
    g_queue_push_tail(&search->planned,
                      add_trial(search, g_steal_pointer(&draft), trial->depth + 1));
    search->exploration->planned++;
  }
}

/* A depth is covered once all its trials have ended, and only then does the next begin. */
static gboolean start_trial(Search *search) {
  SimExploration *exploration = search->exploration;
  while (search->planned.length == 0 && exploration->covered < search->options->faults) {
    const Trial *next = g_queue_peek_head(&search->to_extend);
    if (next != NULL && next->depth == exploration->covered)
      plan_extensions(search, g_queue_pop_head(&search->to_extend));
    else if (search->n_running == 0)
      exploration->covered++;
    else
      return FALSE;
  }
  Trial *trial = g_queue_pop_head(&search->planned);
  if (trial == NULL)
    return FALSE;
  search->n_running++;
  sim_real_runs_start(search->runs, trial->draft, trial->draft->seed, end_trial, trial);
  return TRUE;
}

/* The first follow-up of each rule and call goes before all others. */
static gboolean start_follow_up(Search *search, gboolean hurry) {
  for (gboolean firsts = TRUE; firsts >= FALSE; firsts--)
    for (guint i = 0; i < search->follow_ups->len; i++) {
      SimGroup group = sim_follow_up_group(search->follow_ups->pdata[i]);
      gboolean is_first = TRUE;
      for (guint k = 0; k < i; k++) {
        SimGroup earlier = sim_follow_up_group(search->follow_ups->pdata[k]);
        is_first = is_first && (earlier.rule != group.rule || earlier.call != group.call);
      }
      if (is_first == firsts && !is_covered(search, group, i) &&
          sim_follow_up_start_run(search->follow_ups->pdata[i], search->runs, hurry))
        return TRUE;
    }
  return FALSE;
}

/* Trials and follow-ups share the clusters evenly. In the last third of the budget follow-ups come
 * first, and with time for only two more runs they go straight to their repeats. */
static gboolean start_run(Search *search) {
  SimDuration left = search->context.deadline - g_get_monotonic_time();
  gboolean hurry = left < 2 * search->longest_run;
  gboolean follow_up_first = left < search->options->budget / 3 ||
                             2 * search->n_running > sim_real_runs_count(search->runs);
  return (follow_up_first && start_follow_up(search, hurry)) || start_trial(search) ||
         start_follow_up(search, hurry);
}

/* Returns FALSE once the search has to end. */
static gboolean wait_for_runs(Search *search) {
  SimExploration *exploration = search->exploration;
  exploration->signal = sim_real_runs_wait(search->runs);
  exploration->runs = *search->context.runs;
  exploration->elapsed = g_get_monotonic_time() - search->began;
  exploration->sighted = 0;
  for (guint i = 0; i < search->follow_ups->len; i++)
    exploration->sighted +=
        !is_covered(search, sim_follow_up_group(search->follow_ups->pdata[i]), i);
  if (search->options->on_progress != NULL)
    search->options->on_progress(exploration, search->options->data);
  return exploration->signal == 0 && sim_search_context_has_time(&search->context);
}

static void search_around(Search *search, Trial *clean) {
  search->longest_run = clean->result->simulated;
  g_queue_push_tail(&search->to_extend, clean);
  do {
    while (sim_real_runs_count(search->runs) < search->options->jobs && start_run(search))
      continue;
  } while (sim_real_runs_count(search->runs) > 0 && wait_for_runs(search));

  for (guint i = 0; i < search->follow_ups->len; i++)
    g_ptr_array_add(search->exploration->findings,
                    sim_follow_up_write(search->follow_ups->pdata[i]));
  sim_findings_keep_best(search->exploration->findings);
}

static void end_clean_run(SimResult *result, gpointer data) {
  ((Trial *)data)->result = result;
}

/* The top directories under which anything was mounted. */
static GStrv find_folders(const SimResult *result) {
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  SIM_EACH (event, result->events) {
    if ((*event)->kind != SIM_EVENT_MOUNT)
      continue;
    g_autofree char *folder = g_strndup((*event)->path, strcspn((*event)->path, "/"));
    if (!g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, NULL))
      g_ptr_array_add(folders, g_steal_pointer(&folder));
  }
  g_ptr_array_add(folders, NULL);
  return g_strdupv((GStrv)folders->pdata);
}

static gboolean explore(Search *search, SimArena *arena, GError **error) {
  Trial *clean = add_trial(search, NULL, 0);
  sim_real_runs_start_original(search->runs, end_clean_run, clean);
  while (clean->result == NULL && wait_for_runs(search))
    continue;
  if (search->exploration->signal != 0)
    return TRUE;
  if (!sim_search_context_check_health(&search->context, clean->result, error))
    return FALSE;

  g_assert(clean->result != NULL);
  clean->draft = sim_draft_new(&search->context, clean->result, arena);
  sim_draft_renumber_events(clean->draft, clean->result);
  if (!sim_real_runs_can_make(search->runs, clean->draft))
    return sim_fail(error, SIM_ERROR_INVALID, "it cannot be run without its expectations");
  search->context.clean = clean->result;
  search->context.folders = find_folders(clean->result);
  search_around(search, clean);
  return TRUE;
}

SimExploration *sim_explore_real(const SimTask *task, const SimExploreOptions *options,
                                 GError **error) {
  _Atomic guint64 n_runs = 0;
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimExploration) exploration = sim_exploration_new();
  g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(free_trial);
  g_autoptr(GPtrArray) follow_ups =
      g_ptr_array_new_with_free_func((GDestroyNotify)sim_follow_up_free);
  Search search = {options,          sim_explore_context(task, options, &n_runs),
                   exploration,      .began = g_get_monotonic_time(),
                   .trials = trials, .follow_ups = follow_ups};
  g_autoptr(SimRealRuns) runs = search.runs =
      sim_real_runs_new(&search.context, task, options->timeout, error);

  gboolean explored = runs != NULL && explore(&search, arena, error);
  g_queue_clear(&search.to_extend);
  g_queue_clear(&search.planned);
  g_strfreev(search.context.folders);
  return explored ? g_steal_pointer(&exploration) : NULL;
}
