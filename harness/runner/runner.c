#include "runner/runner.h"

void sim_errand_begin(SimErrand *errand, SimRunner *runner, const SimStep *step) {
  *errand = (SimErrand){
      .runner = runner, .step = step, .number = runner->world->log.step, .link.data = errand};
  g_queue_push_tail_link(&runner->unanswered, &errand->link);
}

void sim_errand_end(SimErrand *errand) {
  errand->done = TRUE;
  g_queue_unlink(&errand->runner->unanswered, &errand->link);
  sim_sched_nudge(errand->runner->sched);
}

gboolean sim_runner_abort(SimRunner *runner, GError *error) {
  if (error == NULL || sim_cancelled(runner->sched))
    g_clear_error(&error);
  else
    sim_sched_abort(runner->sched, error);
  return FALSE;
}
