#include "runner/verdict.h"

#include "runner/affected.h"

static const char *name_of(SimRule rule) {
  return sim_name_of(&sim_rule_names, rule);
}

/* The first violation that is this bug, or NULL. */
static const SimViolation *first_showing(const SimResult *result, const SimKnownBug *bug,
                                         const SimVersion *version) {
  SIM_EACH (violation, result->violations)
    if (violation->rule == bug->breaks && (!bug->step.given || bug->step.value == violation->step))
      return sim_range_contains(bug->versions, version) ? violation : NULL;
  return NULL;
}

gboolean sim_verdict_shows_bug(const SimResult *result, const SimKnownBug *bug,
                               const SimVersion *version) {
  return first_showing(result, bug, version) != NULL;
}

static const SimViolation *first_unrelated(const SimResult *result, const GPtrArray *showings) {
  g_autoptr(SimAffected) affected = sim_affected_new(result, showings);
  SIM_EACH (violation, result->violations)
    if (!sim_affected_covers(affected, violation))
      return violation;
  return NULL;
}

/* The first violation that no known bug accounts for, with a clause on why not; or NULL. */
static const SimViolation *first_unexplained(const SimResult *result, const SimScenario *scenario,
                                             const SimVersion *version, const char **out_why) {
  if (result->violations.len == 0)
    return NULL;
  g_autoptr(GPtrArray) showings = g_ptr_array_new();
  gboolean explains_cause = FALSE;
  gboolean lists_consequences = FALSE;
  gboolean named[SIM_N_RULES] = {0};
  SIM_EACH (bug, scenario->known_bugs) {
    const SimViolation *showing = first_showing(result, bug, version);
    if (showing == NULL)
      continue;
    g_ptr_array_add(showings, (gpointer)showing);
    explains_cause = explains_cause || showing->step == result->violations.items[0].step;
    lists_consequences = lists_consequences || bug->then.given;
    named[bug->breaks] = TRUE;
    SIM_EACH (rule, bug->then)
      named[*rule] = TRUE;
  }

  if (!explains_cause) {
    *out_why = "before any known bug showed";
    return result->violations.items;
  }
  if (!lists_consequences) {
    *out_why = "away from the volumes and jobs of any known bug";
    return first_unrelated(result, showings);
  }
  *out_why = "and no known bug lists it under `then`";
  SIM_EACH (violation, result->violations)
    if (!named[violation->rule])
      return violation;
  return NULL;
}

gboolean sim_verdict_is_explained(const SimResult *result, const SimScenario *scenario,
                                  const SimVersion *version) {
  const char *why = NULL;
  return first_unexplained(result, scenario, version, &why) == NULL;
}

static const char *say_missing(const SimResult *result, const SimKnownBug *bug) {
  if (!bug->step.given)
    return sim_arena_printf(result->arena, "the known bug on line %u did not break %s",
                            bug->pos.line, name_of(bug->breaks));
  return sim_arena_printf(result->arena, "the known bug on line %u did not break %s in step %u",
                          bug->pos.line, name_of(bug->breaks), (guint)bug->step.value);
}

void sim_verdict_set_explained(SimResult *result, const SimKnownBug *missing) {
  result->reason = missing != NULL ? say_missing(result, missing) : NULL;
  if (result->violations.len == 0)
    result->status = missing != NULL ? SIM_STATUS_FIXED : SIM_STATUS_PASSED;
  else
    result->status = missing != NULL ? SIM_STATUS_FAILED : SIM_STATUS_REPRODUCED;
}

void sim_verdict_reach(SimResult *result, const SimScenario *scenario, const SimVersion *version) {
  gboolean any_applies = FALSE;
  const SimKnownBug *missing = NULL;
  SIM_EACH (bug, scenario->known_bugs) {
    if (!sim_range_contains(bug->versions, version))
      continue;
    any_applies = TRUE;
    if (missing == NULL && !bug->sometimes && !sim_verdict_shows_bug(result, bug, version))
      missing = bug;
  }
  sim_verdict_set_explained(result, missing);

  const char *why = NULL;
  const SimViolation *unexplained = first_unexplained(result, scenario, version, &why);
  if (unexplained == NULL)
    return;
  result->status = SIM_STATUS_FAILED;
  if (any_applies && missing == NULL)
    result->reason = sim_arena_printf(result->arena, "%s broke in step %u, %s",
                                      name_of(unexplained->rule), unexplained->step, why);
}
