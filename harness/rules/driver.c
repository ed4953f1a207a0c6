/* The course of a call through the driver, teardowns that never end, and who is at fault. */
#include "rules/driver.h"

#include "csi/request.h"
#include "disk/outside.h"
#include "world/node.h"

/* A teardown call that has failed in the grace period, and not succeeded since. */
typedef struct {
  SimCallInfo call;
  SimResponse response;
  guint failures;
} Teardown;

void sim_rules_judge_driver(SimRules *rules, gboolean alone) {
  rules->driver = g_new(SimDriverRules, 1);
  *rules->driver = (SimDriverRules){
      .alone = alone,
      .volumes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
      .serving = g_hash_table_new_full(NULL, NULL, NULL, g_free),
      .own_targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .teardowns = g_ptr_array_new_with_free_func(g_free),
  };
  rules->world->observer.call_served = sim_rules_driver_served;
}

void sim_driver_rules_free(SimDriverRules *driver) {
  if (driver == NULL)
    return;
  g_hash_table_unref(driver->volumes);
  g_hash_table_unref(driver->serving);
  g_hash_table_unref(driver->own_targets);
  g_ptr_array_unref(driver->teardowns);
  g_free(driver);
}

static SimDriverHistory *history_of(const SimRules *rules, const SimBacking *backing) {
  SimDriverHistory *history = g_hash_table_lookup(rules->driver->volumes, backing);
  if (history == NULL) {
    history = g_new0(SimDriverHistory, 1);
    g_hash_table_insert(rules->driver->volumes, (gpointer)backing, history);
  }
  return history;
}

static gboolean is_in_the_way(const SimRules *rules, const SimCallInfo *call) {
  const SimVolumeOnNode *on_node =
      call->backing != NULL ? sim_backing_find_on_node(call->backing, call->node) : NULL;
  guint own = sim_call_is_node(call->request->call) ? 1 : 0;
  return sim_disk_has_faults(rules->world->disk) ||
         (on_node != NULL && on_node->calls.length > own);
}

/* Returns whether the call repeats one whose work still stands. */
static gboolean note_direction(SimDriverHistory *history, const SimRequest *request) {
  gboolean tears_down = sim_call_is_teardown(request->call);
  if (!tears_down && !sim_call_is_setup(request->call))
    return FALSE;
  if (tears_down != history->tears_down)
    history->standing = NULL;
  history->tears_down = tears_down;
  return g_slist_find(history->standing, request) != NULL;
}

void sim_rules_driver_begins(SimRules *rules, const SimCallInfo *call) {
  if (rules->driver == NULL || call->request->call == SIM_CALL_PROBE)
    return;
  SimServing serving = {
      .required = sim_rules_required_codes(rules, call),
      .repeats =
          call->backing != NULL && note_direction(history_of(rules, call->backing), call->request),
      .disturbed = is_in_the_way(rules, call),
      .before = sim_rules_note_mounts(rules, call),
  };
  g_hash_table_insert(rules->driver->serving, (gpointer)call, g_memdup2(&serving, sizeof serving));
}

static gboolean is_for_request(gconstpointer teardown, gconstpointer request) {
  return ((const Teardown *)teardown)->call.request == request;
}

/* All faults have been healed by the grace period, but for those whose volumes are exempt. */
static void note_teardown(SimRules *rules, const SimCallInfo *call, const SimResponse *response) {
  GPtrArray *teardowns = rules->driver->teardowns;
  guint index = teardowns->len;
  gboolean known =
      g_ptr_array_find_with_equal_func(teardowns, call->request, is_for_request, &index);
  if (known && response->code == SIM_CODE_OK)
    g_ptr_array_remove_index(teardowns, index);
  gboolean is_final = sim_code_forbids_retry(call->request->call, response->code);
  if (response->code == SIM_CODE_OK ||
      (rules->world->log.step <= rules->scenario->steps.len && !is_final))
    return;
  if (!known)
    g_ptr_array_add(teardowns, g_memdup2(&(Teardown){*call}, sizeof(Teardown)));
  Teardown *teardown = teardowns->pdata[known ? index : teardowns->len - 1];
  teardown->response = *response;
  teardown->failures += is_final ? 2 : 1;
}

