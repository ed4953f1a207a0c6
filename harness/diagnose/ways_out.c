#include "diagnose/ways_out.h"

#include "base/queue.h"
#include "scenario/impact.h"

typedef struct {
  SimArena *arena;
  const SimModelState *state;
  const SimAttempts *attempts;
  gboolean allows_harm; /* So long as it is no threat to data. */
} Search;

static const SimAction drain = {"drain the node, with -ignore-system",
                                "  - drain: {ignore_system: true}\n  - wait: 10s\n"};
static const SimAction reboot = {"reboot the node", "  - reboot\n  - wait: 10s\n"};

static SimAction *keep(const Search *search, SimAction action) {
  return sim_arena_copy(search->arena, &action, sizeof action);
}

/* All of a job's allocations stop with it. */
static SimAction *stop_action(const Search *search, const char *title) {
  g_autoptr(GString) step = g_string_new(NULL);
  guint count = 0;
  SIM_EACH_LINK (SimStateJob, job, search->state->jobs)
    if (g_str_equal(job->title, title)) {
      g_autofree char *name = sim_state_quote(job->name);
      g_string_append_printf(step, count++ > 0 ? "}, {stop: %s" : "stop: %s", name);
    }
  const char *text = count > 1
                         ? sim_arena_printf(search->arena, "  - parallel: [{%s}]\n", step->str)
                         : sim_arena_printf(search->arena, "  - %s\n", step->str);
  return keep(search, (SimAction){sim_arena_printf(search->arena, "stop %s", title), text,
                                  .job_title = title});
}

static SimAction *run_action(const Search *search, const char *title) {
  g_autoptr(GString) steps = g_string_new(NULL);
  g_autoptr(GString) checks = g_string_new(NULL);
  SIM_EACH_LINK (SimStateJob, job, search->state->jobs)
    if (g_str_equal(job->title, title)) {
      g_autofree char *run = sim_state_job_format_run(job);
      g_autofree char *check = sim_state_job_format_checks(job);
      g_string_append(steps, run);
      g_string_append(checks, check);
    }
  return keep(search, (SimAction){sim_arena_printf(search->arena, "run %s again", title),
                                  sim_arena_strdup(search->arena, steps->str),
                                  sim_arena_strdup(search->arena, checks->str)});
}

static SimAction *unmount_action(const Search *search, const SimStateMount *mount) {
  g_autofree char *path = sim_state_quote(mount->path);
  return keep(search,
              (SimAction){sim_arena_printf(search->arena, "unmount %s", mount->seen->row->path),
                          sim_arena_printf(search->arena, "  - unmount: {path: %s}\n", path),
                          .unmounts = TRUE});
}

static SimAction *upgrade_action(const Search *search, const SimVersion *release) {
  return keep(search,
              (SimAction){sim_arena_printf(search->arena, "upgrade the node to %s", release->text),
                          sim_arena_printf(search->arena, "  - upgrade: {to: %s}\n", release->text),
                          .release = sim_arena_copy(search->arena, release, sizeof *release)});
}

/* The least disruptive first: mounts that nobody uses, then the jobs that have the wrong ones. */
static GPtrArray *list_candidates(const Search *search) {
  GPtrArray *actions = g_ptr_array_new();
  for (const GList *link = search->state->mounts.tail; link != NULL; link = link->prev) {
    const SimStateMount *mount = link->data;
    if (mount->unused && mount->seen->at_fault)
      g_ptr_array_add(actions, unmount_action(search, mount));
  }
  g_autoptr(GHashTable) titles = g_hash_table_new(g_str_hash, g_str_equal);
  for (int at_fault = TRUE; at_fault >= FALSE; at_fault--)
    SIM_EACH_LINK (SimStateJob, job, search->state->jobs)
      if (job->at_fault == at_fault && g_hash_table_add(titles, (gpointer)job->title))
        g_ptr_array_add(actions, stop_action(search, job->title));
  return actions;
}

static void try_alone(const Search *search, const SimAction *action, GQueue *ways) {
  g_autoptr(GPtrArray) actions = g_ptr_array_new();
  g_ptr_array_add(actions, (gpointer)action);
  SimWay way = {action->title, sim_attempt(search->attempts, actions, FALSE, SIM_ALL_SCHEDULES)};
  if (way.outcome.harm == NULL)
    way.after_restart = sim_attempt(search->attempts, actions, TRUE, SIM_ALL_SCHEDULES);
  sim_queue_append(search->arena, ways, sim_arena_copy(search->arena, &way, sizeof way));
}

static gboolean is_acceptable(const Search *search, const SimOutcome *outcome) {
  return outcome->harm == NULL || (search->allows_harm && outcome->rule != SIM_RULE_EXPECT &&
                                   sim_rule_impact(outcome->rule) != SIM_IMPACT_DATA);
}

