/* The `expect` step. */
#pragma once

#include "runner/stage.h"

gboolean sim_stage_expect(SimStage *stage, const SimStep *step);

/* One for each subject. Each returns NULL if the expectation holds now, and otherwise a new
 * sentence that says what is there instead. */
char *sim_expect_job(SimStage *stage, const SimStep *step);
char *sim_expect_node(SimStage *stage, const SimStep *step);
char *sim_expect_volume(SimStage *stage, const SimStep *step);
char *sim_expect_call(SimStage *stage, const SimStep *step);
char *sim_expect_order(SimStage *stage, const SimStep *step);
char *sim_expect_metric(SimStage *stage, const SimStep *step);
