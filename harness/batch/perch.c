#include "batch/perch.h"

#include "base/process.h"

#define LONGEST_STAY (100 * G_TIME_SPAN_MILLISECOND)

void sim_perch_take(SimPerch *perch) {
  gint64 now = g_get_monotonic_time();
  if (perch->until != 0) {
    if (now >= perch->until)
      sim_perch_leave(perch);
    return;
  }
  if (sched_getaffinity(0, sizeof perch->allowed, &perch->allowed) != 0)
    return;
  sim_stay_on_this_cpu();
  perch->until = now + LONGEST_STAY;
}

void sim_perch_leave(SimPerch *perch) {
  if (perch->until != 0)
    sched_setaffinity(0, sizeof perch->allowed, &perch->allowed);
  perch->until = 0;
}
