#include "runner/verdict.h"

static const char *name_of(SimRule rule) {
  return sim_name_of(&sim_rule_names, rule);
}

/* The first violation that is this bug, or NULL. */
static const SimViolation *first_showing(const SimResult *result, const SimKnownBug *bug) {
  SIM_EACH (violation, result->violations)
    if (violation->rule == bug->breaks && (bug->step == 0 || bug->step == violation->step))
      return violation;
  return NULL;
}

static const char *say_missing(const SimResult *result, const SimKnownBug *bug) {
  if (bug->step == 0)
    return sim_arena_printf(result->arena, "the known bug on line %u did not break %s",
                            bug->pos.line, name_of(bug->breaks));
  return sim_arena_printf(result->arena, "the known bug on line %u did not break %s in step %u",
                          bug->pos.line, name_of(bug->breaks), bug->step);
}

/* How the violations depart from the bugs that apply, or NULL if they are just those. */
static const char *departure(const SimResult *result, const GPtrArray *bugs) {
  guint cause = result->violations.items[0].step;
  gboolean explains_cause = FALSE;
  gboolean lists_consequences = FALSE;
  gboolean named[SIM_N_RULES] = {0};

  for (guint i = 0; i < bugs->len; i++) {
    const SimKnownBug *bug = bugs->pdata[i];
    const SimViolation *showing = first_showing(result, bug);
    if (showing == NULL)
      return say_missing(result, bug);
    explains_cause = explains_cause || showing->step == cause;
    lists_consequences = lists_consequences || bug->then.given;
    named[bug->breaks] = TRUE;
    SIM_EACH (rule, bug->then)
      named[*rule] = TRUE;
  }

  if (!explains_cause)
    return sim_arena_printf(result->arena, "%s broke in step %u, before any known bug showed",
                            name_of(result->violations.items[0].rule), cause);
  SIM_EACH (violation, result->violations)
    if (lists_consequences && !named[violation->rule])
      return sim_arena_printf(result->arena,
                              "%s broke in step %u, and no known bug lists it under `then`",
                              name_of(violation->rule), violation->step);
  return NULL;
}

void sim_verdict_reach(SimResult *result, const SimScenario *scenario, const SimVersion *version) {
  g_autoptr(GPtrArray) bugs = g_ptr_array_new();
  SIM_EACH (bug, scenario->known_bugs)
    if (sim_range_contains(bug->versions, version))
      g_ptr_array_add(bugs, (gpointer)bug);

  if (bugs->len == 0) {
    result->status = result->violations.len == 0 ? SIM_STATUS_PASSED : SIM_STATUS_FAILED;
  } else if (result->violations.len == 0) {
    result->status = SIM_STATUS_FIXED;
    result->reason = say_missing(result, bugs->pdata[0]);
  } else {
    result->reason = departure(result, bugs);
    result->status = result->reason == NULL ? SIM_STATUS_REPRODUCED : SIM_STATUS_FAILED;
  }
}
