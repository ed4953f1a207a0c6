#include "runner/result.h"

const SimNames sim_status_names =
    SIM_NAMES("passed", "reproduced", "fixed", "failed", "skipped", "error");

SimResult *sim_result_new(SimStatus status, const char *reason) {
  SimArena *arena = sim_arena_new();
  SimResult *result = sim_arena_array(arena, SimResult, 1);
  *result =
      (SimResult){.arena = arena, .status = status, .reason = sim_arena_strdup(arena, reason)};
  return result;
}

void sim_result_free(SimResult *result) {
  if (result != NULL)
    sim_arena_free(result->arena);
}
