#include "explore/reproduce.h"

#include "plugin/faults.h"

enum {
  MOST_MENDS = 4,
};

static const SimViolation *first_failed_step(const SimResult *result) {
  SIM_EACH (violation, result->violations)
    if (violation->rule == SIM_RULE_EXPECT)
      return violation;
  return NULL;
}

/* Calls that are let go together race, by a margin that no model can know. */
static gboolean releases_together(const SimResult *result, guint until_step) {
  guint last_release = 0;
  SIM_EACH (entry, result->events) {
    const SimEvent *event = *entry;
    if (event->kind != SIM_EVENT_FAULT || event->step > until_step ||
        !g_str_has_suffix(event->text, SIM_RELEASED))
      continue;
    if (event->step == last_release)
      return TRUE;
    last_release = event->step;
  }
  return FALSE;
}

/* Something else that does harm in an earlier step would be the cause. */
static gboolean is_cause(const SimResult *result, const SimViolation *finding) {
  SIM_EACH (violation, result->violations)
    if (violation->step < finding->step &&
        (!sim_rule_is_harmless_alone(violation->rule) || finding->rule == violation->rule))
      return FALSE;
  return TRUE;
}

static gboolean shows_reliably(const SimSearchContext *context, const SimDraft *draft,
                               const SimScenario *scenario, const SimGroup *group) {
  guint step = 0;
  for (guint64 i = 0; i < (draft->seed != 0 ? 1 : SIM_REPRODUCE_SEEDS); i++) {
    g_autoptr(SimResult) result = sim_search_context_run(context, scenario, draft->seed + i);
    const SimViolation *finding = sim_counted_violations_find(context, draft, result, group);
    if (finding == NULL || first_failed_step(result) != NULL || !is_cause(result, finding) ||
        (i > 0 && finding->step != step) ||
        (draft->seed == 0 && releases_together(result, finding->step)))
      return FALSE;
    step = finding->step;
  }
  return TRUE;
}

gboolean sim_reproduce(const SimSearchContext *context, SimDraft *draft, const SimGroup *group) {
  for (guint mends = 0; mends <= MOST_MENDS; mends++) {
    g_autoptr(SimArena) arena = sim_arena_new();
    const SimScenario *scenario = sim_draft_reload(draft, context, arena);
    g_autoptr(SimResult) result =
        scenario != NULL ? sim_search_context_run(context, scenario, draft->seed) : NULL;
    if (result == NULL || sim_counted_violations_find(context, draft, result, group) == NULL)
      return FALSE;

    const SimViolation *failed = first_failed_step(result);
    if (failed == NULL)
      return shows_reliably(context, draft, scenario, group);
    if (failed->step == 0 || failed->step > draft->steps->len)
      return FALSE;

    SimStep *step = &sim_draft_step(draft, failed->step - 1)->step;
    if (step->verb >= SIM_VERB_REGISTER && step->verb <= SIM_VERB_DESTROY) {
      step->refused = !step->refused;
      step->message = NULL;
    } else {
      g_array_remove_index(draft->steps, failed->step - 1);
    }
  }
  return FALSE;
}
