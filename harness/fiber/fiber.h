/* The insides of the scheduler, shared by the files of this folder alone. */
#pragma once

#include "fiber/sched.h"
#include "fiber/timer_heap.h"

typedef struct {
  SimTimerHeapEntry timer; /* First, so that an entry leads back to its fiber. */
  SimSched *sched;
  SimScope *scope; /* NULL once it is cancelled. */
  GList scope_link;

  SimFiberFunc func;
  gpointer data;
  GDestroyNotify destroy;
  SimStack *stack; /* NULL until it first runs. */

  GQueue *queue; /* The runnable fibers, a condition's waiters, or NULL. */
  GList queue_link;
  gboolean working; /* Its timer stands for work under way. */
  gboolean signalled;
  gboolean running; /* It is on the processor, or has resumed a fiber that is. */
  gboolean cancelled;
} SimFiber;

struct SimScope {
  SimSched *sched;
  GQueue fibers;
};

struct SimSched {
  SimStacks *stacks;
  SimClock clock;
  GRand *random; /* NULL for seed 0. */

  SimTime now;  /* On the virtual clock. */
  gint64 epoch; /* On the real clock, the monotonic time at which it began. */
  SimTimerHeap timers;
  GQueue runnable;
  guint n_working;
  SimTime last_batch;
  SimCond idle;
  SimFiber *current;

  guint turns_left; /* Until the next look at the wall clock. */
  GError *failure;
};

/* Takes the fiber off whatever it waits for, and queues it to run. */
void sim_fiber_wake(SimFiber *fiber);

/* Runs the fiber until it waits or ends. One that ends is freed. */
void sim_fiber_resume(SimFiber *fiber);

/* Parks the calling fiber on `queue`, if given, for at most `timeout`. */
SimWake sim_fiber_park(SimSched *sched, GQueue *queue, SimDuration timeout);

/* The same, at the head of `queue`. */
SimWake sim_fiber_park_first(SimSched *sched, GQueue *queue, SimDuration timeout);
