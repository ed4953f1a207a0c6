#include "explore/owed.h"

static void add_step(GPtrArray *steps, const SimStep *step) {
  g_ptr_array_add(steps, (gpointer)step);
  SIM_EACH (part, step->parallel)
    add_step(steps, part);
}

/* Returns the SimSteps up to the one numbered `last`, with the parts of each `parallel`. */
static GPtrArray *steps_until(const SimDraft *draft, guint last) {
  GPtrArray *steps = g_ptr_array_new();
  for (guint i = 0; i < MIN(last, draft->steps->len); i++)
    add_step(steps, &sim_draft_step(draft, i)->step);
  return steps;
}

static gboolean is_on_node(const SimStep *step, const char *node) {
  return step->select.node == NULL || node == NULL || g_str_equal(step->select.node->name, node);
}

static gboolean ends_without(const GPtrArray *steps, const char *node, SimPluginPart part) {
  gboolean off = FALSE;
  gboolean stopped = FALSE;
  for (guint i = 0; i < steps->len; i++) {
    const SimStep *step = steps->pdata[i];
    if (!is_on_node(step, node))
      continue;
    if (step->verb == SIM_VERB_PLUGIN && (step->part == part || step->part == SIM_PART_WHOLE))
      stopped = step->action == SIM_PLUGIN_STOP;
    else if (step->verb == SIM_VERB_POWER_OFF || step->verb == SIM_VERB_POWER_ON ||
             step->verb == SIM_VERB_REBOOT)
      off = step->verb == SIM_VERB_POWER_OFF;
  }
  return off || stopped;
}

/* Cleaning up takes the word of the plugin on the node in question, and of some controller. */
static gboolean could_clean_up(const SimDraft *draft, const SimViolation *leak) {
  const SimDeclarations *declared = &draft->scenario.declarations;
  g_autoptr(GPtrArray) steps = steps_until(draft, leak->step);
  /* On some systems the steps go on meanwhile, so the outage may use up the grace period. */
  for (guint i = 0; i < steps->len; i++) {
    const SimStep *step = steps->pdata[i];
    if (step->verb == SIM_VERB_FAILOVER && step->duration > draft->scenario.grace / 2)
      return FALSE;
  }
  SIM_EACH (node, declared->nodes)
    if ((leak->node == NULL || g_str_equal((*node)->name, leak->node)) &&
        ends_without(steps, (*node)->name, SIM_PART_NODE))
      return FALSE;
  SIM_EACH (node, declared->plugin.controllers)
    if (!ends_without(steps, (*node)->name, SIM_PART_CONTROLLER))
      return TRUE;
  return declared->plugin.controllers.len == 0;
}

static gboolean may_be_same(gconstpointer a, gconstpointer b) {
  return a == NULL || b == NULL || a == b;
}

static gboolean lets_go(const SimStep *step, const SimStep *fault) {
  const SimSelector *named = &step->select;
  return (step->verb == SIM_VERB_HEAL ||
          (step->verb == SIM_VERB_RELEASE && fault->verb == SIM_VERB_HOLD)) &&
         (named->call == SIM_CALL_NONE || named->call == fault->select.call) &&
         (named->path == NULL || g_strcmp0(named->path, fault->select.path) == 0) &&
         may_be_same(named->volume, fault->select.volume) &&
         may_be_same(named->node, fault->select.node) &&
         may_be_same(named->job.spec, fault->select.job.spec);
}

static gboolean parks_calls(const SimStep *step) {
  return step->verb == SIM_VERB_HOLD ||
         (step->verb == SIM_VERB_BREAK && (step->hang || step->duration > 0));
}

