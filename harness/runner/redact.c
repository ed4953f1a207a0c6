#include "runner/redact.h"

static void redact_violations(SimArena *arena, SimViolations violations, SimSecrets secrets) {
  SIM_EACH (violation, violations) {
    violation->message = sim_redact(arena, secrets, violation->message);
    violation->harm = sim_redact(arena, secrets, violation->harm);
  }
}

void sim_result_redact(SimResult *result, SimSecrets secrets) {
  if (secrets.len == 0)
    return;
  result->reason = sim_redact(result->arena, secrets, result->reason);
  redact_violations(result->arena, result->violations, secrets);
  redact_violations(result->arena, result->warnings, secrets);
  SIM_EACH (event, result->events)
    if ((*event)->kind != SIM_EVENT_VIOLATION && (*event)->kind != SIM_EVENT_CLAIM)
      (*event)->text = sim_redact(result->arena, secrets, (*event)->text);
}
