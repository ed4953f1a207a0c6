#include "explore/counted_violations.h"

#include "explore/owed.h"

gboolean sim_group_covers(const SimGroup *a, const SimGroup *b) {
  return a->rule == b->rule && a->call == b->call && (a->kinds & ~b->kinds) == 0;
}

gboolean sim_rule_is_harmless_alone(SimRule rule) {
  return rule == SIM_RULE_OVERLAPPING_CALLS || rule == SIM_RULE_DOUBLE_STAGING ||
         rule == SIM_RULE_INVALID_REQUEST || rule == SIM_RULE_FORBIDDEN_RETRY ||
         rule == SIM_RULE_DROPPED_CONTEXT || rule == SIM_RULE_MISSED_EXPAND;
}

/* Teardown goes in this order, so what is left of a volume follows from the first that is stuck. */
static gboolean follows_other_leak(const SimResult *result, const SimViolation *leak) {
  static const SimRule order[] = {SIM_RULE_STUCK_TEARDOWN, SIM_RULE_LEAKED_MOUNT,
                                  SIM_RULE_STUCK_CLAIM, SIM_RULE_LEAKED_ATTACHMENT};
  gboolean earlier_broke = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(order); i++) {
    if (order[i] == leak->rule)
      return earlier_broke;
    SIM_EACH (other, result->violations)
      earlier_broke |= other->rule == order[i] && g_strcmp0(other->volume, leak->volume) == 0;
  }
  return FALSE;
}

GPtrArray *sim_counted_violations(const SimSearchContext *context, const SimDraft *draft,
                                  const SimResult *result) {
  GPtrArray *findings = g_ptr_array_new();
  guint harmed_in = G_MAXUINT;
  SIM_EACH (violation, result->violations) {
    /* In the set-up nothing has been disturbed yet. */
    if (result->status == SIM_STATUS_ERROR || violation->step == 0 || violation->step > harmed_in)
      break;
    if (follows_other_leak(result, violation))
      continue;
    if (sim_was_owed(context, draft, result, violation)) {
      g_ptr_array_add(findings, violation);
      if (!sim_rule_is_harmless_alone(violation->rule))
        harmed_in = violation->step;
    } else if (violation->rule == SIM_RULE_OVERLAPPING_CALLS) {
      break; /* The call that the system cannot know of may do anything from here on. */
    }
  }
  return findings;
}

const SimViolation *sim_counted_violations_find(const SimSearchContext *context,
                                                const SimDraft *draft, const SimResult *result,
                                                const SimGroup *group) {
  g_autoptr(GPtrArray) findings = sim_counted_violations(context, draft, result);
  for (guint i = 0; i < findings->len; i++) {
    const SimViolation *violation = findings->pdata[i];
    if (violation->rule == group->rule && violation->call == group->call)
      return violation;
  }
  return NULL;
}
