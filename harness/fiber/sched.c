/* The loop that picks the next fiber, and moves the clock when there is none. */
#include "base/error.h"
#include "fiber/fiber.h"

enum {
  TURNS_BETWEEN_WALL_CHECKS = 1024,
  /* A seeded schedule picks among this many of the longest-waiting fibers. */
  CHOICE_WINDOW = 8,
};

SimSched *sim_sched_new(SimStacks *stacks, SimClock clock, guint64 seed) {
  SimSched *sched = g_new0(SimSched, 1);
  sched->stacks = stacks;
  sched->clock = clock;
  sched->epoch = g_get_monotonic_time();
  if (seed != 0)
    sched->random = g_rand_new_with_seed((guint32)(seed ^ seed >> 32));
  sim_timer_heap_init(&sched->timers);
  return sched;
}

void sim_sched_free(SimSched *sched) {
  if (sched == NULL)
    return;
  g_assert(g_queue_is_empty(&sched->runnable) && sim_timer_heap_first(&sched->timers) == NULL);
  sim_timer_heap_clear(&sched->timers);
  g_clear_pointer(&sched->random, g_rand_free);
  g_clear_error(&sched->failure);
  g_free(sched);
}

SimTime sim_now(const SimSched *sched) {
  return sched->clock == SIM_CLOCK_VIRTUAL ? sched->now : g_get_monotonic_time() - sched->epoch;
}

SimTime sim_sched_next_due(const SimSched *sched) {
  const SimTimerHeapEntry *first = sim_timer_heap_first(&sched->timers);
  return first != NULL ? first->due : SIM_FOREVER;
}

gboolean sim_sched_is_seeded(const SimSched *sched) {
  return sched->random != NULL;
}

guint sim_choose(SimSched *sched, guint n) {
  return sched->random == NULL || n < 2 ? 0 : (guint)g_rand_int_range(sched->random, 0, (gint)n);
}

SimDuration sim_choose_duration(SimSched *sched, SimDuration low, SimDuration high) {
  if (sched->random == NULL)
    return (low + high) / 2;
  return low + (SimDuration)((double)(high - low) * g_rand_double(sched->random));
}

void sim_shuffle(SimSched *sched, GPtrArray *items) {
  for (guint i = 0; i + 1 < items->len; i++) {
    guint other = i + sim_choose(sched, items->len - i);
    gpointer item = items->pdata[i];
    items->pdata[i] = items->pdata[other];
    items->pdata[other] = item;
  }
}

void sim_sched_abort(SimSched *sched, GError *error) {
  if (sched->failure == NULL)
    sched->failure = error;
  else
    g_error_free(error);
}

static gboolean do_nothing(gpointer data G_GNUC_UNUSED) {
  return G_SOURCE_REMOVE;
}

/* Serves the main context until something happens there, or until `time`. */
static void serve_until(SimSched *sched, SimTime time) {
  SimDuration wait = CLAMP(time - sim_now(sched), 0, SIM_HOUR);
  GSource *alarm = g_timeout_source_new((guint)((wait + SIM_MILLISECOND - 1) / SIM_MILLISECOND));
  g_source_set_callback(alarm, do_nothing, NULL, NULL);
  g_source_attach(alarm, NULL);
  g_main_context_iteration(NULL, TRUE);
  g_source_destroy(alarm);
  g_source_unref(alarm);
}

gboolean sim_wait_outside(SimSched *sched, SimCond *cond, SimDuration wall) {
  if (sched->clock == SIM_CLOCK_REAL)
    return sim_cond_wait(sched, cond, wall) != SIM_CANCELLED;
  if (sim_cancelled(sched))
    return FALSE;
  serve_until(sched, sched->now + wall);
  sched->turns_left = 0;
  return sched->failure == NULL;
}

void sim_sched_poll_outside(SimSched *sched) {
  if (sched->clock == SIM_CLOCK_VIRTUAL)
    g_main_context_iteration(NULL, FALSE);
}

/* Lets time pass, and wakes the fibers that come due. */
static void pass_time(SimSched *sched, SimTime wall_deadline) {
  SimTime due = sim_sched_next_due(sched);
  if (sched->clock == SIM_CLOCK_REAL) {
    serve_until(sched, MIN(due, wall_deadline));
    sched->turns_left = 0;
  } else if (due != SIM_FOREVER) {
    sched->now = due;
  } else {
    sim_sched_abort(sched, g_error_new_literal(SIM_ERROR, SIM_ERROR_FAILED,
                                               "everything waits for something that cannot come"));
  }

  SimTime now = sim_now(sched);
  while (sim_sched_next_due(sched) <= now)
    sim_fiber_wake((SimFiber *)sim_timer_heap_first(&sched->timers));
}

static void take_turn(SimSched *sched, SimTime wall_deadline) {
  if (!g_queue_is_empty(&sched->runnable)) {
    guint choice = sim_choose(sched, MIN(sched->runnable.length, CHOICE_WINDOW));
    sim_fiber_resume(g_queue_peek_nth(&sched->runnable, choice));
  } else if (!g_queue_is_empty(&sched->idle.waiters) && sched->n_working == 0 &&
             sim_sched_next_due(sched) > sim_now(sched)) {
    sim_sched_nudge(sched);
  } else {
    pass_time(sched, wall_deadline);
  }
}

static void check_wall(SimSched *sched, SimTime wall_deadline, SimDuration wall_limit) {
  sched->turns_left = TURNS_BETWEEN_WALL_CHECKS;
  if (g_get_monotonic_time() - sched->epoch < wall_deadline)
    return;
  g_autofree char *limit = sim_duration_format(wall_limit);
  sim_sched_abort(sched, g_error_new(SIM_ERROR, SIM_ERROR_FAILED, "timed out after %s", limit));
}

gboolean sim_sched_run(SimSched *sched, SimFiberFunc func, gpointer data, SimDuration wall_limit,
                       GError **error) {
  SimTime wall_deadline =
      wall_limit == SIM_FOREVER ? SIM_FOREVER : g_get_monotonic_time() - sched->epoch + wall_limit;
  g_autoptr(SimScope) scope = sim_scope_new(sched);
  sim_spawn(scope, func, data, NULL);

  while (sched->failure == NULL && !g_queue_is_empty(&scope->fibers)) {
    if (sched->turns_left == 0)
      check_wall(sched, wall_deadline, wall_limit);
    sched->turns_left--;
    if (sched->failure == NULL)
      take_turn(sched, wall_deadline);
  }

  if (sched->failure == NULL)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&sched->failure));
  return FALSE;
}
