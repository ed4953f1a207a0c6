/* The time that a `stop_delay` counts. As on binaries, it all but stands still while a request
 * settles, so that a scenario can rely on a task to outlast the next few requests. */
#pragma once

#include "fiber/sched.h"

/* All zero but for `sched`, it runs. */
typedef struct {
  SimSched *sched;
  gboolean stopped;
  SimTime stopped_at;
  SimDuration lost; /* In earlier stops. */
  SimCond started;
} NomadTaskClock;

/* Neither does anything to a clock that is in that state. */
void nomad_task_clock_stop(NomadTaskClock *clock);
void nomad_task_clock_start(NomadTaskClock *clock);

/* A timer on this clock. Returns FALSE if cancelled. */
gboolean nomad_task_clock_sleep(NomadTaskClock *clock, SimDuration duration);
