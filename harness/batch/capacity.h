/* How many runs this machine can make at once. */
#pragma once

#include "batch/task.h"

/* The cores that this process may use. */
guint sim_count_cores(void);

/* Returns `wanted`, or the default for `tasks` if that is 0, as far as the limit on open files
 * allows. */
guint sim_choose_jobs(SimTasks tasks, guint wanted);
