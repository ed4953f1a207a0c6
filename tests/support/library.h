/* For tests over the scenarios that come with the program. All lives in `arena`. */
#pragma once

#include "support/run.h"

/* Loads the one scenario in scenarios/NAME.yaml. */
SimScenario *test_library_scenario(SimArena *arena, const char *name);

/* Returns a new array of every SimScenario in the folders of scenarios/SYSTEM. */
GPtrArray *test_library(SimArena *arena, const char *system);

/* Fails the test unless each scenario passes, or reproduces its known bugs, on each of its own
 * versions and on every one of a hundred seeds. */
void test_expect_verdicts(const GPtrArray *library);

/* The scenario with switch `index` the other way from how it is on `version`. */
SimScenario test_flip(const SimScenario *scenario, const char *version, guint index);

/* Returns a new string with all of a result that a switch may be seen to change. */
typedef char *(*TestTellFunc)(const SimResult *result);

/* Whether flipping the switch changes what `tell` says: of one run, or of any in the library. */
gboolean test_flip_shows(const SimScenario *scenario, const char *version, guint index,
                         TestTellFunc tell);
gboolean test_flip_shows_anywhere(const GPtrArray *library, guint index, TestTellFunc tell);
