#include "batch/task.h"

gboolean sim_task_counts_as_failure(const SimTask *task, SimStatus status, SimPolicy policy) {
  switch (status) {
  case SIM_STATUS_PASSED:
    return FALSE;
  case SIM_STATUS_REPRODUCED:
    return policy.fail_on_known;
  case SIM_STATUS_FIXED:
    return !policy.allow_fixed;
  case SIM_STATUS_SKIPPED:
    return policy.no_skip && task->obstacle == SIM_OBSTACLE_MISSING_BINARY;
  default:
    return TRUE;
  }
}
