/* The life of a fiber: spawning, parking, waking and cancelling. */
#include "fiber/fiber.h"

static void enqueue(SimFiber *fiber, GQueue *queue) {
  fiber->queue = queue;
  g_queue_push_tail_link(queue, &fiber->queue_link);
}

static void stop_waiting(SimFiber *fiber) {
  if (fiber->queue != NULL)
    g_queue_unlink(g_steal_pointer(&fiber->queue), &fiber->queue_link);
  sim_timer_heap_remove(&fiber->sched->timers, &fiber->timer);
  if (fiber->working)
    fiber->sched->n_working--;
  fiber->working = FALSE;
}

static void set_timer(SimFiber *fiber, SimDuration delay) {
  SimTime now = sim_now(fiber->sched);
  if (delay < SIM_FOREVER - now)
    sim_timer_heap_add(&fiber->sched->timers, &fiber->timer, now + MAX(delay, 0));
}

void sim_fiber_wake(SimFiber *fiber) {
  stop_waiting(fiber);
  enqueue(fiber, &fiber->sched->runnable);
}

static void call_func(gpointer data) {
  SimFiber *fiber = data;
  fiber->func(fiber->data);
}

/* Returns whether the fiber has ended. */
static gboolean advance(SimFiber *fiber) {
  SimSched *sched = fiber->sched;
  if (fiber->stack == NULL) {
    if (fiber->cancelled)
      return TRUE;
    GError *error = NULL;
    fiber->stack = sim_stacks_take(sched->stacks, call_func, fiber, &error);
    if (fiber->stack == NULL) {
      sim_sched_abort(sched, error);
      return TRUE;
    }
  }

  SimFiber *resumer = sched->current;
  sched->current = fiber;
  fiber->running = TRUE;
  gboolean ended = sim_stack_resume(fiber->stack);
  fiber->running = FALSE;
  sched->current = resumer;
  return ended;
}

void sim_fiber_resume(SimFiber *fiber) {
  stop_waiting(fiber);
  if (!advance(fiber))
    return;
  if (fiber->scope != NULL)
    g_queue_unlink(&fiber->scope->fibers, &fiber->scope_link);
  if (fiber->destroy != NULL)
    fiber->destroy(fiber->data);
  g_free(fiber);
}

SimWake sim_fiber_park(SimSched *sched, GQueue *queue, SimDuration timeout) {
  SimFiber *fiber = sched->current;
  g_assert(fiber != NULL);
  fiber->signalled = FALSE;
  if (fiber->cancelled)
    return SIM_CANCELLED;

  if (queue != NULL)
    enqueue(fiber, queue);
  set_timer(fiber, timeout);
  sim_stack_yield(fiber->stack);

  if (fiber->cancelled)
    return SIM_CANCELLED;
  return fiber->signalled ? SIM_WOKEN : SIM_TIMED_OUT;
}

SimWake sim_fiber_park_first(SimSched *sched, GQueue *queue, SimDuration timeout) {
  if (!sched->current->cancelled) {
    enqueue(sched->current, queue);
    g_queue_push_head_link(queue, g_queue_pop_tail_link(queue));
  }
  return sim_fiber_park(sched, NULL, timeout);
}

static SimFiber *fiber_new(SimScope *scope, SimFiberFunc func, gpointer data,
                           GDestroyNotify destroy) {
  SimFiber *fiber = g_new(SimFiber, 1);
  *fiber = (SimFiber){
      .sched = scope->sched,
      .scope = scope,
      .scope_link.data = fiber,
      .queue_link.data = fiber,
      .func = func,
      .data = data,
      .destroy = destroy,
  };
  g_queue_push_tail_link(&scope->fibers, &fiber->scope_link);
  return fiber;
}

void sim_spawn(SimScope *scope, SimFiberFunc func, gpointer data, GDestroyNotify destroy) {
  enqueue(fiber_new(scope, func, data, destroy), &scope->sched->runnable);
}

void sim_spawn_after(SimScope *scope, SimDuration delay, SimFiberFunc func, gpointer data,
                     GDestroyNotify destroy) {
  set_timer(fiber_new(scope, func, data, destroy), delay);
}

gboolean sim_cancelled(const SimSched *sched) {
  return sched->current != NULL && sched->current->cancelled;
}

SimScope *sim_scope_new(SimSched *sched) {
  SimScope *scope = g_new0(SimScope, 1);
  scope->sched = sched;
  return scope;
}

void sim_scope_cancel(SimScope *scope) {
  /* Unwinding can spawn more, so go on until the scope is empty. */
  while (!g_queue_is_empty(&scope->fibers)) {
    SimFiber *fiber = g_queue_pop_head_link(&scope->fibers)->data;
    fiber->scope = NULL;
    fiber->cancelled = TRUE;
    if (!fiber->running)
      sim_fiber_resume(fiber);
  }
}

void sim_scope_free(SimScope *scope) {
  if (scope == NULL)
    return;
  sim_scope_cancel(scope);
  g_free(scope);
}
