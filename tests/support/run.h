/* Runs scenarios written inside a test, on the memory disk. */
#pragma once

#include "runner/run.h"

/* Loads one scenario into `arena`. The test fails if the text is not valid. */
const SimScenario *test_load(SimArena *arena, const char *yaml);

/* Runs it on its system's model. A NULL `version` is the scenario's first. */
SimResult *test_run_scenario(const SimScenario *scenario, const char *version, guint64 seed);

/* Loads and runs, on the first version with seed 0. */
SimResult *test_run(const char *yaml);

/* Returns a new string of what broke, in order, such as "wrong-volume@3 expect@4". Repeats of a
 * rule within a step are left out. */
char *test_broken(const SimResult *result);

/* Returns a new string with the status and the whole timeline, for a failed assertion's message. */
char *test_describe(const SimResult *result);

/* Runs the scenario, and fails the test unless test_broken() gives `broken`. */
void test_assert_breaks(const char *yaml, const char *broken);

/* The same on each of the first `n_seeds`, for a scenario without known bugs. */
void test_assert_breaks_on_seeds(const char *yaml, const char *broken, guint n_seeds);
