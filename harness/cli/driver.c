#include "cli/driver.h"

#include "base/error.h"
#include "cli/options.h"
#include "plugin/proxy/proxy.h"
#include "plugin/simulated/simulated.h"
#include "scenario/language/driver_file.h"

static void hide_too(SimArena *arena, SimScenario *scenario, SimSecrets more) {
  g_autoptr(GPtrArray) values = g_ptr_array_new();
  SIM_EACH (value, scenario->secrets)
    g_ptr_array_add(values, (gpointer)*value);
  SIM_EACH (value, more)
    g_ptr_array_add(values, (gpointer)*value);
  scenario->secrets = sim_secrets_new(arena, values);
}

gboolean cli_plan_choose_driver(CliPlan *plan, GError **error) {
  const char *file = cli_args_text(plan->args, &cli_option_driver);
  plan->driver = &sim_simulated_driver;
  if (file == NULL)
    return TRUE;
  if (g_strcmp0(cli_args_text(plan->args, &cli_option_disk), "memory") == 0)
    return sim_fail(error, SIM_ERROR_INVALID, "--disk: a real driver needs the fuse disk");

  g_autoptr(GError) problem = NULL;
  const SimDriverSpec *spec = sim_driver_spec_load(plan->arena, file, &problem);
  if (spec == NULL) {
    g_set_error_literal(error, CLI_SCENARIO_ERROR, 0, problem->message);
    return FALSE;
  }
  plan->driver = sim_proxy_driver_new(plan->arena, spec);
  if (spec->hidden.len > 0)
    SIM_EACH (scenario, plan->suite->scenarios)
      hide_too(plan->arena, (SimScenario *)*scenario, spec->hidden);
  return TRUE;
}
