#include "runner/access.h"

#include "world/node.h"

typedef struct {
  SimSched *sched;
  SimAccess *access;
  int result;
  SimCond done;
} Attempt;

static void attempt_access(gpointer data) {
  Attempt *attempt = data;
  attempt->result = attempt->access->perform(attempt->access);
  sim_cond_signal(attempt->sched, &attempt->done);
}

int sim_stage_access(SimStage *stage, SimAccess *access) {
  SimDuration patience = sim_stage_disk_patience(stage);
  if (patience == 0)
    return access->perform(access);

  Attempt attempt = {.sched = stage->sched, .access = access};
  g_autoptr(SimScope) scope = sim_scope_new(stage->sched);
  sim_spawn(scope, attempt_access, &attempt, NULL);
  return sim_cond_wait(stage->sched, &attempt.done, patience) == SIM_WOKEN ? attempt.result
                                                                           : SIM_ACCESS_HUNG;
}

static int stat_path(SimAccess *access) {
  return sim_root_stat(access->node->root, access->path, NULL);
}

int sim_stage_stat(SimStage *stage, SimNode *node, const char *path) {
  return sim_stage_access(stage, &(SimAccess){node, path, stat_path});
}

const char *sim_access_describe(int result) {
  if (result == 0)
    return "no error";
  return result == SIM_ACCESS_HUNG ? "no answer, as the disk hangs" : strerrorname_np(result);
}
