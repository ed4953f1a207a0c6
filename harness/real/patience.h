/* Time as the agents experience it.
 *
 * On a loaded machine an agent may wait seconds for a processor, so wall time says little about
 * whether it has had its chance. The kernel knows: it marks such threads runnable. */
#pragma once

#include "fiber/sched.h"

/* Whether any other process in the sandbox is running, or waiting to. */
gboolean real_sandbox_is_busy(void);

/* A deadline that comes ten times more slowly while the sandbox is busy. */
typedef struct {
  SimSched *sched;
  SimDuration left;
  SimTime checked;
} RealPatience;

RealPatience real_patience(SimSched *sched, SimDuration duration);

/* Counts the time since the last check. */
gboolean real_patience_has_run_out(RealPatience *patience);
