#include "explore/reproduce.h"

#include "plugin/faults.h"
#include "scenario/language/load.h"

enum {
  MOST_MENDS = 4,
};

/* Returns NULL if the draft is no valid scenario, say because a job's `run` has been taken out. */
static const SimScenario *reload(const SimSearchContext *context, const SimDraft *draft,
                                 SimArena *arena) {
  g_autofree char *text = sim_draft_format(draft, context);
  g_autofree char *path = g_build_filename(context->folder, "finding.yaml", NULL);
  SimScenarios loaded = {0};
  sim_scenarios_load_text(arena, context->dialects, path, text, strlen(text), &loaded, NULL);
  return loaded.len == 1 ? loaded.items : NULL;
}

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

static gboolean add_reproduction(SimReproduction *reproduction, const SimResult *result,
                                 const SimViolation *finding) {
  if (first_failed_step(result) != NULL ||
      (reproduction->step != 0 && reproduction->step != finding->step))
    return FALSE;
  reproduction->step = finding->step;
  SIM_EACH (violation, result->violations) {
    reproduction->broke[violation->rule] = TRUE;
    if (violation->step >= finding->step)
      continue;
    /* Something else in an earlier step would be the cause, and the file would not reproduce. */
    if (!sim_rule_is_harmless_alone(violation->rule) || finding->rule == violation->rule)
      return FALSE;
    reproduction->broke_earlier[violation->rule] = TRUE;
  }
  return TRUE;
}

static gboolean shows_reliably(const SimSearchContext *context, const SimDraft *draft,
                               const SimScenario *scenario, const SimGroup *group, SimArena *arena,
                               SimReproduction *out) {
  *out = (SimReproduction){0};
  for (guint64 i = 0; i < (draft->seed != 0 ? 1 : SIM_REPRODUCE_SEEDS); i++) {
    g_autoptr(SimResult) result = sim_search_context_run(context, scenario, draft->seed + i);
    const SimViolation *finding = sim_counted_violations_find(context, draft, result, group);
    if (finding == NULL || !add_reproduction(out, result, finding) ||
        (draft->seed == 0 && releases_together(result, finding->step)))
      return FALSE;
    if (i == 0)
      out->message = sim_arena_strdup(arena, finding->message);
  }
  return TRUE;
}

gboolean sim_reproduce(const SimSearchContext *context, const SimDraft *draft,
                       const SimGroup *group, SimArena *arena, SimReproduction *out) {
  const SimScenario *scenario = reload(context, draft, arena);
  return scenario != NULL && shows_reliably(context, draft, scenario, group, arena, out);
}

gboolean sim_reproduce_find_fix(const SimSearchContext *context, SimDraft *draft,
                                const SimGroup *group) {
  for (guint mends = 0; mends <= MOST_MENDS; mends++) {
    g_autoptr(SimArena) arena = sim_arena_new();
    const SimScenario *scenario = reload(context, draft, arena);
    g_autoptr(SimResult) result =
        scenario != NULL ? sim_search_context_run(context, scenario, draft->seed) : NULL;
    if (result == NULL || sim_counted_violations_find(context, draft, result, group) == NULL)
      return FALSE;

    const SimViolation *failed = first_failed_step(result);
    if (failed == NULL)
      return shows_reliably(context, draft, scenario, group, arena, &(SimReproduction){0});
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
