/* What a call that broke a rule has done to running tasks. It is told with that violation, and the
 * rules about tasks do not count it again. */
#include "rules/state.h"
#include "world/node.h"

/* Returns a new array of the SimUse of the running tasks on the volume on `node`, or on
 * every node if that is NULL. */
static GPtrArray *users_of(const SimBacking *backing, const SimNode *node) {
  GPtrArray *uses = g_ptr_array_new();
  SIM_EACH_LINK (SimVolumeOnNode, on_node, backing->on_nodes)
    if (node == NULL || on_node->node == node)
      SIM_EACH_LINK (SimUse, use, on_node->users)
        g_ptr_array_add(uses, use);
  return uses;
}

static void tell_of_users(SimRules *rules, guint violation, const GPtrArray *uses, const char *one,
                          const char *several) {
  if (uses->len == 0)
    return;
  const char *name = ((const SimUse *)uses->pdata[0])->alloc->name;
  if (uses->len == 1)
    sim_rules_add_harm(rules, violation, "job %s %s", name, one);
  else
    sim_rules_add_harm(rules, violation, "job %s and %u more %s", name, uses->len - 1, several);
}

static void tell_of_detach(SimRules *rules, guint violation, const SimCallInfo *call) {
  g_autoptr(GPtrArray) uses = users_of(call->backing, call->node);
  tell_of_users(rules, violation, uses, "now gets EIO", "now get EIO");
  SIM_EACH_LINK (SimVolumeOnNode, on_node, call->backing->on_nodes)
    if ((call->node == NULL || on_node->node == call->node) && on_node->lost_writes)
      sim_rules_add_harm(rules, violation, "what %s had written and not synced is lost",
                         on_node->node->name);
}

static void tell_of_unpublish(SimRules *rules, guint violation, const SimCallInfo *call) {
  g_autoptr(GPtrArray) uses = sim_rules_users_of_target(call);
  tell_of_users(rules, violation, uses, "still has the volume in use",
                "still have the volume in use");
}

static void tell_of_delete(SimRules *rules, guint violation, const SimCallInfo *call) {
  g_autoptr(GPtrArray) uses = users_of(call->backing, NULL);
  tell_of_users(rules, violation, uses, "has lost its data", "have lost their data");
}

void sim_rules_tell_harm(SimRules *rules, const SimCallInfo *call) {
  guint violation = SIM_NO_VIOLATION;
  if (sim_rules_call_broke(rules, call, SIM_RULE_DETACH_WHILE_MOUNTED, &violation))
    tell_of_detach(rules, violation, call);
  else if (sim_rules_call_broke(rules, call, SIM_RULE_UNPUBLISH_WHILE_RUNNING, &violation))
    tell_of_unpublish(rules, violation, call);
  else if (sim_rules_call_broke(rules, call, SIM_RULE_DELETE_IN_USE, &violation))
    tell_of_delete(rules, violation, call);
}
