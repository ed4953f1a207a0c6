/* Short Swarm scenarios for tests. */
#pragma once

#include <criterion/criterion.h>

#include "support/run.h"

/* The start of a scenario in which the unstage that every release skips is out of the way. */
#define SWARM "system: swarm\nswitches: {always_unstage: true}\n"
#define TWO_NODES SWARM "nodes: [n1, n2]\n"
#define DATA "volumes: [{id: data}]\n"
#define SHARED_DATA "volumes: [{id: data, scope: multi, sharing: all}]\n"

/* Fails the test unless the scenario passes on each of several schedules. */
static inline void assert_passes(const char *yaml) {
  test_assert_breaks_on_seeds(yaml, "", 20);
}
