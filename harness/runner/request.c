/* Steps that the system carries out, and the judging of its answers. */
#include "base/error.h"
#include "runner/runner.h"
#include "world/node.h"
#include "world/volume.h"

struct SimRequestErrand {
  SimErrand errand;
  gboolean overdue;    /* Its step is over, so its own fiber judges the answer. */
  const char *refusal; /* The system's reason, or NULL. */
  SimJob job_before;   /* For a `run` that is refused. */
};

static SimVolume *volume_of(const SimRunner *runner, const SimStep *step) {
  return sim_world_volume(runner->world,
                          step->submitted != NULL ? step->submitted : step->select.volume);
}

/* What has to be true of the world before the system hears of the step. */
static gboolean prepare(SimRequestErrand *request, GError **error) {
  SimRunner *runner = request->errand.runner;
  const SimStep *step = request->errand.step;
  SimVolume *volume = volume_of(runner, step);

  if (step->verb == SIM_VERB_RUN) {
    SimJob *job = sim_world_job(runner->world, step->run->job);
    request->job_before = *job;
    sim_job_submit(job, step->run);
  } else if (step->verb == SIM_VERB_CREATE) {
    sim_plugin_expect_create(runner->plugin, step->submitted->name, volume);
  } else if (step->verb == SIM_VERB_REGISTER && !volume->actual->ever_existed) {
    /* An operator registers storage that is there already. */
    return sim_backing_create(volume->actual, step->submitted->capacity, error);
  }
  return TRUE;
}

static void note_acceptance(SimRunner *runner, const SimStep *step) {
  SimVolume *volume = volume_of(runner, step);
  if (step->verb == SIM_VERB_STOP && !step->select.job.index.given)
    sim_job_withdraw(sim_world_job(runner->world, step->select.job.spec));
  if (step->verb == SIM_VERB_DELETE || step->verb == SIM_VERB_DESTROY)
    sim_backing_condemn(volume->actual);
  if (step->verb == SIM_VERB_DELETE || step->verb == SIM_VERB_CREATE)
    volume->actual->deleted = step->verb == SIM_VERB_DELETE;
}

static void note_refusal(SimRequestErrand *request, const char *reason) {
  SimWorld *world = request->errand.runner->world;
  const SimStep *step = request->errand.step;
  request->refusal = sim_arena_strdup(world->arena, reason);
  sim_world_note(world, NULL, volume_of(request->errand.runner, step), "%s was refused: %s",
                 sim_name_of(&sim_verb_names, step->verb), reason);
  if (step->verb == SIM_VERB_RUN) {
    SimJob *job = sim_world_job(world, step->run->job);
    job->run = request->job_before.run;
    job->wanted = request->job_before.wanted;
  }
}

/* Takes the engine's error. A refusal is an answer; anything else ends the run. */
static gboolean take_error(SimRequestErrand *request, GError *error) {
  if (!g_error_matches(error, SIM_ERROR, SIM_ERROR_REFUSED))
    return sim_runner_abort(request->errand.runner, error);
  note_refusal(request, error->message);
  g_error_free(error);
  return TRUE;
}

static void judge(const SimRequestErrand *request) {
  SimRunner *runner = request->errand.runner;
  const SimStep *step = request->errand.step;
  const char *refusal = request->refusal;
  gboolean as_scripted =
      refusal == NULL ? !step->refused
                      : step->refused && (step->message == NULL || strstr(refusal, step->message));
  if (as_scripted)
    return;

  const char *verb = sim_name_of(&sim_verb_names, step->verb);
  g_autofree char *what = request->overdue
                              ? g_strdup_printf("the %s of step %u", verb, request->errand.number)
                              : g_strdup(verb);
  const SimNode *node = sim_world_node(runner->world, step->select.node);
  const SimVolume *volume = volume_of(runner, step);
  if (refusal == NULL)
    sim_rules_fail_step(runner->rules, node, volume, "%s was accepted, but should be refused",
                        what);
  else if (!step->refused)
    sim_rules_fail_step(runner->rules, node, volume, "%s was refused: %s", what, refusal);
  else
    sim_rules_fail_step(runner->rules, node, volume, "%s was refused without \"%s\": %s", what,
                        step->message, refusal);
}

static void send_request(gpointer data) {
  SimRequestErrand *request = data;
  SimRunner *runner = request->errand.runner;
  const SimStep *step = request->errand.step;

  GError *error = NULL;
  if (prepare(request, &error) && runner->options->engine->issue(runner->engine, step, &error))
    note_acceptance(runner, step);
  else if (!take_error(request, error))
    return;

  sim_errand_end(&request->errand);
  if (request->overdue)
    judge(request);
}

SimRequestErrand *sim_runner_issue(SimRunner *runner, const SimStep *step) {
  SimRequestErrand *request = sim_arena_array(runner->world->arena, SimRequestErrand, 1);
  sim_errand_begin(&request->errand, runner, step);
  sim_spawn(runner->background, send_request, request, NULL);
  return sim_runner_settle(runner, &request->errand.done) ? request : NULL;
}

gboolean sim_runner_finish(SimRequestErrand *request) {
  SimRunner *runner = request->errand.runner;
  const SimEngine *engine = runner->options->engine;
  if (!request->errand.done) {
    request->overdue = TRUE;
    return TRUE;
  }

  GError *error = NULL;
  if (request->refusal == NULL && engine->finish != NULL &&
      !engine->finish(runner->engine, request->errand.step, &error) && !take_error(request, error))
    return FALSE;
  judge(request);
  return TRUE;
}
