#include "runner/verdict.h"

static const char *name_of(SimRule rule) {
  return sim_name_of(&sim_rule_names, rule);
}

/* The first violation that is this bug, or NULL. */
static const SimViolation *first_showing(const SimResult *result, const SimKnownBug *bug,
                                         const SimVersion *version) {
  SIM_EACH (violation, result->violations)
    if (violation->rule == bug->breaks && (bug->step == 0 || bug->step == violation->step))
      return sim_range_contains(bug->versions, version) ? violation : NULL;
  return NULL;
}

gboolean sim_verdict_shows_bug(const SimResult *result, const SimKnownBug *bug,
                               const SimVersion *version) {
  return first_showing(result, bug, version) != NULL;
}

/* The first violation that no known bug accounts for, or NULL. `out_is_cause` says whether it came
 * before any of them showed. */
static const SimViolation *first_unexplained(const SimResult *result, const SimScenario *scenario,
                                             const SimVersion *version, gboolean *out_is_cause) {
  gboolean lists_consequences = FALSE;
  gboolean named[SIM_N_RULES] = {0};
  *out_is_cause = TRUE;
  SIM_EACH (bug, scenario->known_bugs) {
    const SimViolation *showing = first_showing(result, bug, version);
    if (showing == NULL)
      continue;
    *out_is_cause = *out_is_cause && showing->step != result->violations.items[0].step;
    lists_consequences = lists_consequences || bug->then.given;
    named[bug->breaks] = TRUE;
    SIM_EACH (rule, bug->then)
      named[*rule] = TRUE;
  }

  SIM_EACH (violation, result->violations)
    if (*out_is_cause || (lists_consequences && !named[violation->rule]))
      return violation;
  return NULL;
}

gboolean sim_verdict_is_explained(const SimResult *result, const SimScenario *scenario,
                                  const SimVersion *version) {
  gboolean is_cause = FALSE;
  return first_unexplained(result, scenario, version, &is_cause) == NULL;
}

static const char *say_missing(const SimResult *result, const SimKnownBug *bug) {
  if (bug->step == 0)
    return sim_arena_printf(result->arena, "the known bug on line %u did not break %s",
                            bug->pos.line, name_of(bug->breaks));
  return sim_arena_printf(result->arena, "the known bug on line %u did not break %s in step %u",
                          bug->pos.line, name_of(bug->breaks), bug->step);
}

static const char *say_unexplained(const SimResult *result, const SimViolation *violation,
                                   gboolean is_cause) {
  return sim_arena_printf(
      result->arena, "%s broke in step %u, %s", name_of(violation->rule), violation->step,
      is_cause ? "before any known bug showed" : "and no known bug lists it under `then`");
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

  gboolean is_cause = FALSE;
  const SimViolation *unexplained = first_unexplained(result, scenario, version, &is_cause);
  if (unexplained == NULL)
    return;
  result->status = SIM_STATUS_FAILED;
  if (any_applies && missing == NULL)
    result->reason = say_unexplained(result, unexplained, is_cause);
}
