#include "process/nap.h"

/* The next step of a `parallel` should follow an answer at once, so that is looked for often. */
#define ANSWER_INTERVAL (2 * SIM_MILLISECOND)

gboolean sim_nap(SimSched *sched, SimDuration duration, const gboolean *enough) {
  SimDuration slice = enough != NULL ? ANSWER_INTERVAL : duration;
  for (SimDuration slept = 0; slept < duration && !sim_has_enough(enough); slept += slice)
    if (!sim_sleep(sched, slice))
      return FALSE;
  return TRUE;
}
