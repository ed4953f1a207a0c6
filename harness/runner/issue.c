/* Steps that the system carries out, and the judging of its answers. */
#include "base/error.h"
#include "runner/runner.h"
#include "world/node.h"
#include "world/volume.h"

struct SimIssuedStep {
  SimPendingStep pending;
  gboolean overdue;    /* Its step is over, so its own fiber judges the answer. */
  const char *refusal; /* The system's reason, or NULL. */
  gboolean crashed;    /* It died of the request, which breaks a rule and is no answer. */
  guint crashes_before;
  SimJob job_before;                /* For a `run` that is refused. */
  const SimVolumeSpec *spec_before; /* For a volume that may have been given other storage. */
};

static SimVolume *volume_of(const SimRunner *runner, const SimStep *step) {
  return sim_world_volume(runner->world,
                          step->submitted != NULL ? step->submitted : step->select.volume);
}

static gboolean introduces_volume(const SimStep *step) {
  return step->verb == SIM_VERB_REGISTER || step->verb == SIM_VERB_CREATE;
}

static gboolean dismiss_allocs(const SimWorld *world, const SimJobRef *ref, GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_active(world, ref);
  for (guint i = 0; i < allocs->len; i++) {
    SimAlloc *alloc = allocs->pdata[i];
    alloc->superseded_by = alloc->job->run;
  }
  return allocs->len > 0 ||
         sim_fail(error, SIM_ERROR_REFUSED, "that allocation of %s is not pending or running",
                  ref->spec->name);
}

static gboolean set_partitioned(SimNode *node, gboolean partitioned, GError **error) {
  if (partitioned && node->partitioned)
    return sim_fail(error, SIM_ERROR_REFUSED, "node %s is cut off already", node->name);
  sim_node_set_partitioned(node, partitioned);
  return TRUE;
}

/* What has to be true of the world before the system hears of the step. */
static gboolean prepare(SimIssuedStep *issued, GError **error) {
  SimRunner *runner = issued->pending.runner;
  const SimStep *step = issued->pending.step;
  SimVolume *volume = volume_of(runner, step);

  if (introduces_volume(step) && volume->removed) {
    issued->spec_before = volume->declared->spec;
    sim_volume_redeclare(volume, step->submitted);
  }
  if (step->upgrades_driver)
    sim_plugin_use_old_build(runner->plugin, sim_world_node(runner->world, step->select.node),
                             FALSE);
  if (step->verb == SIM_VERB_RUN) {
    SimJob *job = sim_world_job(runner->world, step->run->job);
    issued->job_before = *job;
    sim_job_submit(job, step->run);
  } else if (step->verb == SIM_VERB_STOP && !sim_job_ref_is_whole(&step->select.job)) {
    return dismiss_allocs(runner->world, &step->select.job, error);
  } else if (step->verb == SIM_VERB_PARTITION) {
    return set_partitioned(sim_world_node(runner->world, step->select.node), step->enable, error);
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
  if (step->verb == SIM_VERB_STOP && sim_job_ref_is_whole(&step->select.job))
    sim_job_withdraw(sim_world_job(runner->world, step->select.job.spec));
  if (step->verb == SIM_VERB_DELETE || step->verb == SIM_VERB_DESTROY)
    sim_backing_mark_deleted_data(volume->actual);
  if (step->verb == SIM_VERB_DELETE || step->verb == SIM_VERB_CREATE)
    volume->actual->deleted = step->verb == SIM_VERB_DELETE;
  if (step->verb == SIM_VERB_DELETE || step->verb == SIM_VERB_DEREGISTER || introduces_volume(step))
    volume->removed = !introduces_volume(step);
}

static void note_refusal(SimIssuedStep *issued, const char *reason) {
  SimWorld *world = issued->pending.runner->world;
  const SimStep *step = issued->pending.step;
  issued->crashed = world->n_crashes > issued->crashes_before;
  issued->refusal = sim_arena_strdup(world->arena, reason);
  sim_world_note(world, NULL, volume_of(issued->pending.runner, step), "%s was refused: %s",
                 sim_name_of(&sim_verb_names, step->verb), reason);
  if (issued->spec_before != NULL)
    sim_volume_redeclare(volume_of(issued->pending.runner, step), issued->spec_before);
  if (step->verb == SIM_VERB_RUN)
    sim_job_take_back(sim_world_job(world, step->run->job), step->run, &issued->job_before);
}

/* Takes the engine's error. A refusal is an answer; anything else ends the run. */
static gboolean take_error(SimIssuedStep *issued, GError *error) {
  if (!g_error_matches(error, SIM_ERROR, SIM_ERROR_REFUSED))
    return sim_runner_abort(issued->pending.runner, error);
  note_refusal(issued, error->message);
  g_error_free(error);
  return TRUE;
}

static void judge(const SimIssuedStep *issued) {
  SimRunner *runner = issued->pending.runner;
  const SimStep *step = issued->pending.step;
  const char *refusal = issued->refusal;
  /* A crash breaks its own rule, but it does not stand for a message that the step asks for. */
  if (issued->crashed && step->message == NULL)
    return;
  gboolean refused = sim_step_is_refused(step, &runner->options->version);
  gboolean as_scripted = refusal == NULL
                             ? !refused
                             : refused && (step->message == NULL || strstr(refusal, step->message));
  if (as_scripted)
    return;

  const char *verb = sim_name_of(&sim_verb_names, step->verb);
  g_autofree char *what = issued->overdue
                              ? g_strdup_printf("the %s of step %u", verb, issued->pending.number)
                              : g_strdup(verb);
  SimViolationSite site = sim_runner_site(runner, step);
  if (refusal == NULL)
    sim_rules_fail_step(runner->rules, site, "%s was accepted, but should be refused", what);
  else if (!refused)
    sim_rules_fail_step(runner->rules, site, "%s was refused: %s", what, refusal);
  else
    sim_rules_fail_step(runner->rules, site, "%s was refused without \"%s\": %s", what,
                        step->message, refusal);
}

static void issue_step(gpointer data) {
  SimIssuedStep *issued = data;
  SimRunner *runner = issued->pending.runner;
  const SimStep *step = issued->pending.step;

  GError *error = NULL;
  if (prepare(issued, &error) && runner->options->engine->issue(runner->engine, step, &error))
    note_acceptance(runner, step);
  else if (!take_error(issued, error))
    return;

  sim_pending_step_end(&issued->pending);
  if (issued->overdue)
    judge(issued);
}

SimIssuedStep *sim_runner_issue(SimRunner *runner, const SimStep *step) {
  SimIssuedStep *issued = sim_arena_array(runner->world->arena, SimIssuedStep, 1);
  issued->crashes_before = runner->world->n_crashes;
  sim_runner_note_strikes(runner);
  sim_rules_note_step(runner->rules, step);
  sim_pending_step_begin(&issued->pending, runner, step);
  sim_spawn(runner->background, issue_step, issued, NULL);
  return sim_runner_settle(runner, &issued->pending.done) ? issued : NULL;
}

gboolean sim_runner_finish(SimIssuedStep *issued) {
  SimRunner *runner = issued->pending.runner;
  const SimEngine *engine = runner->options->engine;
  if (!issued->pending.done) {
    issued->overdue = TRUE;
    return TRUE;
  }

  GError *error = NULL;
  if (issued->refusal == NULL && engine->finish != NULL &&
      !engine->finish(runner->engine, issued->pending.step, &error) && !take_error(issued, error))
    return FALSE;
  judge(issued);
  return TRUE;
}
