/* Waiting between two looks at real programs, while a step settles. */
#pragma once

#include "fiber/sched.h"

/* `enough` is as for a SimEngine's `settle`, and may be NULL. */
static inline gboolean sim_has_enough(const gboolean *enough) {
  return enough != NULL && *enough;
}

/* Sleeps for `duration`, or until there is enough. Returns FALSE if cancelled. */
gboolean sim_nap(SimSched *sched, SimDuration duration, const gboolean *enough);
