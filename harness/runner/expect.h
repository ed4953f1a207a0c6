/* The `expect` step. */
#pragma once

#include "runner/runner.h"

gboolean sim_runner_expect(SimRunner *runner, const SimStep *step);

/* One for each subject. Each returns NULL if the expectation holds now, and otherwise a new
 * sentence that says what is there instead. */
char *sim_expect_job(SimRunner *runner, const SimStep *step);
char *sim_expect_node(SimRunner *runner, const SimStep *step);
char *sim_expect_volume(SimRunner *runner, const SimStep *step);
char *sim_expect_call(SimRunner *runner, const SimStep *step);
char *sim_expect_order(SimRunner *runner, const SimStep *step);
char *sim_expect_metric(SimRunner *runner, const SimStep *step);

/* The volume whose mount is missing from the node or should not be there, or NULL. */
const SimBacking *sim_expect_node_culprit(SimRunner *runner, const SimStep *step);
