#include "systems/nomad/model/task_clock.h"

static SimTime now(const NomadTaskClock *clock) {
  return (clock->stopped ? clock->stopped_at : sim_now(clock->sched)) - clock->lost;
}

void nomad_task_clock_stop(NomadTaskClock *clock) {
  if (clock->stopped)
    return;
  clock->stopped = TRUE;
  clock->stopped_at = sim_now(clock->sched);
}

void nomad_task_clock_start(NomadTaskClock *clock) {
  if (!clock->stopped)
    return;
  clock->stopped = FALSE;
  clock->lost += sim_now(clock->sched) - clock->stopped_at;
  sim_cond_broadcast(&clock->started);
}

gboolean nomad_task_clock_sleep(NomadTaskClock *clock, SimDuration duration) {
  SimTime due = now(clock) + duration;
  while (now(clock) < due) {
    if (!sim_sleep(clock->sched, due - now(clock)))
      return FALSE;
    if (clock->stopped && now(clock) < due &&
        sim_cond_wait(clock->sched, &clock->started, SIM_FOREVER) == SIM_CANCELLED)
      return FALSE;
  }
  return TRUE;
}
