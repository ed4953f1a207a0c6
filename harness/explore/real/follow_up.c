#include "explore/real/follow_up.h"

#include "explore/real/reduction.h"
#include "explore/write_up.h"

/* One run: of the best draft with one reduction more, or a repeat of it as it is. */
typedef struct {
  SimFollowUp *follow_up;
  guint n_accepted;      /* When it started. */
  const SimResult *base; /* Of the draft that was the best then. */
  SimReduction reduction;
  SimDraft *draft;
  SimResult *result;
} Attempt;

struct SimFollowUp {
  const SimSearchContext *context;
  SimGroup group;
  SimArena *arena;
  SimDraft *sighting;

  GArray *untried;  /* Of SimReduction. */
  GArray *invalid;  /* Those that gave no valid scenario, but may after another. */
  GArray *accepted; /* Those that make the sighting into `best`. */
  const SimDraft *best;
  GPtrArray *results; /* Of `best`, borrowed. The first shows the group. */

  GPtrArray *attempts;
  guint n_running;
  guint n_repeats; /* That were started. */
};

static void free_attempt(gpointer data) {
  Attempt *attempt = data;
  sim_draft_free(attempt->draft);
  sim_result_free(attempt->result);
  g_free(attempt);
}

SimFollowUp *sim_follow_up_new(const SimSearchContext *context, const SimDraft *draft,
                               const SimResult *result, SimGroup group) {
  SimFollowUp *follow_up = g_new(SimFollowUp, 1);
  *follow_up = (SimFollowUp){
      .context = context,
      .group = group,
      .arena = sim_arena_new(),
      .sighting = sim_draft_copy(draft),
      .untried = sim_reductions_list(draft, &group),
      .invalid = g_array_new(FALSE, FALSE, sizeof(SimReduction)),
      .accepted = g_array_new(FALSE, FALSE, sizeof(SimReduction)),
      .results = g_ptr_array_new(),
      .attempts = g_ptr_array_new_with_free_func(free_attempt),
  };
  follow_up->best = follow_up->sighting;
  g_ptr_array_add(follow_up->results, (gpointer)result);
  return follow_up;
}

void sim_follow_up_free(SimFollowUp *follow_up) {
  if (follow_up == NULL)
    return;
  g_ptr_array_unref(follow_up->attempts);
  g_ptr_array_unref(follow_up->results);
  g_array_unref(follow_up->accepted);
  g_array_unref(follow_up->invalid);
  g_array_unref(follow_up->untried);
  sim_draft_free(follow_up->sighting);
  sim_arena_free(follow_up->arena);
  g_free(follow_up);
}

SimGroup sim_follow_up_group(const SimFollowUp *follow_up) {
  return (SimGroup){follow_up->group.rule, follow_up->group.call, sim_draft_kinds(follow_up->best)};
}

guint sim_follow_up_count_running(const SimFollowUp *follow_up) {
  return follow_up->n_running;
}

static guint count_failed_steps(const SimResult *result) {
  guint count = 0;
  SIM_EACH (violation, result->violations)
    count += violation->rule == SIM_RULE_EXPECT;
  return count;
}

static gboolean still_fails(const SimFollowUp *follow_up, const Attempt *attempt) {
  return count_failed_steps(attempt->result) <= count_failed_steps(attempt->base) &&
         sim_counted_violations_find(follow_up->context, attempt->draft, attempt->result,
                                     &follow_up->group) != NULL;
}

static void accept_reduction(SimFollowUp *follow_up, const Attempt *attempt) {
  g_array_append_val(follow_up->accepted, attempt->reduction);
  follow_up->best = attempt->draft;
  g_ptr_array_set_size(follow_up->results, 0);
  g_ptr_array_add(follow_up->results, attempt->result);
  g_array_append_vals(follow_up->untried, follow_up->invalid->data, follow_up->invalid->len);
  g_array_set_size(follow_up->invalid, 0);
}

/* Reductions are tried side by side. One that works after another was accepted is tried again on
 * top of that. */
static void end_reduction(SimResult *result, gpointer data) {
  Attempt *attempt = data;
  SimFollowUp *follow_up = attempt->follow_up;
  attempt->result = result;
  follow_up->n_running--;
  if (!still_fails(follow_up, attempt))
    return;
  if (attempt->n_accepted == follow_up->accepted->len)
    accept_reduction(follow_up, attempt);
  else
    g_array_prepend_val(follow_up->untried, attempt->reduction);
}

static void end_repeat(SimResult *result, gpointer data) {
  Attempt *attempt = data;
  attempt->result = result;
  attempt->follow_up->n_running--;
  if (sim_result_has_verdict(result))
    g_ptr_array_add(attempt->follow_up->results, result);
}

static Attempt *add_attempt(SimFollowUp *follow_up) {
  Attempt *attempt = g_new(Attempt, 1);
  *attempt = (Attempt){follow_up, follow_up->accepted->len, follow_up->results->pdata[0]};
  g_ptr_array_add(follow_up->attempts, attempt);
  follow_up->n_running++;
  return attempt;
}

static gboolean is_smaller(const SimDraft *draft, const SimDraft *than,
                           const SimReduction *reduction) {
  return reduction->step == 0 || draft->steps->len < than->steps->len;
}

static gboolean start_reduction(SimFollowUp *follow_up, SimRealRuns *runs) {
  while (follow_up->untried->len > 0) {
    SimReduction reduction = g_array_index(follow_up->untried, SimReduction, 0);
    g_array_remove_index(follow_up->untried, 0);
    g_autoptr(GArray) all = g_array_copy(follow_up->accepted);
    g_array_append_val(all, reduction);
    g_autoptr(SimDraft) draft = sim_reductions_apply(follow_up->sighting, all, follow_up->arena);
    if (!is_smaller(draft, follow_up->best, &reduction) || draft->steps->len == 0)
      continue;
    if (!sim_real_runs_can_make(runs, draft)) {
      g_array_append_val(follow_up->invalid, reduction);
      continue;
    }
    Attempt *attempt = add_attempt(follow_up);
    attempt->reduction = reduction;
    attempt->draft = g_steal_pointer(&draft);
    sim_real_runs_start(runs, attempt->draft, attempt->draft->seed, end_reduction, attempt);
    return TRUE;
  }
  return FALSE;
}

gboolean sim_follow_up_start_run(SimFollowUp *follow_up, SimRealRuns *runs, gboolean hurry) {
  if (follow_up->n_repeats == 0 && !hurry && start_reduction(follow_up, runs))
    return TRUE;
  if (follow_up->n_repeats == 0 ? follow_up->n_running > 0
                                : follow_up->n_repeats + 1 == SIM_FOLLOW_UP_REPEATS)
    return FALSE;
  /* On the seed of a plain `run`, since that is what the file's known bugs are for. */
  follow_up->n_repeats++;
  sim_real_runs_start(runs, follow_up->best, 0, end_repeat, add_attempt(follow_up));
  return TRUE;
}

SimFinding *sim_follow_up_write(const SimFollowUp *follow_up) {
  gboolean finished = follow_up->n_repeats > 0 && follow_up->untried->len == 0;
  g_autoptr(GString) remark = g_string_new(NULL);
  g_string_printf(remark, "on real code, and shrunk until %s.",
                  finished ? "no step could go" : "the budget ended");
  if (follow_up->best->seed != 0)
    g_string_append_printf(remark, "\n# It first showed with --seed %" G_GUINT64_FORMAT ".",
                           follow_up->best->seed);
  return sim_write_up(follow_up->context, follow_up->best, follow_up->group, follow_up->results,
                      remark->str);
}
