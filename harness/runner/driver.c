/* Setting up a user's own driver, and skipping a scenario that needs what it lacks. */
#include "base/error.h"
#include "runner/runner.h"
#include "world/node.h"
#include "world/order.h"

static gboolean need_call(const SimRunner *runner, SimCall call, GError **error) {
  return sim_plugin_spec_offers(&runner->world->plugin, call) ||
         !sim_plugin_spec_offers(&runner->options->scenario->declarations.plugin, call) ||
         sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs %s, which the driver lacks",
                  sim_name_of(&sim_call_names, call));
}

static gboolean forbids_calls(const SimExpect *expect) {
  return (expect->count.given && expect->count.value == 0) ||
         (expect->max.given && (!expect->min.given || expect->min.value == 0));
}

static gboolean check_expect(const SimRunner *runner, const SimExpect *expect, GError **error) {
  if (expect->about == SIM_ABOUT_CALL && !forbids_calls(expect))
    return need_call(runner, expect->call.select.call, error);
  SIM_EACH (filter, expect->order)
    if (!need_call(runner, filter->select.call, error))
      return FALSE;
  /* Only a target's path has a job in it. */
  SIM_EACH (mount, expect->mounts)
    if ((strchr(mount->path, '<') == NULL || strstr(mount->path, "<staging:") != NULL) &&
        !need_call(runner, SIM_CALL_NODE_STAGE, error))
      return FALSE;
  return expect->attached.len == 0 || need_call(runner, SIM_CALL_CONTROLLER_PUBLISH, error);
}

static SimCall call_needed_by(const SimStep *step) {
  if (step->select.path != NULL && strstr(step->select.path, "<staging:") != NULL)
    return SIM_CALL_NODE_STAGE;
  switch (step->verb) {
  case SIM_VERB_CREATE:
    return SIM_CALL_CREATE_VOLUME;
  case SIM_VERB_DELETE:
    return SIM_CALL_DELETE_VOLUME;
  case SIM_VERB_EXPAND:
    return SIM_CALL_CONTROLLER_EXPAND;
  case SIM_VERB_FAIL:
  case SIM_VERB_HOLD:
  case SIM_VERB_SEND:
    return step->optional ? SIM_CALL_NONE : step->select.call;
  default:
    return SIM_CALL_NONE;
  }
}

static gboolean check_steps(const SimRunner *runner, SimSteps steps, GError **error) {
  SIM_EACH (step, steps) {
    if (step->verb == SIM_VERB_LOSE)
      return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                      "needs the simulated plugin: `lose` cannot reach into a driver's storage");
    if (!need_call(runner, call_needed_by(step), error) ||
        (step->expect != NULL && !check_expect(runner, step->expect, error)) ||
        !check_steps(runner, step->parallel, error))
      return FALSE;
  }
  return TRUE;
}

/* Each is on unless a scenario turns it off, and then the scenario is about its absence. */
static gboolean check_absences(const SimPluginSpec *wanted, const SimPluginSpec *driver,
                               GError **error) {
  const struct {
    gboolean unwanted;
    const char *name;
  } capabilities[] = {
      {!wanted->stage && driver->stage, "NodeStageVolume"},
      {!wanted->attach && driver->attach, "ControllerPublishVolume"},
      {!wanted->create && driver->create, "CreateVolume"},
      {!wanted->expand && driver->expand, "ControllerExpandVolume"},
      {!wanted->publish_readonly && driver->publish_readonly, "PUBLISH_READONLY"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(capabilities); i++)
    if (capabilities[i].unwanted)
      return sim_fail(error, SIM_ERROR_UNSUPPORTED, "needs a driver without %s",
                      capabilities[i].name);
  return TRUE;
}

static gboolean check_start(const SimScenario *scenario, GError **error) {
  if (scenario->declarations.plugin.controllers.len > 0)
    return sim_fail(
        error, SIM_ERROR_UNSUPPORTED,
        "needs the simulated plugin: a driver's description says where its controller runs");
  SIM_EACH (node, scenario->declarations.nodes)
    if ((*node)->topology.len > 0)
      return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                      "needs the simulated plugin: a driver gives its nodes their topology itself");
  SIM_EACH (node, scenario->fixture.nodes)
    if (node->mounts.len > 0 || node->attached.len > 0)
      return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                      "needs the simulated plugin: a driver would not know of the fixture's mounts "
                      "and attachments");
  return TRUE;
}

/* A node whose driver a step upgrades starts on the old build. */
static gboolean choose_builds(SimRunner *runner, SimSteps steps, GError **error) {
  SIM_EACH (step, steps) {
    if (step->upgrades_driver && !runner->options->driver->real->has_old_build)
      return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                      "needs an older build of the driver: give it as `upgrade_from` in %s",
                      runner->options->driver->real->file);
    if (step->upgrades_driver)
      sim_plugin_use_old_build(runner->plugin, sim_world_node(runner->world, step->select.node),
                               TRUE);
    if (!choose_builds(runner, step->parallel, error))
      return FALSE;
  }
  return TRUE;
}

gboolean sim_runner_prepare_driver(SimRunner *runner, GError **error) {
  const SimRunOptions *options = runner->options;
  const SimScenario *scenario = options->scenario;
  gboolean is_real = sim_plugin_is_real(runner->plugin);
  if (is_real || options->system->tests_driver)
    sim_rules_judge_driver(runner->rules, options->system->tests_driver);
  if (!is_real) {
    runner->world->plugin.strict |= options->system->tests_driver;
    return TRUE;
  }
  return check_start(scenario, error) && choose_builds(runner, scenario->steps, error) &&
         sim_plugin_prepare(runner->plugin, options->log_dir, error) &&
         check_absences(&scenario->declarations.plugin, &runner->world->plugin, error) &&
         check_steps(runner, scenario->steps, error);
}
