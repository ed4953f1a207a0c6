/* A run from beginning to end: set-up, the steps, the grace period and the verdict. */
#include "base/error.h"
#include "runner/stage.h"
#include "runner/verdict.h"

static void begin_step(SimStage *stage, const char *text) {
  SimWorld *world = stage->world;
  world->log.step++;
  sim_log_change(&world->log,
                 &(SimEvent){.kind = SIM_EVENT_STEP, .text = sim_arena_strdup(world->arena, text)});
}

static gboolean set_up(SimStage *stage) {
  GError *error = NULL;
  if (!sim_stage_lay_fixture(stage, &error) ||
      !stage->options->engine->start(stage->engine, &error))
    return sim_stage_abort(stage, error);
  return sim_stage_settle(stage, NULL);
}

static void pause_for_shell(SimStage *stage) {
  const SimRunOptions *options = stage->options;
  g_auto(GStrv) environment = options->engine->environment != NULL
                                  ? options->engine->environment(stage->engine)
                                  : g_new0(char *, 1);
  const char *root = sim_disk_host_dir(stage->world->disk);
  if (root != NULL)
    environment = g_environ_setenv(environment, "STAGESIM_ROOT", root, TRUE);
  options->pause(stage->world, (const char *const *)environment, options->pause_data);
}

/* An answer that never came is a failure only where the step required a particular one. */
static void check_unanswered(SimStage *stage) {
  SIM_EACH_LINK (SimErrand, errand, stage->unanswered)
    if (errand->step->refused || errand->step->errnum != 0)
      sim_rules_fail_step(stage->rules, NULL, NULL, "the %s of step %u never got its answer",
                          sim_name_of(&sim_verb_names, errand->step->verb), errand->number);
}

static gboolean is_winding_down(const SimStage *stage) {
  return stage->world->n_stopping > 0 || stage->unanswered.length > 0;
}

/* Heals, then gives the system until the deadline to clean up, and checks what it has left. */
static gboolean give_grace(SimStage *stage) {
  gboolean until_deleted = stage->options->engine->keeps_volumes_mounted;
  SimTime deadline = sim_now(stage->sched) + stage->options->scenario->grace;
  begin_step(stage, "grace period");
  sim_stage_heal_at_end(stage);
  if (!sim_stage_settle(stage, NULL))
    return FALSE;

  gboolean leaks = sim_rules_has_leaks(stage->rules, until_deleted);
  while ((leaks || is_winding_down(stage)) && sim_now(stage->sched) < deadline) {
    guint64 changes = stage->world->log.changes;
    if (!sim_stage_advance(stage, deadline))
      return FALSE;
    if (stage->world->log.changes != changes)
      leaks = sim_rules_has_leaks(stage->rules, until_deleted);
  }

  sim_stage_check_kept_faults(stage);
  check_unanswered(stage);
  if (leaks)
    sim_rules_check_leaks(stage->rules, until_deleted);
  if (sim_stage_disk_patience(stage) == 0)
    sim_rules_check_leftovers(stage->rules);
  return TRUE;
}

static void direct(gpointer data) {
  SimStage *stage = data;
  const SimRunOptions *options = stage->options;
  SimSteps steps = options->scenario->steps;
  if (options->pause != NULL)
    steps.len = MIN(steps.len, options->pause_after);

  if (!set_up(stage))
    return;
  SIM_EACH (step, steps) {
    begin_step(stage, step->text);
    if (!sim_stage_perform(stage, step))
      return;
  }

  GError *error = NULL;
  if (options->pause != NULL)
    pause_for_shell(stage);
  else if (give_grace(stage) && options->fuse != NULL && !sim_stage_verify_ledger(stage, &error))
    sim_stage_abort(stage, error);
}

static gboolean play(const SimRunOptions *options, SimWorld *world, SimResult *result,
                     GError **error) {
  const SimScenario *scenario = options->scenario;
  g_autoptr(SimPlugin) plugin = sim_plugin_new(world);
  g_autoptr(SimRules) rules = sim_rules_new(world, scenario);
  SimStage stage = {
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
  stage.engine = options->engine->create(&stage.setup);

  gboolean ended = sim_sched_run(stage.sched, direct, &stage, options->timeout, error);
  sim_stage_collect(&stage, result);

  sim_scope_free(stage.background);
  options->engine->free(stage.engine);
  return ended;
}

static gboolean build_and_play(const SimRunOptions *options, SimResult *result, GError **error) {
  g_autoptr(SimSched) sched = sim_sched_new(options->stacks, options->engine->clock, options->seed);
  g_autoptr(SimDisk) disk = sim_disk_new(sched, options->fuse, error);
  if (disk == NULL)
    return FALSE;
  g_autoptr(SimWorld) world =
      sim_world_new(sched, disk, result->arena, &options->scenario->cast, error);
  return world != NULL && play(options, world, result, error);
}

SimResult *sim_run(const SimRunOptions *options) {
  SimResult *result = sim_result_new(SIM_STATUS_ERROR, NULL);
  result->seed = options->seed;

  g_autoptr(GError) error = NULL;
  if (build_and_play(options, result, &error)) {
    sim_verdict_reach(result, options->scenario, &options->version);
    return result;
  }
  if (g_error_matches(error, SIM_ERROR, SIM_ERROR_UNSUPPORTED))
    result->status = SIM_STATUS_SKIPPED;
  result->reason = sim_arena_strdup(result->arena, error->message);
  return result;
}