/* A restarted agent cannot know of a call that is still parked, and CSI does not ask it to. */
static gboolean could_know_of_call(const SimDraft *draft, const SimViolation *overlap) {
  g_autoptr(GPtrArray) steps = steps_until(draft, overlap->step);
  for (guint i = 0; i < steps->len; i++) {
    const SimStep *fault = steps->pdata[i];
    if (!parks_calls(fault) || !is_on_node(fault, overlap->node))
      continue;
    for (guint j = i + 1; j < steps->len && !lets_go(steps->pdata[j], fault); j++) {
      const SimStep *step = steps->pdata[j];
      if ((step->verb == SIM_VERB_RESTART || step->verb == SIM_VERB_UPGRADE) &&
          is_on_node(step, overlap->node))
        return FALSE;
    }
  }
  return TRUE;
}

/* What the last look through a running task's mount finds is owed unless a step did it: no system
 * mends a mount under a task. */
static gboolean spoiled_under_task(const SimDraft *draft, const SimViolation *violation) {
  if (violation->step <= draft->steps->len)
    return FALSE;
  g_autoptr(GPtrArray) steps = steps_until(draft, violation->step);
  for (guint i = 0; i < steps->len; i++) {
    const SimStep *step = steps->pdata[i];
    gboolean spoils =
        violation->rule == SIM_RULE_DEAD_MOUNT ? step->mounts_die : step->verb == SIM_VERB_UNMOUNT;
    if (spoils && is_on_node(step, violation->node))
      return TRUE;
  }
  return FALSE;
}

static gboolean loses_volume(const SimDraft *draft, const SimViolation *violation) {
  g_autoptr(GPtrArray) steps = steps_until(draft, violation->step);
  for (guint i = 0; i < steps->len; i++)
    if (((const SimStep *)steps->pdata[i])->verb == SIM_VERB_LOSE)
      return TRUE;
  return FALSE;
}

static gboolean breaks(const SimResult *result, SimRule rule) {
  SIM_EACH (violation, result->violations)
    if (violation->rule == rule)
      return TRUE;
  return FALSE;
}

static gboolean ends_running(const SimResult *result, const char *job) {
  SIM_EACH (entry, result->jobs)
    if (g_strcmp0(entry->key, job) == 0)
      return g_str_equal(entry->value, sim_name_of(&sim_job_state_names, SIM_JOB_RUNNING));
  return FALSE;
}

/* A job may wait for a volume that another holds, or that a refused request never made, or be
 * stopped while a disturbance delays it. So it has to be one that runs to the end when undisturbed,
 * where all the others do too. */
static gboolean could_run(const SimSearchContext *context, const SimDraft *draft,
                          const SimResult *result, const char *job) {
  if (breaks(result, SIM_RULE_EXPECT))
    return FALSE;
  if (context->clean != NULL)
    return ends_running(context->clean, job);
  g_autoptr(SimDraft) undisturbed = sim_draft_copy(draft);
  undisturbed->seed = 0;
  for (guint i = undisturbed->steps->len; i-- > 0;) {
    const SimDraftStep *entry = sim_draft_step(undisturbed, i);
    if (entry->kinds != 0 && entry->pristine == NULL)
      g_array_remove_index(undisturbed->steps, i);
  }
  g_autoptr(SimResult) control = sim_draft_run(undisturbed, context);
  return control->status == SIM_STATUS_PASSED && ends_running(control, job);
}

gboolean sim_was_owed(const SimSearchContext *context, const SimDraft *draft,
                      const SimResult *result, const SimViolation *violation) {
  switch (violation->rule) {
  case SIM_RULE_EXPECT:
    return FALSE;
  case SIM_RULE_OVERLAPPING_CALLS:
    return could_know_of_call(draft, violation);
  case SIM_RULE_LEAKED_MOUNT:
  case SIM_RULE_LEAKED_ATTACHMENT:
  case SIM_RULE_LEAKED_VOLUME:
  case SIM_RULE_STUCK_CLAIM:
    return could_clean_up(draft, violation);
  case SIM_RULE_DEAD_MOUNT:
  case SIM_RULE_WRONG_VOLUME:
    return !spoiled_under_task(draft, violation);
  case SIM_RULE_JOB_NOT_RUNNING:
    return !loses_volume(draft, violation) && could_run(context, draft, result, violation->job);
  default:
    return TRUE;
  }
}
