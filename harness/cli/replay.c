#include "cli/options.h"
#include "cli/plan.h"
#include "scenario/yaml/source.h"

static void add_word(GString *command, const char *word) {
  const char *plain = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./@+:,";
  g_autofree char *quoted = word[strspn(word, plain)] != '\0' ? g_shell_quote(word) : NULL;
  g_string_append_printf(command, "%s%s", command->len > 0 ? " " : "",
                         quoted != NULL ? quoted : word);
}

static void add_option(GString *command, const CliOption *option, const char *value) {
  g_string_append_printf(command, " --%s", option->name);
  add_word(command, value);
}

static void add_number(GString *command, const CliOption *option, guint64 value) {
  g_string_append_printf(command, " --%s %" G_GUINT64_FORMAT, option->name, value);
}

static void add_engine(GString *command, const CliPlan *plan, const SimTask *task) {
  if (!sim_task_is_real(task)) {
    g_string_append_printf(command, " --%s %s@%s", cli_option_target.name,
                           task->scenario->dialect->name, task->version.text);
    return;
  }
  SIM_EACH (binary, task->binaries)
    SIM_EACH (candidate, plan->selection.binaries)
      if (strcmp(candidate->binary.path, binary->path) == 0)
        add_option(command,
                   cli_option_for(binary == task->binaries.items ? &cli_option_binary
                                                                 : &cli_option_old_binary,
                                  task->system),
                   candidate->given);
}

static void pass_on(GString *command, const CliArgs *args, const CliOption *option) {
  const char *value = cli_args_text(args, option);
  if (value != NULL)
    add_option(command, option, value);
}

const char *cli_plan_replay(const CliPlan *plan, const SimTask *task, const SimResult *result) {
  const SimScenario *scenario = task->scenario;
  g_autofree char *file = g_strconcat(scenario->file[0] == '-' ? "./" : "", scenario->file, NULL);
  g_autoptr(GString) command = g_string_new(NULL);
  add_word(command, plan->args->self);
  add_word(command, "run");
  add_word(command, g_str_equal(file, SIM_STDIN_PATH) ? "-" : file);
  if (sim_suite_shares_file(plan->suite, scenario))
    add_number(command, &cli_option_document, scenario->document + 1);
  add_engine(command, plan, task);
  pass_on(command, plan->args, &cli_option_driver);
  /* Without a seed a model is searched, which comes to the same run only if a search found it. */
  if (result->seed != 0 || (!sim_task_is_real(task) && task->seeds != SIM_SEEDS_FIND_WORST))
    add_number(command, &cli_option_seed, result->seed);
  /* A verdict does not depend on these, but an error may. */
  if (result->status == SIM_STATUS_ERROR) {
    pass_on(command, plan->args, &cli_option_disk);
    pass_on(command, plan->args, &cli_option_timeout);
  }
  return sim_arena_strdup(plan->arena, command->str);
}
