/* Time as the agents experience it.
 *
 * On a loaded machine an agent may wait seconds for a processor, so wall time says little about
 * whether it has had its chance. The kernel knows: it marks such threads runnable. */
#pragma once

#include "fiber/sched.h"

/* Whether any other process in the sandbox is running or waiting to, or this one has I/O to do. */
gboolean sim_sandbox_is_busy(void);

/* What the wall time since the last look is worth: a tenth if the sandbox is busy now. */
SimDuration sim_experienced_time(SimDuration wall);

/* A deadline in such time. */
typedef struct {
  SimSched *sched;
  SimDuration left;
  SimTime checked;
} SimLoadDeadline;

SimLoadDeadline sim_load_deadline(SimSched *sched, SimDuration duration);

/* Counts the time since the last check. */
gboolean sim_load_deadline_has_passed(SimLoadDeadline *deadline);
