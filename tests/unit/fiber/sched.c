#include <criterion/criterion.h>

#include "fiber/mutex.h"

typedef struct {
  SimSched *sched;
  SimScope *scope;
  GString *trace;
  SimMutex mutex;
  char next_name;
} Play;

/* Runs `func` as the main fiber, and returns a new string with its trace or its error. */
static char *play_on(SimClock clock, guint64 seed, SimDuration wall_limit, SimFiberFunc func) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimSched) sched = sim_sched_new(stacks, clock, seed);
  g_autoptr(SimScope) scope = sim_scope_new(sched);
  Play play = {sched, scope, g_string_new(NULL), .next_name = 'a'};
  g_autoptr(GError) error = NULL;
  if (!sim_sched_run(sched, func, &play, wall_limit, &error))
    g_string_append(play.trace, error->message);
  sim_scope_cancel(scope);
  return g_string_free(play.trace, FALSE);
}

static void assert_trace(SimFiberFunc func, const char *expected) {
  g_autofree char *trace = play_on(SIM_CLOCK_VIRTUAL, 0, SIM_FOREVER, func);
  cr_assert_str_eq(trace, expected);
}

static void mark(Play *play, const char *what) {
  g_string_append_printf(play->trace, "%s@%d ", what, (int)(sim_now(play->sched) / SIM_SECOND));
}

static void sleeper(gpointer data) {
  Play *play = data;
  mark(play, sim_sleep(play->sched, SIM_HOUR) ? "slept" : "cancelled");
}

static void worker(gpointer data) {
  Play *play = data;
  mark(play, sim_work(play->sched, 2 * SIM_SECOND) ? "worked" : "cancelled");
}

static void settle_then_wait(gpointer data) {
  Play *play = data;
  sim_spawn(play->scope, sleeper, play, NULL);
  sim_spawn(play->scope, worker, play, NULL);
  cr_assert_eq(sim_wait_idle(play->sched, SIM_FOREVER), SIM_WOKEN);
  mark(play, "idle");
  cr_assert(sim_sleep(play->sched, SIM_HOUR));
}

Test(sched, idleness_waits_for_work_but_not_for_timers) {
  assert_trace(settle_then_wait, "worked@2 idle@2 slept@3600 ");
}

static void destroyed(gpointer data) {
  mark(data, "destroyed");
}

static void cancel_scope(gpointer data) {
  Play *play = data;
  sim_spawn(play->scope, sleeper, play, NULL);
  sim_spawn_after(play->scope, SIM_MINUTE, worker, play, destroyed);
  cr_assert(sim_sleep(play->sched, SIM_SECOND));
  sim_scope_cancel(play->scope);
  mark(play, "returned");
}

Test(sched, cancelling_unwinds_fibers_before_it_returns) {
  assert_trace(cancel_scope, "cancelled@1 destroyed@1 returned@1 ");
}

static void cancel_own_scope(gpointer data) {
  Play *play = data;
  sim_scope_cancel(play->scope);
  worker(play);
}

static void self_cancel(gpointer data) {
  Play *play = data;
  sim_spawn(play->scope, sleeper, play, NULL);
  sim_spawn(play->scope, cancel_own_scope, play, NULL);
  cr_assert(sim_sleep(play->sched, 2 * SIM_HOUR));
}

Test(sched, a_fiber_can_cancel_its_own_scope) {
  assert_trace(self_cancel, "cancelled@0 cancelled@0 ");
}

static void locker(gpointer data) {
  Play *play = data;
  if (sim_mutex_lock(play->sched, &play->mutex, SIM_FOREVER) != SIM_WOKEN)
    return;
  worker(play);
  sim_mutex_unlock(&play->mutex);
}

static void hand_lock_to_cancelled(gpointer data) {
  Play *play = data;
  g_autoptr(SimScope) doomed = sim_scope_new(play->sched);
  cr_assert_eq(sim_mutex_lock(play->sched, &play->mutex, 0), SIM_WOKEN);
  sim_spawn(doomed, locker, play, NULL);
  sim_spawn(play->scope, locker, play, NULL);
  sim_spawn(play->scope, locker, play, NULL);
  cr_assert(sim_sleep(play->sched, SIM_SECOND));
  sim_mutex_unlock(&play->mutex);
  sim_scope_cancel(doomed);
  cr_assert_eq(sim_mutex_lock(play->sched, &play->mutex, SIM_SECOND), SIM_TIMED_OUT);
  cr_assert(sim_sleep(play->sched, SIM_MINUTE));
}

Test(sched, a_lock_handed_to_a_cancelled_fiber_goes_to_the_next) {
  assert_trace(hand_lock_to_cancelled, "worked@3 worked@5 ");
}

static void named_worker(gpointer data) {
  Play *play = data;
  char name = play->next_name++;
  if (sim_work(play->sched, SIM_MILLISECOND))
    g_string_append_c(play->trace, name);
}

static void race(gpointer data) {
  Play *play = data;
  for (int i = 0; i < 10; i++)
    sim_spawn(play->scope, named_worker, play, NULL);
  cr_assert_eq(sim_wait_idle(play->sched, SIM_FOREVER), SIM_WOKEN);
}

Test(sched, the_seed_alone_decides_the_order) {
  assert_trace(race, "abcdefghij");
  g_autofree char *first = play_on(SIM_CLOCK_VIRTUAL, 1, SIM_FOREVER, race);
  g_autofree char *again = play_on(SIM_CLOCK_VIRTUAL, 1, SIM_FOREVER, race);
  g_autofree char *other = play_on(SIM_CLOCK_VIRTUAL, 2, SIM_FOREVER, race);
  cr_assert_str_eq(first, again);
  cr_assert_str_neq(first, other);
}

static void wait_for_ever(gpointer data) {
  Play *play = data;
  SimCond never = {0};
  cr_assert_eq(sim_cond_wait(play->sched, &never, SIM_FOREVER), SIM_CANCELLED);
}

static void spin(gpointer data) {
  const Play *play = data;
  while (sim_work(play->sched, 1))
    continue;
}

Test(sched, a_deadlock_is_an_error) {
  assert_trace(wait_for_ever, "everything waits for something that cannot come");
}

Test(sched, the_wall_limit_ends_a_run_on_either_clock) {
  g_autofree char *spun = play_on(SIM_CLOCK_VIRTUAL, 0, 10 * SIM_MILLISECOND, spin);
  g_autofree char *waited = play_on(SIM_CLOCK_REAL, 0, 10 * SIM_MILLISECOND, wait_for_ever);
  cr_assert_str_eq(spun, "timed out after 10ms");
  cr_assert_str_eq(waited, "timed out after 10ms");
}
