/* A lock for fibers, which get it in turn. */
#pragma once

#include "fiber/sched.h"

/* All zero is a valid, unlocked one. */
typedef struct {
  gboolean locked;
  SimCond turn;
  gboolean reversed; /* The line runs from the last of `turn`'s waiters to the first. */
} SimMutex;

/* The caller holds the lock only after SIM_WOKEN, and must then unlock it even if cancelled. */
SimWake sim_mutex_lock(SimSched *sched, SimMutex *mutex, SimDuration timeout);
void sim_mutex_unlock(SimMutex *mutex);

/* Unlocks as if all the waiters woke, newest first, and those that lost queued again in that order.
 * That is what goroutines mostly do; on a seed other than 0, any waiter wins now and then. */
void sim_mutex_unlock_to_newest(SimSched *sched, SimMutex *mutex);
