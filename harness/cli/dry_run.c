#include "cli/dry_run.h"

#include "base/error.h"
#include "plugin/simulated/simulated.h"
#include "runner/run.h"

static void try_task(const SimTask *task, SimStacks *stacks, GString *problems) {
  const SimScenario *scenario = task->scenario;
  g_autoptr(SimResult) result = sim_run(&(SimRunOptions){
      .scenario = scenario,
      .system = task->system,
      .engine = task->engine,
      .driver = &sim_simulated_driver,
      .version = task->version,
      .timeout = SIM_FOREVER,
      .stacks = stacks,
  });
  if (result->status != SIM_STATUS_ERROR)
    return;
  g_string_append_printf(problems, "%s%s:%u:%u: this cannot run on %s %s: %s",
                         problems->len > 0 ? "\n" : "", scenario->file, scenario->pos.line,
                         scenario->pos.column, scenario->dialect->title, task->version.text,
                         result->reason);
}

gboolean cli_dry_run(const CliPlan *plan, GError **error) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(GString) problems = g_string_new(NULL);
  SIM_EACH (task, plan->tasks)
    if (task->obstacle == SIM_OBSTACLE_NONE && !sim_task_is_real(task))
      try_task(task, stacks, problems);
  return problems->len == 0 || sim_fail(error, SIM_ERROR_INVALID, "%s", problems->str);
}
