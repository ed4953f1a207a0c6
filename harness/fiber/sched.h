/* Fibers on one thread, with a clock.
 *
 * Procedures run on fibers so that they read top to bottom while a call is parked. Every function
 * here that can wait reports cancellation: the caller must then return without further work.
 *
 * Time passes in two ways, and the difference decides when a step has settled. sim_work() is
 * something under way, such as a call on the wire; settling waits for it. sim_sleep() and the
 * timeouts are timers, such as a back-off; settling does not. */
#pragma once

#include "base/units.h"
#include "fiber/stacks.h"

typedef struct SimSched SimSched;

/* Fibers that end together, as the threads of one process do. */
typedef struct SimScope SimScope;

typedef void (*SimFiberFunc)(gpointer data);

typedef enum {
  /* Jumps to the next timer when nothing can run. A run depends only on its seed. */
  SIM_CLOCK_VIRTUAL,
  /* Follows the wall, and iterates the default GMainContext between fibers. Its callbacks are not
   * on a fiber: they may spawn, signal and cancel, but not wait. */
  SIM_CLOCK_REAL,
} SimClock;

typedef enum {
  SIM_WOKEN,
  SIM_TIMED_OUT,
  SIM_CANCELLED,
} SimWake;

/* Fibers waiting for something. All zero is a valid, empty one. */
typedef struct {
  GQueue waiters;
} SimCond;

/* Seed 0 is the plainest schedule: first come, first served, and work takes just the time asked.
 * Any other seed picks among runnable fibers and stretches or shrinks work by up to a half. */
SimSched *sim_sched_new(SimStacks *stacks, SimClock clock, guint64 seed);

/* Every scope must have been freed. */
void sim_sched_free(SimSched *sched);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimSched, sim_sched_free)

/* Runs fibers until `func`, on a fiber of its own, returns. Fails, having cancelled `func`, when
 * `wall_limit` (or SIM_FOREVER) passes, all fibers wait for good, or sim_sched_abort() is called.
 */
gboolean sim_sched_run(SimSched *sched, SimFiberFunc func, gpointer data, SimDuration wall_limit,
                       GError **error);

/* Makes sim_sched_run() fail with `error`, which it takes. The first error wins. */
void sim_sched_abort(SimSched *sched, GError *error);

SimTime sim_now(const SimSched *sched);

SimScope *sim_scope_new(SimSched *sched);

/* Cancels the scope's fibers. On return they have unwound, so what they used can be freed; only the
 * caller, if it is one of them, is left to unwind by itself. The scope can be used again. */
void sim_scope_cancel(SimScope *scope);

/* Cancels, then frees. */
void sim_scope_free(SimScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimScope, sim_scope_free)

/* Starts `func` on a new fiber once the caller waits. `destroy`, if given, is called on `data`
 * afterwards, even when the fiber is cancelled before it starts. */
void sim_spawn(SimScope *scope, SimFiberFunc func, gpointer data, GDestroyNotify destroy);

/* The same after a timer. The fiber holds no stack until then, so thousands are cheap. */
void sim_spawn_after(SimScope *scope, SimDuration delay, SimFiberFunc func, gpointer data,
                     GDestroyNotify destroy);

/* Whether the calling fiber was cancelled. FALSE off a fiber. */
gboolean sim_cancelled(const SimSched *sched);

/* Both return FALSE if cancelled. On the real clock work takes its own time, so sim_work() returns
 * at once. */
gboolean sim_sleep(SimSched *sched, SimDuration duration) G_GNUC_WARN_UNUSED_RESULT;
gboolean sim_work(SimSched *sched, SimDuration duration) G_GNUC_WARN_UNUSED_RESULT;

/* Work that takes just that long on every seed, and on the real clock too. */
gboolean sim_work_exactly(SimSched *sched, SimDuration duration) G_GNUC_WARN_UNUSED_RESULT;

/* The same for the wait until a batch is sent. Settling outlasts it, even while a loop that only
 * repeats itself would end the step: sim_sched_last_batch() is when the latest is, or was, due. */
gboolean sim_wait_for_batch(SimSched *sched, SimDuration duration) G_GNUC_WARN_UNUSED_RESULT;
SimTime sim_sched_last_batch(const SimSched *sched);

/* Waits for a signal, for at most `timeout` or SIM_FOREVER. */
SimWake sim_cond_wait(SimSched *sched, SimCond *cond, SimDuration timeout);
void sim_cond_signal(SimCond *cond);
void sim_cond_broadcast(SimCond *cond);

/* Waits for another process, for at most `wall` or until the main context has served something. On
 * the real clock only a signal of `cond` ends it early. The virtual one stands still, and so do all
 * other fibers. Returns FALSE if the fiber is cancelled or the run aborted. */
gboolean sim_wait_outside(SimSched *sched, SimCond *cond, SimDuration wall);

/* On the virtual clock, serves what is ready in the main context. The real one does so anyway. */
void sim_sched_poll_outside(SimSched *sched);

/* Whether any other fiber is runnable or at work. */
gboolean sim_sched_is_busy(const SimSched *sched);

/* Waits until no other fiber is runnable or at work, for at most `timeout`. For the one fiber that
 * directs a run; sim_sched_nudge() ends the wait early. */
SimWake sim_wait_idle(SimSched *sched, SimDuration timeout);
void sim_sched_nudge(SimSched *sched);

/* When the next timer or piece of work is due, or SIM_FOREVER. */
SimTime sim_sched_next_due(const SimSched *sched);

/* Whether the seed is other than 0. */
gboolean sim_sched_is_seeded(const SimSched *sched);

/* A seeded choice below `n`. Seed 0 always chooses 0. */
guint sim_choose(SimSched *sched, guint n);

/* A seeded duration from `low` to `high`. Seed 0 always chooses the middle. */
SimDuration sim_choose_duration(SimSched *sched, SimDuration low, SimDuration high);

/* Puts `items` in a seeded order, as a walk over a Go map would. Seed 0 leaves them alone. */
void sim_shuffle(SimSched *sched, GPtrArray *items);
