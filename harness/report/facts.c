#include "report/facts.h"

enum {
  LONGEST_GIST = 1000,
};

SimViolations sim_result_cause(const SimResult *result) {
  SimViolations cause = {.items = result->violations.items};
  SIM_EACH (violation, result->violations) {
    if (violation->step != cause.items[0].step)
      break;
    cause.len++;
  }
  return cause;
}

SimViolations sim_result_consequences(const SimResult *result) {
  SimViolations cause = sim_result_cause(result);
  if (cause.len == 0)
    return cause;
  return (SimViolations){cause.items + cause.len, result->violations.len - cause.len};
}

gboolean sim_record_bug_applies(const SimRecord *record, const SimKnownBug *bug) {
  return sim_range_contains(bug->versions, &record->version);
}

static const SimKnownBug *bug_that_names(const SimRecord *record, const SimViolation *violation) {
  SIM_EACH (bug, record->scenario->known_bugs)
    if (bug->breaks == violation->rule && sim_record_bug_applies(record, bug) &&
        (!bug->step.given || bug->step.value == violation->step))
      return bug;
  return NULL;
}

const SimViolation *sim_record_chief_violation(const SimRecord *record) {
  SimViolations cause = sim_result_cause(record->result);
  SIM_EACH (violation, cause)
    if (bug_that_names(record, violation) != NULL)
      return violation;
  return cause.len > 0 ? cause.items : NULL;
}

const SimKnownBug *sim_record_worst_bug(const SimRecord *record) {
  if (record->result->status != SIM_STATUS_REPRODUCED)
    return NULL;
  const SimKnownBug *worst = NULL;
  SIM_EACH (violation, record->result->violations) {
    const SimKnownBug *bug = bug_that_names(record, violation);
    if (bug != NULL && (worst == NULL || sim_known_bug_impact(bug) < sim_known_bug_impact(worst)))
      worst = bug;
  }
  return worst;
}

SimPos sim_record_step_pos(const SimRecord *record, guint step) {
  SimSteps steps = record->scenario->steps;
  guint nearest = MIN(step, steps.len);
  return nearest == 0 ? record->scenario->pos : steps.items[nearest - 1].pos;
}

const char *sim_record_step_text(const SimRecord *record, guint step) {
  SimSteps steps = record->scenario->steps;
  if (step == 0)
    return record->scenario->fixture.file != NULL ? "the fixture" : "the set-up";
  if (step > steps.len)
    return "the grace period after the last step";
  const SimStep *written = &steps.items[step - 1];
  return written->text != NULL ? written->text : sim_name_of(&sim_verb_names, written->verb);
}

SimPos sim_record_pos(const SimRecord *record) {
  const SimViolation *chief = sim_record_chief_violation(record);
  if (chief != NULL)
    return sim_record_step_pos(record, chief->step);
  if (record->result->status == SIM_STATUS_FIXED)
    SIM_EACH (bug, record->scenario->known_bugs)
      if (sim_record_bug_applies(record, bug))
        return bug->pos;
  return record->scenario->pos;
}

const char *sim_record_status(const SimRecord *record) {
  return sim_name_of(&sim_status_names, record->result->status);
}

const char *sim_record_disk(const SimRecord *record) {
  return record->disk == SIM_DISK_FUSE ? "fuse" : "memory";
}

char *sim_record_target(const SimRecord *record) {
  return g_strdup_printf("%s%s %s", sim_record_is_real(record) ? "real " : "",
                         record->scenario->dialect->name, record->version.text);
}

char *sim_record_title(const SimRecord *record) {
  g_autofree char *target = sim_record_target(record);
  return g_strdup_printf("%s (%s)", record->scenario->name, target);
}

const char *sim_violation_fault(const SimViolation *violation) {
  static const char *const phrases[] = {
      [SIM_PARTY_UNSTATED] = "",
      [SIM_PARTY_ORCHESTRATOR] = " (the orchestrator's fault)",
      [SIM_PARTY_DRIVER] = " (the driver's fault)",
  };
  return phrases[violation->at_fault];
}

static char *whole_gist(const SimRecord *record) {
  const SimResult *result = record->result;
  const SimViolation *chief = sim_record_chief_violation(record);
  if (chief != NULL && result->status != SIM_STATUS_ERROR)
    return g_strdup_printf("%s at step %u%s: %s%s%s", sim_name_of(&sim_rule_names, chief->rule),
                           chief->step, sim_violation_fault(chief), chief->message,
                           chief->harm != NULL ? "; " : "", chief->harm != NULL ? chief->harm : "");
  if (result->reason != NULL)
    return g_strndup(result->reason, strcspn(result->reason, "\n"));
  if (result->status == SIM_STATUS_FIXED)
    return g_strdup("nothing broke, though a known bug applies to this version");
  return g_strdup("");
}

/* A message may quote megabytes of a file, which is more than XML parsers take in an attribute. */
char *sim_record_gist(const SimRecord *record) {
  g_autofree char *gist = whole_gist(record);
  if (strlen(gist) <= LONGEST_GIST)
    return g_steal_pointer(&gist);
  const char *cut = g_utf8_find_prev_char(gist, gist + LONGEST_GIST);
  return g_strdup_printf("%.*s…", cut != NULL ? (int)(cut - gist) : 0, gist);
}

char *sim_record_known_failure(const SimRecord *record) {
  const SimKnownBug *bug = sim_record_worst_bug(record);
  g_autofree char *gist = sim_record_gist(record);
  if (bug == NULL || bug->symptom == NULL)
    return g_strdup_printf("known bug: %s", gist);
  return g_strdup_printf("known bug: %s (%s)", bug->symptom, gist);
}
