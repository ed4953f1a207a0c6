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
  sim_cond_signal(&attempt->done);
}

int sim_runner_access(SimRunner *runner, SimAccess *access) {
  SimDuration timeout = sim_runner_disk_timeout(runner);
  if (timeout == 0)
    return access->perform(access);

  Attempt attempt = {.sched = runner->sched, .access = access};
  g_autoptr(SimScope) scope = sim_scope_new(runner->sched);
  sim_spawn(scope, attempt_access, &attempt, NULL);
  return sim_cond_wait(runner->sched, &attempt.done, timeout) == SIM_WOKEN ? attempt.result
                                                                           : SIM_ACCESS_HUNG;
}

static int stat_path(SimAccess *access) {
  return sim_root_stat(access->node->root, access->path, NULL);
}

int sim_runner_stat(SimRunner *runner, SimNode *node, const char *path) {
  return sim_runner_access(runner, &(SimAccess){node, path, stat_path});
}

const char *sim_access_describe(int result) {
  if (result == 0)
    return "no error";
  return result == SIM_ACCESS_HUNG ? "no answer, as the disk hangs" : strerrorname_np(result);
}
