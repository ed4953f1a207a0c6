/* Carrying out one step: start it, see it to its end, and let the system settle. */
#include "runner/expect.h"
#include "runner/task.h"

/* Steps that only look, or set a trap, give the system nothing to do. */
static gboolean can_stir_system(const SimStep *step) {
  switch (step->verb) {
  case SIM_VERB_WRITE:
  case SIM_VERB_FAIL:
  case SIM_VERB_HOLD:
  case SIM_VERB_BREAK:
  case SIM_VERB_BUSY:
  case SIM_VERB_EXPECT:
    return FALSE;
  default:
    return TRUE;
  }
}

static gboolean perform_own(SimStage *stage, const SimStep *step) {
  switch (step->verb) {
  case SIM_VERB_WRITE:
    return sim_stage_write(stage, step);
  case SIM_VERB_WAIT:
    return sim_sleep(stage->sched, step->duration);
  case SIM_VERB_FAIL:
  case SIM_VERB_HOLD:
  case SIM_VERB_BREAK:
  case SIM_VERB_BUSY:
    sim_stage_inject(stage, step);
    return TRUE;
  case SIM_VERB_RELEASE:
    sim_stage_release(stage, step);
    return TRUE;
  case SIM_VERB_HEAL:
    sim_stage_heal(stage, step);
    return TRUE;
  case SIM_VERB_UNMOUNT:
  case SIM_VERB_REMOVE_PATH:
    return sim_stage_tamper(stage, step);
  case SIM_VERB_EXPECT:
    return sim_stage_expect(stage, step);
  default:
    g_assert_not_reached();
  }
}

/* Adds to `requests` what the system has yet to finish. */
static gboolean start(SimStage *stage, const SimStep *step, GPtrArray *requests) {
  if (step->verb == SIM_VERB_PARALLEL) {
    SIM_EACH (part, step->parallel)
      if (!start(stage, part, requests))
        return FALSE;
    return TRUE;
  }
  if (!sim_verb_is_for_system(step->verb))
    return perform_own(stage, step);

  SimRequestErrand *request = sim_stage_issue(stage, step);
  g_ptr_array_add(requests, request);
  return request != NULL;
}

gboolean sim_stage_perform(SimStage *stage, const SimStep *step) {
  g_autoptr(GPtrArray) requests = g_ptr_array_new();
  if (!start(stage, step, requests))
    return FALSE;
  for (guint i = 0; i < requests->len; i++)
    if (!sim_stage_finish(requests->pdata[i]))
      return FALSE;
  return !can_stir_system(step) || sim_stage_settle(stage, NULL);
}
