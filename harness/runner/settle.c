/* Letting the system run until all that is left waits on a timer or a held call, or only repeats.
 */
#include "runner/runner.h"

/* A loop that has only repeated itself for this long will go on doing so. */
#define REPEATING_FOR (200 * SIM_MILLISECOND)
/* The same for one that logs nothing at all, which could also be a long piece of work. */
#define SILENT_FOR (10 * SIM_SECOND)
/* A real system has timers that cannot be seen, so it is looked at this often. */
#define REAL_POLL (100 * SIM_MILLISECOND)

enum {
  /* Each allocation on a volume may send the same request a few times, and then be done. */
  TURNS_PER_ALLOC = 16,
};

static gboolean is_repeating(const SimWorld *world) {
  const SimLog *log = &world->log;
  const SimEvent *newest = log->events->len > 0 ? log->events->pdata[log->events->len - 1] : NULL;
  return newest != NULL &&
         log->turns - newest->first_turn > (guint64)TURNS_PER_ALLOC * world->allocs.length;
}

static gboolean settle_model(SimRunner *runner, const gboolean *enough) {
  const SimLog *log = &runner->world->log;
  SimTime began = sim_now(runner->sched);
  while (enough == NULL || !*enough) {
    SimTime since = MAX(MAX(log->last_news, began), sim_sched_last_batch(runner->sched)) +
                    sim_plugin_longest_silence(runner->plugin);
    SimDuration quiet = sim_now(runner->sched) - since;
    if (quiet >= (is_repeating(runner->world) ? REPEATING_FOR : SILENT_FOR))
      break;
    SimWake wake = sim_wait_idle(runner->sched, REPEATING_FOR - MAX(quiet, 0) % REPEATING_FOR);
    if (wake == SIM_CANCELLED)
      return FALSE;
    if (wake == SIM_WOKEN && !sim_sched_is_busy(runner->sched))
      break;
  }
  return TRUE;
}

gboolean sim_runner_settle(SimRunner *runner, const gboolean *enough) {
  const SimEngine *engine = runner->options->engine;
  if (engine->settle == NULL)
    return settle_model(runner, enough);
  GError *error = NULL;
  return engine->settle(runner->engine, enough, &error) || sim_runner_abort(runner, error);
}

gboolean sim_runner_come_to_rest(SimRunner *runner) {
  const SimEngine *engine = runner->options->engine;
  return sim_runner_settle(runner, NULL) &&
         (engine->pause == NULL ||
          (engine->pause(runner->engine) && sim_runner_settle(runner, NULL)));
}

gboolean sim_runner_advance(SimRunner *runner, SimTime deadline) {
  SimTime now = sim_now(runner->sched);
  SimTime next = runner->options->engine->clock == SIM_CLOCK_REAL
                     ? now + REAL_POLL
                     : sim_sched_next_due(runner->sched);
  return sim_sleep(runner->sched, MIN(next, deadline) - now) && sim_runner_settle(runner, NULL);
}
