/* The ways in which a fiber waits. */
#include "fiber/fiber.h"
#include "fiber/mutex.h"

enum {
  UNLOCKS_PER_UPSET = 3,
};

gboolean sim_sleep(SimSched *sched, SimDuration duration) {
  return sim_fiber_park(sched, NULL, duration) != SIM_CANCELLED;
}

gboolean sim_work(SimSched *sched, SimDuration duration) {
  if (sim_cancelled(sched))
    return FALSE;
  if (sched->clock == SIM_CLOCK_REAL)
    return TRUE;
  if (sched->random != NULL)
    duration = (SimDuration)((double)duration * g_rand_double_range(sched->random, 0.5, 1.5));
  return sim_work_exactly(sched, duration);
}

gboolean sim_work_exactly(SimSched *sched, SimDuration duration) {
  if (sim_cancelled(sched))
    return FALSE;

  /* If nothing else could happen meanwhile, the clock can move without a switch. */
  if (sched->clock == SIM_CLOCK_VIRTUAL && sched->turns_left > 0 &&
      g_queue_is_empty(&sched->runnable) && sched->now + duration < sim_sched_next_due(sched)) {
    sched->turns_left--;
    sched->now += duration;
    return TRUE;
  }

  sched->current->working = TRUE;
  sched->n_working++;
  return sim_sleep(sched, duration);
}

gboolean sim_wait_for_batch(SimSched *sched, SimDuration duration) {
  sched->last_batch = MAX(sched->last_batch, sim_now(sched) + duration);
  return sim_work_exactly(sched, duration);
}

SimTime sim_sched_last_batch(const SimSched *sched) {
  return sched->last_batch;
}

SimWake sim_cond_wait(SimSched *sched, SimCond *cond, SimDuration timeout) {
  return sim_fiber_park(sched, &cond->waiters, timeout);
}

void sim_cond_signal(SimCond *cond) {
  SimFiber *fiber = g_queue_peek_head(&cond->waiters);
  if (fiber == NULL)
    return;
  fiber->signalled = TRUE;
  sim_fiber_wake(fiber);
}

void sim_cond_broadcast(SimCond *cond) {
  while (!g_queue_is_empty(&cond->waiters))
    sim_cond_signal(cond);
}

gboolean sim_sched_is_busy(const SimSched *sched) {
  return sched->runnable.length > 0 || sched->n_working > 0;
}

SimWake sim_wait_idle(SimSched *sched, SimDuration timeout) {
  return sim_cond_wait(sched, &sched->idle, timeout);
}

void sim_sched_nudge(SimSched *sched) {
  sim_cond_broadcast(&sched->idle);
}

SimWake sim_mutex_lock(SimSched *sched, SimMutex *mutex, SimDuration timeout) {
  if (sim_cancelled(sched))
    return SIM_CANCELLED;
  if (!mutex->locked) {
    mutex->locked = TRUE;
    return SIM_WOKEN;
  }
  SimWake wake = mutex->reversed ? sim_fiber_park_first(sched, &mutex->turn.waiters, timeout)
                                 : sim_cond_wait(sched, &mutex->turn, timeout);
  /* Cancelled after the lock was handed over, but before it could be used. */
  if (wake == SIM_CANCELLED && sched->current->signalled)
    sim_mutex_unlock(mutex);
  return wake;
}

/* `place` counts from the front of the line. */
static void hand_over(SimMutex *mutex, guint place) {
  GQueue *waiters = &mutex->turn.waiters;
  mutex->locked = !g_queue_is_empty(waiters);
  if (!mutex->locked)
    return;
  SimFiber *fiber =
      g_queue_peek_nth(waiters, mutex->reversed ? waiters->length - 1 - place : place);
  fiber->signalled = TRUE;
  sim_fiber_wake(fiber);
}

void sim_mutex_unlock(SimMutex *mutex) {
  hand_over(mutex, 0);
}

void sim_mutex_unlock_to_newest(SimSched *sched, SimMutex *mutex) {
  guint waiting = mutex->turn.waiters.length;
  gboolean upset = waiting > 1 && sim_choose(sched, UNLOCKS_PER_UPSET) == 1;
  mutex->reversed = !mutex->reversed;
  hand_over(mutex, upset ? sim_choose(sched, waiting) : 0);
}
