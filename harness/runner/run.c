/* A run from beginning to end: set-up, the steps, the grace period and the verdict. */
#include "base/error.h"
#include "runner/redact.h"
#include "runner/runner.h"
#include "runner/verdict.h"

static void begin_step(SimRunner *runner, const char *text) {
  SimWorld *world = runner->world;
  world->log.step++;
  sim_log_change(&world->log,
                 &(SimEvent){.kind = SIM_EVENT_STEP, .text = sim_arena_strdup(world->arena, text)});
}

static gboolean set_up(SimRunner *runner) {
  GError *error = NULL;
  if (!sim_runner_prepare_driver(runner, &error) || !sim_runner_lay_fixture(runner, &error) ||
      !runner->options->engine->start(runner->engine, &error))
    return sim_runner_abort(runner, error);
  return sim_runner_settle(runner, NULL);
}

static void pause_for_shell(SimRunner *runner) {
  const SimRunOptions *options = runner->options;
  g_auto(GStrv) environment = options->engine->environment != NULL
                                  ? options->engine->environment(runner->engine)
                                  : g_new0(char *, 1);
  const char *root = sim_disk_host_dir(runner->world->disk);
  if (root != NULL)
    environment = g_environ_setenv(environment, "STAGESIM_ROOT", root, TRUE);
  options->pause(runner->world, (const char *const *)environment, options->pause_data);
}

/* An answer that never came is a failure only where the step required a particular one. */
static void check_unanswered(SimRunner *runner) {
  SIM_EACH_LINK (SimPendingStep, pending, runner->unanswered)
    if (sim_step_is_refused(pending->step, &runner->options->version) || pending->step->errnum != 0)
      sim_rules_fail_step(runner->rules, sim_runner_site(runner, pending->step),
                          "the %s of step %u never got its answer",
                          sim_name_of(&sim_verb_names, pending->step->verb), pending->number);
}

/* A model's time costs next to nothing, so it gets all of the period, and each timer due in it
 * fires. A binary's timers cannot be seen: it gets as long as it appears to owe anything. */
static gboolean may_yet_act(const SimRunner *runner) {
  return runner->options->engine->clock != SIM_CLOCK_REAL || runner->world->n_stopping > 0 ||
         runner->unanswered.length > 0 || sim_rules_awaits_system(runner->rules);
}

/* Heals, then gives the system until the deadline to clean up, and checks what it has left. */
static gboolean give_grace(SimRunner *runner) {
  gboolean until_deleted = runner->options->system->keeps_volumes_mounted;
  SimTime deadline = sim_now(runner->sched) + runner->options->scenario->grace;
  begin_step(runner, "grace period");
  sim_runner_heal_at_end(runner);
  if (!sim_runner_heal_partitions(runner) || !sim_runner_come_to_rest(runner))
    return FALSE;

  while (sim_now(runner->sched) < deadline &&
         (may_yet_act(runner) || sim_rules_has_leaks(runner->rules, until_deleted)))
    if (!sim_runner_advance(runner, deadline))
      return FALSE;

  sim_plugin_catch_up(runner->plugin);
  sim_runner_check_kept_faults(runner);
  check_unanswered(runner);
  sim_rules_check_leaks(runner->rules, until_deleted);
  sim_rules_check_jobs(runner->rules);
  if (sim_runner_disk_timeout(runner) == 0)
    sim_rules_check_leftovers(runner->rules);
  return TRUE;
}

static void direct(gpointer data) {
  SimRunner *runner = data;
  const SimRunOptions *options = runner->options;
  SimSteps steps = options->scenario->steps;
  if (options->pause != NULL)
    steps.len = MIN(steps.len, options->pause_after);

  if (!set_up(runner))
    return;
  SIM_EACH (step, steps) {
    begin_step(runner, step->text);
    if (!sim_runner_perform(runner, step))
      return;
  }

  GError *error = NULL;
  if (options->pause != NULL)
    pause_for_shell(runner);
  else if (give_grace(runner) && options->fuse != NULL && !sim_runner_verify_ledger(runner, &error))
    sim_runner_abort(runner, error);
}

static gboolean play(const SimRunOptions *options, SimWorld *world, SimResult *result,
                     GError **error) {
  const SimScenario *scenario = options->scenario;
  g_autoptr(SimPlugin) plugin = sim_plugin_new(world, options->driver);
  g_autoptr(SimRules) rules = sim_rules_new(world, scenario);
  SimRunner runner = {
      .options = options,
      .sched = world->sched,
      .world = world,
      .plugin = plugin,
      .rules = rules,
      .setup =
          {
              .world = world,
              .plugin = plugin,
              .version = options->version,
              .overrides = scenario->switches,
              .fixture = &scenario->fixture,
              .binaries = options->binaries,
              .log_dir = options->log_dir,
          },
      .background = sim_scope_new(world->sched),
  };
  runner.engine = options->engine->create(&runner.setup);

  gboolean ended = sim_sched_run(runner.sched, direct, &runner, options->timeout, error);
  if (g_error_matches(*error, SIM_ERROR, SIM_ERROR_CRASHED)) {
    g_clear_error(error);
    ended = TRUE;
  }
  sim_runner_collect(&runner, result);
  if (ended)
    sim_verdict_reach(result, scenario, &options->version);

  sim_scope_free(runner.background);
  options->engine->free(runner.engine);
  return ended;
}

static gboolean build_and_play(const SimRunOptions *options, SimResult *result, GError **error) {
  g_autoptr(SimSched) sched = sim_sched_new(options->stacks, options->engine->clock, options->seed);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, options->fuse, error);
  if (disk == NULL)
    return FALSE;
  g_autoptr(SimWorld) world =
      sim_world_new(sched, disk, result->arena, &options->scenario->declarations, error);
  return world != NULL && play(options, world, result, error);
}

SimResult *sim_run(const SimRunOptions *options) {
  SimResult *result = sim_result_new(SIM_STATUS_ERROR, NULL);
  result->seed = options->seed;

  g_autoptr(GError) error = NULL;
  if (!build_and_play(options, result, &error)) {
    if (g_error_matches(error, SIM_ERROR, SIM_ERROR_UNSUPPORTED))
      result->status = SIM_STATUS_SKIPPED;
    result->reason = sim_arena_strdup(result->arena, error->message);
  }
  sim_result_redact(result, options->scenario->secrets);
  return result;
}
