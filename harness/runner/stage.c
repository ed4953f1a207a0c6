#include "runner/stage.h"

void sim_errand_begin(SimErrand *errand, SimStage *stage, const SimStep *step) {
  *errand = (SimErrand){
      .stage = stage, .step = step, .number = stage->world->log.step, .link.data = errand};
  g_queue_push_tail_link(&stage->unanswered, &errand->link);
}

void sim_errand_end(SimErrand *errand) {
  errand->done = TRUE;
  g_queue_unlink(&errand->stage->unanswered, &errand->link);
  sim_sched_nudge(errand->stage->sched);
}

gboolean sim_stage_abort(SimStage *stage, GError *error) {
  if (error == NULL || sim_cancelled(stage->sched))
    g_clear_error(&error);
  else
    sim_sched_abort(stage->sched, error);
  return FALSE;
}
