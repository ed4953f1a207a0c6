/* Letting the system run until all that is left waits on a timer or a held call, or only repeats.
 */
#include "runner/stage.h"

/* A loop that has only repeated itself for this long will go on doing so. */
#define REPEATING_FOR (200 * SIM_MILLISECOND)
/* The same for one that logs nothing at all, which could also be a long piece of work. */
#define SILENT_FOR (10 * SIM_SECOND)
/* A real system has timers that cannot be seen, so it is looked at this often. */
#define REAL_POLL (100 * SIM_MILLISECOND)

static gboolean is_repeating(const SimLog *log) {
  const SimEvent *newest = log->events->len > 0 ? log->events->pdata[log->events->len - 1] : NULL;
  return newest != NULL && log->turns > newest->first_turn;
}

static gboolean settle_model(SimStage *stage, const gboolean *enough) {
  const SimLog *log = &stage->world->log;
  SimTime began = sim_now(stage->sched);
  while (enough == NULL || !*enough) {
    SimDuration quiet = sim_now(stage->sched) - MAX(log->last_news, began);
    if (quiet >= (is_repeating(log) ? REPEATING_FOR : SILENT_FOR))
      break;
    SimWake wake = sim_wait_idle(stage->sched, REPEATING_FOR - quiet % REPEATING_FOR);
    if (wake == SIM_CANCELLED)
      return FALSE;
    if (wake == SIM_WOKEN && !sim_sched_is_busy(stage->sched))
      break;
  }
  return TRUE;
}

gboolean sim_stage_settle(SimStage *stage, const gboolean *enough) {
  const SimEngine *engine = stage->options->engine;
  if (engine->settle == NULL)
    return settle_model(stage, enough);
  GError *error = NULL;
  return engine->settle(stage->engine, enough, &error) || sim_stage_abort(stage, error);
}

gboolean sim_stage_advance(SimStage *stage, SimTime deadline) {
  SimTime now = sim_now(stage->sched);
  SimTime next = stage->options->engine->clock == SIM_CLOCK_REAL ? now + REAL_POLL
                                                                 : sim_sched_next_due(stage->sched);
  return sim_sleep(stage->sched, MIN(next, deadline) - now) && sim_stage_settle(stage, NULL);
}
