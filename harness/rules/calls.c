/* The moments in a call's course, and what is checked and remembered at each. */
#include "rules/driver.h"
#include "world/node.h"
#include "world/order.h"

static gboolean is_offered(const SimRules *rules, const SimCallInfo *call) {
  return sim_plugin_spec_offers(&rules->world->plugin, call->request->call);
}

static void note_staging_path(SimRules *rules, const SimCallInfo *call) {
  GSList **paths = &sim_rules_on_node(rules, call->backing, call->node)->staging_paths;
  if (g_slist_find_custom(*paths, call->staging_path, (GCompareFunc)strcmp) == NULL)
    sim_rules_remember(rules, paths, call->staging_path);
}

static void note_unpublish(SimRules *rules, const SimCallInfo *call) {
  sim_rules_on_node(rules, call->backing, call->node)->releaser = call->alloc;
  if (call->alloc == NULL || call->alloc->started_turn == 0)
    return;
  /* A task that was running when the volume grew may end before the system gets to it. */
  SimVolumeHistory *volume = sim_rules_volume(rules, call->backing);
  SIM_EACH (use, call->alloc->uses)
    if (sim_volume_is(use->volume, call->backing) && call->alloc->started_turn > volume->grew_turn)
      sim_rules_check_expanded(rules, use);
}

static void note_arrival(SimRules *rules, const SimCallInfo *call) {
  SimCall kind = call->request->call;
  if (kind == SIM_CALL_NODE_EXPAND)
    sim_rules_volume(rules, call->backing)->owes_expand = FALSE;
  else if (kind == SIM_CALL_NODE_PUBLISH)
    sim_rules_on_node(rules, call->backing, call->node)->releaser = NULL;
  else if (kind == SIM_CALL_NODE_UNPUBLISH)
    note_unpublish(rules, call);
  else if (kind == SIM_CALL_NODE_STAGE && call->staging_path != NULL)
    note_staging_path(rules, call);
}

void sim_rules_call_arrived(gpointer data, const SimCallInfo *call) {
  SimRules *rules = data;
  g_hash_table_add(rules->in_flight, (gpointer)call);
  sim_rules_check_retry(rules, call);
  if (!is_offered(rules, call))
    return;
  if (call->backing != NULL)
    note_arrival(rules, call);

  const SimCallInfo *earlier = sim_order_overlap(call);
  if (earlier != NULL)
    sim_rules_record_call(rules, SIM_RULE_OVERLAPPING_CALLS, call, NULL,
                          "came while %s is still in flight for it",
                          sim_name_of(&sim_call_names, earlier->request->call));
  sim_rules_check_order(rules, call, "came");
  sim_rules_check_request(rules, call);
}

void sim_rules_call_takes_effect(gpointer data, const SimCallInfo *call) {
  if (is_offered(data, call))
    sim_rules_check_order(data, call, "took effect");
  sim_rules_driver_begins(data, call);
}

static void note_success(SimRules *rules, const SimCallInfo *call, const SimResponse *response,
                         gboolean changed) {
  SimCall kind = call->request->call;
  SimVolumeHistory *volume = sim_rules_volume(rules, call->backing);
  if (volume->failed_call == kind)
    volume->failed_call = SIM_CALL_NONE;

  if (kind == SIM_CALL_CREATE_VOLUME || kind == SIM_CALL_CONTROLLER_PUBLISH) {
    sim_rules_note_context(rules, call, response->context);
  } else if (kind == SIM_CALL_CONTROLLER_EXPAND && changed && response->node_expansion_required) {
    volume->owes_expand = TRUE;
    volume->grew_turn = rules->world->log.turns;
  } else if (kind == SIM_CALL_DELETE_VOLUME) {
    volume->owes_expand = FALSE;
  } else if (kind == SIM_CALL_NODE_PUBLISH && changed) {
    g_hash_table_insert(rules->publishes, sim_node_mount_at(call->node, call->target_path),
                        (gpointer)call->request);
  }
}

static void note_outcome(SimRules *rules, const SimCallInfo *call, const SimResponse *response,
                         gboolean changed) {
  SimVolumeHistory *volume = sim_rules_volume(rules, call->backing);
  if (call->fault != NULL)
    *(call->fault->verb == SIM_VERB_HOLD ? &volume->held : &volume->faulted) = TRUE;
  if (response->code == SIM_CODE_OK) {
    note_success(rules, call, response, changed);
  } else {
    volume->failed_call = call->request->call;
    volume->failed_code = response->code;
  }
}

void sim_rules_call_completed(gpointer data, const SimCallInfo *call, const SimResponse *response,
                              gboolean changed) {
  SimRules *rules = data;
  sim_rules_note_answer(rules, call, response->code);
  if (call->backing != NULL)
    note_outcome(rules, call, response, changed);
  else if (call->fault != NULL && call->node != NULL)
    rules->nodes[call->node->spec->index].faulted = TRUE;

  if (changed)
    sim_rules_tell_harm(rules, call);
  else if (response->code == SIM_CODE_OK && call->request->call == SIM_CALL_CONTROLLER_UNPUBLISH)
    sim_rules_record_call(rules, SIM_RULE_DUPLICATE_DETACH, call, NULL, "had nothing to detach");
  g_hash_table_remove(rules->open_calls, call);
  g_hash_table_remove(rules->in_flight, call);
}
