#include "runner/runner.h"

#include "base/error.h"

#include "world/node.h"
#include "world/volume.h"

void sim_pending_step_begin(SimPendingStep *pending, SimRunner *runner, const SimStep *step) {
  *pending = (SimPendingStep){
      .runner = runner, .step = step, .number = runner->world->log.step, .link.data = pending};
  g_queue_push_tail_link(&runner->unanswered, &pending->link);
}

void sim_pending_step_end(SimPendingStep *pending) {
  pending->done = TRUE;
  g_queue_unlink(&pending->runner->unanswered, &pending->link);
  sim_sched_nudge(pending->runner->sched);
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

gboolean sim_runner_skip(SimRunner *runner, const char *format, ...) {
  va_list args;
  va_start(args, format);
  GError *error = g_error_new_valist(SIM_ERROR, SIM_ERROR_UNSUPPORTED, format, args);
  va_end(args);
  return sim_runner_abort(runner, error);
}
