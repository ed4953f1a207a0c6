#include "explore/judge.h"

gboolean sim_group_covers(const SimGroup *a, const SimGroup *b) {
  return a->rule == b->rule && a->call == b->call && (a->kinds & ~b->kinds) == 0;
}

/* With every node off there is no plugin left to clean up with. */
static gboolean ends_without_nodes(const SimDraft *draft) {
  guint off = 0;
  for (guint i = 0; i < draft->steps->len; i++) {
    SimVerb verb = sim_draft_step(draft, i)->step.verb;
    off += verb == SIM_VERB_POWER_OFF;
    off -= verb == SIM_VERB_POWER_ON && off > 0;
  }
  return off >= draft->scenario.cast.nodes.len;
}

/* A restarted agent cannot know of a call that is still parked, and CSI does not ask it to. */
static gboolean restarts_past_a_hold(const SimDraft *draft, guint before_step) {
  gboolean held = FALSE;
  for (guint i = 0; i < MIN(before_step, draft->steps->len); i++) {
    SimVerb verb = sim_draft_step(draft, i)->step.verb;
    held = verb == SIM_VERB_HOLD || (held && verb != SIM_VERB_RELEASE);
    if (held && (verb == SIM_VERB_RESTART || verb == SIM_VERB_UPGRADE))
      return TRUE;
  }
  return FALSE;
}

static gboolean is_excused(const SimDraft *draft, const SimViolation *violation) {
  switch (violation->rule) {
  case SIM_RULE_EXPECT:
    return TRUE;
  case SIM_RULE_OVERLAPPING_CALLS:
    return restarts_past_a_hold(draft, violation->step);
  case SIM_RULE_LEAKED_MOUNT:
  case SIM_RULE_LEAKED_ATTACHMENT:
  case SIM_RULE_STUCK_CLAIM:
    return ends_without_nodes(draft);
  default:
    return FALSE;
  }
}

GPtrArray *sim_judge(const SimDraft *draft, const SimResult *result) {
  GPtrArray *findings = g_ptr_array_new();
  guint harmed_in = G_MAXUINT;
  SIM_EACH (violation, result->violations) {
    if (result->status == SIM_STATUS_ERROR || violation->step > harmed_in)
      break;
    if (is_excused(draft, violation))
      continue;
    g_ptr_array_add(findings, violation);
    if (violation->rule != SIM_RULE_OVERLAPPING_CALLS)
      harmed_in = violation->step;
  }
  return findings;
}

const SimViolation *sim_judge_find(const SimDraft *draft, const SimResult *result,
                                   const SimGroup *group) {
  g_autoptr(GPtrArray) findings = sim_judge(draft, result);
  for (guint i = 0; i < findings->len; i++) {
    const SimViolation *violation = findings->pdata[i];
    if (violation->rule == group->rule && violation->call == group->call)
      return violation;
  }
  return NULL;
}
