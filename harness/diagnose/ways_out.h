/* Which of the things that an operator might do are safe, and in what order they mend a node. */
#pragma once

#include "diagnose/attempt.h"

typedef struct {
  const char *title;
  SimOutcome outcome;
  SimOutcome after_restart; /* Tried only if `outcome` has no harm. */
} SimWay;

typedef struct {
  const SimModelState *state;
  guint n_at_fault; /* Of its mounts. */
  GQueue ways;      /* Of SimWay: each action by itself. */

  /* Of SimAction: an order that removes every mount at fault. Empty if none was found. */
  GQueue plan;
  SimOutcome plan_outcome; /* Any harm in it is no threat to data, and no order was without. */
  SimOutcome plan_after_restart;
  SimOutcome rerun; /* Has harm if the jobs that the plan stops cannot be run here again. */

  const char *scenario; /* It follows the plan. */
  const char *fixture;
} SimWaysOut;

/* `upgrades` is an array of the SimVersion to try, in order. `fixture` is the name under which the
 * scenario looks for its own. The result lives in `arena`. Fails if the state does not load. */
SimWaysOut *sim_ways_out_find(SimArena *arena, const SimModelRunner *runner,
                              const SimModelState *state, const GArray *upgrades,
                              const char *fixture, GError **error);