/* Moves to `plan` the first of `candidates` that does no harm after it. */
static gboolean extend(const Search *search, GPtrArray *plan, GPtrArray *candidates,
                       guint *out_left) {
  for (guint i = 0; i < candidates->len; i++) {
    g_ptr_array_add(plan, candidates->pdata[i]);
    SimOutcome outcome = sim_attempt(search->attempts, plan, FALSE, SIM_FEW_SCHEDULES);
    if (is_acceptable(search, &outcome)) {
      g_ptr_array_remove_index(candidates, i);
      *out_left = outcome.n_left;
      return TRUE;
    }
    g_ptr_array_set_size(plan, (int)plan->len - 1);
  }
  return FALSE;
}

static void drop_needless(const Search *search, GPtrArray *plan) {
  for (guint i = plan->len; i-- > 0 && plan->len > 1;) {
    gpointer action = g_ptr_array_remove_index(plan, i);
    SimOutcome outcome = sim_attempt(search->attempts, plan, FALSE, SIM_FEW_SCHEDULES);
    if (!is_acceptable(search, &outcome) || outcome.n_left > 0)
      g_ptr_array_insert(plan, (int)i, action);
  }
}

/* Adds to the plan a run of each job that it stops, after the least upgrade that makes that safe.
 * If none does, returns the harm and leaves the plan as it is. */
static SimOutcome add_reruns(const Search *search, GPtrArray *plan, const GArray *upgrades) {
  guint n_stops = plan->len;
  SimOutcome first = {0};
  for (guint tried = 0; tried <= upgrades->len; tried++) {
    if (tried > 0)
      g_ptr_array_add(plan,
                      upgrade_action(search, &g_array_index(upgrades, SimVersion, tried - 1)));
    for (guint i = 0; i < n_stops; i++)
      if (((const SimAction *)plan->pdata[i])->job_title != NULL)
        g_ptr_array_add(plan, run_action(search, ((const SimAction *)plan->pdata[i])->job_title));
    SimOutcome outcome = sim_attempt(search->attempts, plan, FALSE, SIM_FEW_SCHEDULES);
    if (is_acceptable(search, &outcome) && outcome.n_left == 0)
      return (SimOutcome){0};
    first = tried == 0 ? outcome : first;
    g_ptr_array_set_size(plan, (int)n_stops);
  }
  return first;
}

/* Leaves `plan` empty if there is none. */
static void find_plan(const Search *search, const GArray *upgrades, GPtrArray *plan,
                      SimWaysOut *found) {
  g_autoptr(GPtrArray) candidates = list_candidates(search);
  g_ptr_array_add(candidates, (gpointer)&reboot);
  guint n_left = found->n_at_fault;
  while (n_left > 0 && extend(search, plan, candidates, &n_left))
    continue;
  if (n_left == 0 && plan->len > 0) {
    drop_needless(search, plan);
    SimOutcome rerun = add_reruns(search, plan, upgrades);
    SimOutcome outcome = sim_attempt(search->attempts, plan, FALSE, SIM_ALL_SCHEDULES);
    if (is_acceptable(search, &outcome) && outcome.n_left == 0) {
      found->rerun = rerun;
      found->plan_outcome = outcome;
      if (outcome.harm == NULL)
        found->plan_after_restart = sim_attempt(search->attempts, plan, TRUE, SIM_ALL_SCHEDULES);
      return;
    }
  }
  g_ptr_array_set_size(plan, 0);
}

SimWaysOut *sim_ways_out_find(SimArena *arena, const SimModelRunner *runner,
                              const SimModelState *state, const GArray *upgrades,
                              const char *fixture, GError **error) {
  g_autoptr(SimAttempts) attempts = sim_attempts_new(arena, runner, state, error);
  if (attempts == NULL)
    return NULL;
  Search search = {arena, state, attempts};
  SimWaysOut *found = sim_arena_array(arena, SimWaysOut, 1);
  found->state = state;
  SIM_EACH_LINK (SimStateMount, mount, state->mounts)
    found->n_at_fault += mount->seen->at_fault ? 1 : 0;

  g_autoptr(GPtrArray) candidates = list_candidates(&search);
  if (found->n_at_fault > 0) {
    for (guint i = 0; i < candidates->len; i++)
      try_alone(&search, candidates->pdata[i], &found->ways);
    try_alone(&search, &drain, &found->ways);
    try_alone(&search, &reboot, &found->ways);
  }
  g_autoptr(GPtrArray) plan = g_ptr_array_new();
  find_plan(&search, upgrades, plan, found);
  search.allows_harm = TRUE;
  if (plan->len == 0)
    find_plan(&search, upgrades, plan, found);

  const SimVersion *upgrade = upgrades->len > 0 ? &g_array_index(upgrades, SimVersion, 0) : NULL;
  for (guint i = 0; i < plan->len; i++) {
    const SimAction *action = plan->pdata[i];
    upgrade = action->release != NULL ? action->release : upgrade;
    sim_queue_append(arena, &found->plan, action);
  }
  if (found->n_at_fault > 0 && upgrade != NULL)
    try_alone(&search, upgrade_action(&search, upgrade), &found->ways);

  g_autofree char *scenario = sim_attempt_format(attempts, plan, fixture);
  g_autofree char *laid_out = sim_model_state_format_fixture(state);
  found->scenario = sim_arena_strdup(arena, scenario);
  found->fixture = sim_arena_strdup(arena, laid_out);
  return found;
}
