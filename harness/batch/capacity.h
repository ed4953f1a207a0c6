/* How many runs this machine can make at once. */
#pragma once

#include "batch/task.h"

/* The cores that this process may use. */
guint sim_count_cores(void);

guint sim_default_jobs(SimTasks tasks);
