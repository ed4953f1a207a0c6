/* What in a scenario accounts for a job that is not running. */
#include "rules/state.h"
#include "world/node.h"

typedef struct {
  const SimJobRef *ref;
  SimJobState state;
  guint64 turn;
} ExpectedState;

void sim_rules_note_expected_state(SimRules *rules, const SimJobRef *ref, SimJobState state) {
  ExpectedState expected = {ref, state, rules->world->log.turns};
  if (state != SIM_JOB_RUNNING)
    sim_rules_remember(rules, &rules->jobs[ref->spec->index].expected,
                       sim_arena_copy(rules->world->arena, &expected, sizeof expected));
}

static guint64 last_start(const SimJob *job, guint index) {
  const SimAlloc *alloc = sim_job_newest_alloc(job, index);
  while (alloc != NULL && alloc->started_turn == 0)
    alloc = alloc->previous;
  return alloc != NULL ? alloc->started_turn : 0;
}

gboolean sim_rules_state_is_expected(SimRules *rules, const SimJob *job, guint index,
                                     SimJobState state) {
  const SimAlloc *alloc = sim_job_newest_alloc(job, index);
  for (const GSList *link = rules->jobs[job->spec->index].expected; link != NULL;
       link = link->next) {
    const ExpectedState *expected = link->data;
    const SimJobRef *ref = expected->ref;
    gboolean names_it = alloc != NULL ? sim_job_ref_covers(ref, alloc)
                                      : !ref->index.given || ref->index.value == index;
    if (names_it && expected->state == state && expected->turn >= last_start(job, index))
      return TRUE;
  }
  return FALSE;
}

static const SimNodeHistory *history_of(const SimRules *rules, const SimNode *node) {
  return &rules->nodes[node->spec->index];
}

static gboolean is_out_of_service(const SimRules *rules, const SimNode *node) {
  const SimNodeHistory *history = history_of(rules, node);
  return !node->up || node->partitioned || history->drained || history->plugin_stopped ||
         history->faulted;
}

static gboolean has_no_controller(const SimRules *rules) {
  SIM_EACH (spec, rules->world->plugin.controllers) {
    const SimNode *node = sim_world_node(rules->world, *spec);
    const SimNodeHistory *history = history_of(rules, node);
    if (node->up && !node->partitioned && !history->drained && !history->controller_stopped)
      return FALSE;
  }
  return rules->world->plugin.controllers.len > 0;
}

static gboolean takes_jobs(const SimRules *rules, const SimNode *node) {
  return !is_out_of_service(rules, node) && !history_of(rules, node)->ineligible;
}

static gboolean has_nowhere_to_go(const SimRules *rules, const SimJob *job) {
  if (job->run->node != NULL)
    return !takes_jobs(rules, sim_world_node(job->world, job->run->node));
  SIM_EACH (node, job->world->nodes)
    if (takes_jobs(rules, node))
      return FALSE;
  return TRUE;
}

static gboolean is_held_for(gpointer key, gpointer value G_GNUC_UNUSED, gpointer backing) {
  const SimCallInfo *call = key;
  return call->fault != NULL && call->backing == backing;
}

/* A hold that is over can have failed a job, by a timeout, but is no reason for one to wait. */
static gboolean volume_accounts_for(SimRules *rules, const SimBacking *backing, gboolean waits) {
  const SimVolumeHistory *history = sim_rules_volume(rules, backing);
  if (history->faulted || (history->held && !waits) ||
      g_hash_table_contains(rules->exempt, backing) ||
      g_hash_table_find(rules->in_flight, is_held_for, (gpointer)backing) != NULL)
    return TRUE;
  const SimVolume *volume = sim_world_volume(rules->world, backing->spec);
  const char *availability = volume != NULL ? sim_volume_fact(volume, "availability") : "none";
  if (g_str_equal(availability, "drain") || g_str_equal(availability, "pause"))
    return TRUE;
  SIM_EACH_LINK (SimVolumeOnNode, on_node, backing->on_nodes)
    if ((on_node->attached || on_node->mounts.length > 0) &&
        is_out_of_service(rules, on_node->node))
      return TRUE;
  return FALSE;
}

/* What ends an allocation excuses it, but not a replacement that is owed and never comes. */
static gboolean alloc_accounts_for(const SimRules *rules, const SimAlloc *alloc, gboolean waits) {
  if (alloc == NULL || alloc->node == NULL)
    return FALSE;
  if (alloc->state == SIM_JOB_COMPLETE && !waits)
    return TRUE;
  if (sim_alloc_is_live(alloc) || alloc->run->global)
    return is_out_of_service(rules, alloc->node);
  const SimNodeHistory *node = history_of(rules, alloc->node);
  return !waits && (node->disturbed || node->faulted ||
                    (g_hash_table_contains(rules->crashed, alloc) && !alloc->run->reschedule));
}

gboolean sim_rules_scenario_accounts_for(SimRules *rules, const SimJob *job, guint index,
                                         GHashTable *backings) {
  gboolean waits = sim_job_place_state(job, index) == SIM_JOB_PENDING;
  if (g_hash_table_contains(rules->exempt, NULL) ||
      alloc_accounts_for(rules, sim_job_newest_alloc(job, index), waits))
    return TRUE;

  GHashTableIter iter;
  gpointer backing = NULL;
  g_hash_table_iter_init(&iter, backings);
  while (g_hash_table_iter_next(&iter, &backing, NULL))
    if (volume_accounts_for(rules, backing, waits))
      return TRUE;
  return has_nowhere_to_go(rules, job) || (job->run->mounts.len > 0 && has_no_controller(rules));
}
