/* What a task does with its volume: it sees it, reads and writes through its own mount. */
#pragma once

#include "runner/runner.h"

/* Returns a new array with the SimUse that `selector` picks in each allocation that it means. Gives
 * NULL, and a new sentence, unless each has a running task with that mount. */
GPtrArray *sim_runner_select_uses(SimRunner *runner, const SimSelector *selector,
                                  char **out_problem);

/* Both return as sim_runner_access() does. A NULL `file` is the block device. */
int sim_runner_look(SimRunner *runner, const SimUse *use);
int sim_runner_read(SimRunner *runner, const SimUse *use, const char *file, char **out_data);

/* The `write` step. A write that hangs is judged when it ends, in a later step. */
gboolean sim_runner_write(SimRunner *runner, const SimStep *step);
