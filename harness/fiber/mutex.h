/* A fair lock for fibers. */
#pragma once

#include "fiber/sched.h"

/* All zero is a valid, unlocked one. */
typedef struct {
  gboolean locked;
  SimCond turn;
} SimMutex;

/* The caller holds the lock only after SIM_WOKEN, and must then unlock it even if cancelled. */
SimWake sim_mutex_lock(SimSched *sched, SimMutex *mutex, SimDuration timeout);
void sim_mutex_unlock(SimMutex *mutex);