void sim_rules_driver_served(gpointer data, const SimCallInfo *call, const SimResponse *response) {
  SimRules *rules = data;
  g_autofree SimServing *serving = NULL;
  if (!g_hash_table_steal_extended(rules->driver->serving, call, NULL, (gpointer *)&serving))
    return;
  serving->disturbed |= is_in_the_way(rules, call);
  sim_rules_check_code(rules, call, serving, response);
  if (call->backing == NULL)
    return;

  SimDriverHistory *history = history_of(rules, call->backing);
  if (response->code == SIM_CODE_OK) {
    sim_rules_check_mounts(rules, call, serving);
    if (g_slist_find(history->standing, call->request) == NULL &&
        (sim_call_is_setup(call->request->call) || sim_call_is_teardown(call->request->call)))
      sim_rules_remember(rules, &history->standing, call->request);
  }
  if (call->as_written)
    return;
  history->failing = response->code != SIM_CODE_OK && !serving->disturbed &&
                     (serving->required.codes >> response->code & 1) == 0;
  if (sim_call_is_teardown(call->request->call))
    note_teardown(rules, call, response);
}

void sim_rules_check_teardowns(SimRules *rules) {
  for (guint i = 0; rules->driver != NULL && i < rules->driver->teardowns->len; i++) {
    const Teardown *teardown = rules->driver->teardowns->pdata[i];
    const SimCallInfo *call = &teardown->call;
    if (teardown->failures < 2 || g_hash_table_contains(rules->exempt, NULL) ||
        g_hash_table_contains(rules->exempt, call->backing))
      continue;
    g_autofree char *answer = sim_rules_describe_answer(&teardown->response);
    sim_rules_record_call(rules, SIM_RULE_STUCK_TEARDOWN, call, NULL,
                          "is still answered %s, though nothing is in its way", answer);
    g_hash_table_remove(rules->open_calls, call);
  }
}

gboolean sim_rules_charge_stands(SimRules *rules, SimRule rule, const SimCallInfo *call) {
  gboolean is_for_driver = sim_rule_party(rule) == SIM_PARTY_DRIVER;
  if (call->as_written && !is_for_driver)
    return FALSE;
  if (rules->driver == NULL || call->backing == NULL)
    return TRUE;
  SimDriverHistory *history = history_of(rules, call->backing);
  if (is_for_driver ? history->mishandled : history->broken)
    return FALSE;
  if (!sim_rule_is_warning(rule))
    *(is_for_driver ? &history->broken : &history->mishandled) = TRUE;
  return TRUE;
}

static gboolean driver_accounts_for(const SimRules *rules, const SimBacking *backing) {
  const SimDriverHistory *history = g_hash_table_lookup(rules->driver->volumes, backing);
  return history != NULL && !history->mishandled && (history->broken || history->failing);
}

SimParty sim_rules_party_at_fault(SimRules *rules, const SimViolationSite *site) {
  SimParty party = sim_rule_party(site->rule);
  if (rules->driver == NULL)
    return SIM_PARTY_UNSTATED;
  if (party == SIM_PARTY_DRIVER || sim_rule_is_warning(site->rule) ||
      (site->rule != SIM_RULE_EXPECT && site->call != SIM_CALL_NONE))
    return party;
  gboolean accounted = rules->driver->alone || driver_accounts_for(rules, site->backing);
  if (site->job != NULL && site->backing == NULL) {
    g_autoptr(GHashTable) backings = sim_job_backings(site->job);
    g_autoptr(GList) all = g_hash_table_get_keys(backings);
    for (const GList *link = all; link != NULL; link = link->next)
      accounted |= driver_accounts_for(rules, link->data);
  }
  return accounted ? SIM_PARTY_DRIVER : party;
}
