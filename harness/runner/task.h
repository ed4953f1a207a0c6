/* What a task does with its volume: it sees it, reads and writes through its own mount. */
#pragma once

#include "runner/stage.h"

/* Returns a new array with the SimUse that `selector` picks in each allocation that it means. Gives
 * NULL, and a new sentence, unless each has a running task with that mount. */
GPtrArray *sim_stage_select_uses(SimStage *stage, const SimSelector *selector, char **out_problem);

/* Both return as sim_stage_access() does. A NULL `file` is the block device. */
int sim_stage_look(SimStage *stage, const SimUse *use);
int sim_stage_read(SimStage *stage, const SimUse *use, const char *file, char **out_data);

/* The `write` step. A write that hangs is judged when it ends, in a later step. */
gboolean sim_stage_write(SimStage *stage, const SimStep *step);
