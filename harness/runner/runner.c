#include "runner/runner.h"

#include "world/node.h"
#include "world/volume.h"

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

SimViolationSite sim_runner_site(const SimRunner *runner, const SimStep *step) {
  const SimWorld *world = runner->world;
  const SimVolume *volume =
      sim_world_volume(world, step->submitted != NULL ? step->submitted : step->select.volume);
  const SimJobSpec *job = step->verb == SIM_VERB_RUN ? step->run->job : step->select.job.spec;
  return (SimViolationSite){
      .node = sim_world_node(world, step->select.node),
      .backing = volume != NULL ? volume->actual : NULL,
      .job = job != NULL ? sim_world_job(world, job) : NULL,
  };
}

gboolean sim_runner_abort(SimRunner *runner, GError *error) {
  if (error == NULL || sim_cancelled(runner->sched))
    g_clear_error(&error);
  else
    sim_sched_abort(runner->sched, error);
  return FALSE;
}
