/* The rule that a job runs: job-not-running. */
#include "rules/state.h"
#include "world/node.h"

static gboolean has_ever_run(const SimJob *job) {
  for (guint index = 0; index < job->places->len; index++)
    for (const SimAlloc *alloc = job->places->pdata[index]; alloc != NULL; alloc = alloc->previous)
      if (alloc->started_turn != 0)
        return TRUE;
  return FALSE;
}

/* A task that is still exiting for its replacement runs too. */
static gboolean is_running(const SimJob *job, guint index) {
  const SimAlloc *alloc = sim_job_newest_alloc(job, index);
  return alloc != NULL && alloc->task_running;
}

/* The first place of a wanted job that is not running and has no excuse, or G_MAXUINT. */
static guint find_unexcused_place(SimRules *rules, const SimJob *job) {
  g_autoptr(GHashTable) backings = NULL;
  for (guint index = 0; job->wanted && index < sim_job_n_places(job); index++) {
    if (sim_job_has_left_place(job, index) || is_running(job, index) ||
        sim_rules_state_is_expected(rules, job, index, sim_job_place_state(job, index)))
      continue;
    backings = backings != NULL ? backings : sim_job_backings(job);
    if (!sim_rules_scenario_accounts_for(rules, job, index, backings))
      return index;
  }
  return G_MAXUINT;
}

/* A job that is stopped in the step that runs it has had no chance. */
void sim_rules_note_stop(SimRules *rules, const SimJob *job) {
  SimJobHistory *history = &rules->jobs[job->spec->index];
  guint step = rules->world->log.step;
  if (history->submitted_in == 0 || history->submitted_in == step || has_ever_run(job))
    return;
  guint index = find_unexcused_place(rules, job);
  if (index == G_MAXUINT)
    return;
  g_autofree char *wait = sim_rules_describe_wait(rules, job, index);
  history->never_ran =
      sim_arena_printf(rules->world->arena, "job %s never ran: step %u stops it while it %s",
                       job->spec->name, step, wait);
}

/* Indexes the violations by the jobs and the volumes that they concern, each to its first. */
typedef struct {
  GHashTable *by_job;
  GHashTable *by_volume;
} Causes;

static void index_cause(GHashTable *index, const char *key, guint violation) {
  if (key != NULL)
    g_hash_table_insert(index, (gpointer)key, GUINT_TO_POINTER(violation + 1));
}

static void index_causes(const SimRules *rules, Causes *causes) {
  SimViolations violations = sim_rules_violations(rules);
  for (guint i = violations.len; i-- > 0;) {
    const SimViolation *violation = &violations.items[i];
    index_cause(causes->by_job, violation->job, i);
    if (violation->rule != SIM_RULE_EXPECT || violation->job == NULL) {
      index_cause(causes->by_volume, violation->volume, i);
      index_cause(causes->by_volume, violation->other_volume, i);
    }
  }
}

/* The first violation that concerns the job or one of its volumes, or SIM_NO_VIOLATION. */
static guint find_cause(const Causes *causes, const SimJob *job) {
  guint first = GPOINTER_TO_UINT(g_hash_table_lookup(causes->by_job, job->spec->name)) - 1;
  g_autoptr(GHashTable) backings = sim_job_backings(job);
  GHashTableIter iter;
  const SimBacking *backing = NULL;
  g_hash_table_iter_init(&iter, backings);
  while (g_hash_table_iter_next(&iter, (gpointer *)&backing, NULL))
    first = MIN(first,
                GPOINTER_TO_UINT(g_hash_table_lookup(causes->by_volume, backing->external_id)) - 1);
  return first;
}

/* Returns a new sentence if the job breaks the rule, and otherwise NULL. */
static char *describe_violation(SimRules *rules, const SimJob *job) {
  guint index = find_unexcused_place(rules, job);
  gboolean ran = has_ever_run(job);
  if (index == G_MAXUINT)
    return ran ? NULL : g_strdup(rules->jobs[job->spec->index].never_ran);

  g_autofree char *wait = sim_rules_describe_wait(rules, job, index);
  g_autofree char *place = sim_job_n_places(job) > 1 ? g_strdup_printf(".%u", index) : NULL;
  return g_strdup_printf("job %s%s %s: it %s", job->spec->name, place != NULL ? place : "",
                         ran ? "is not running" : "never ran", wait);
}

static void check_job(SimRules *rules, const Causes *causes, const SimJob *job) {
  g_autofree char *text = describe_violation(rules, job);
  if (text == NULL)
    return;
  guint cause = find_cause(causes, job);
  if (cause != SIM_NO_VIOLATION) {
    sim_rules_add_harm(rules, cause, "%s", text);
    return;
  }
  const SimVolume *volume =
      job->run->mounts.len > 0
          ? sim_world_volume_for(job->world, job->spec, job->run->mounts.items, 0)
          : NULL;
  sim_rules_record(rules,
                   (SimViolationSite){SIM_RULE_JOB_NOT_RUNNING, .job = job,
                                      .backing = volume != NULL ? volume->actual : NULL},
                   "%s", text);
}

void sim_rules_check_jobs(SimRules *rules) {
  sim_rules_check_running_tasks(rules);

  g_autoptr(GHashTable) by_job = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) by_volume = g_hash_table_new(g_str_hash, g_str_equal);
  Causes causes = {by_job, by_volume};
  index_causes(rules, &causes);
  SIM_EACH (job, rules->world->jobs)
    check_job(rules, &causes, job);
}

static gboolean may_yet_start(const SimJob *job, guint index) {
  const SimAlloc *alloc = sim_job_newest_alloc(job, index);
  return alloc != NULL && !alloc->task_running &&
         (sim_alloc_is_live(alloc) || (alloc->run->reschedule && alloc->state != SIM_JOB_COMPLETE));
}

gboolean sim_rules_awaits_system(SimRules *rules) {
  /* Its mounts are no leak while it runs, so what becomes of them is yet to be seen. */
  SIM_EACH_LINK (SimAlloc, alloc, rules->world->allocs)
    if (alloc->task_running && !sim_alloc_is_live(alloc))
      return TRUE;
  SIM_EACH (job, rules->world->jobs) {
    for (guint index = 0; job->wanted && index < sim_job_n_places(job); index++)
      if (may_yet_start(job, index))
        return TRUE;
    if (find_unexcused_place(rules, job) != G_MAXUINT)
      return TRUE;
  }
  return sim_rules_expects_retry(rules);
}
