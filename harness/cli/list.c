#include "base/text.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/plan.h"

/* Prints the scenario of `first`, with the versions of all its tasks, and returns the next task. */
static const SimTask *print_scenario(const SimTask *first, const SimTask *end) {
  const SimScenario *scenario = first->scenario;
  g_autofree char *name = sim_text_plain(scenario->name);
  cli_print(stdout, "%s:%u: %s (%s", scenario->file, scenario->pos.line, name,
            scenario->dialect->name);
  const SimTask *task = first;
  for (; task != end && task->scenario == scenario; task++)
    printf("%s %s", task != first ? "," : "", task->version.text);
  g_autofree char *tags = g_strdelimit(sim_strings_join(scenario->tags, ", "), "\n", ' ');
  cli_print(stdout, *tags != '\0' ? ") [%s]\n" : ")%s\n", tags);
  return task;
}

static gboolean list(const CliArgs *args, int *out_status G_GNUC_UNUSED, GError **error) {
  g_autoptr(CliPlan) plan = cli_plan_new(args, (const char *const *)args->operands, error);
  if (plan == NULL)
    return FALSE;
  const SimTask *end = plan->tasks.items + plan->tasks.len;
  for (const SimTask *task = plan->tasks.items; task != end;)
    task = print_scenario(task, end);
  return TRUE;
}

const CliCommand cli_list_command = {
    .name = "list",
    .operands = "[PATH...]",
    .max_operands = CLI_MANY,
    .completion.files = TRUE,
    .summary = "List scenarios, by default those of the library",
    .about = "Prints one line for each scenario selected: its file and line, name, "
             "system, versions and tags. Without a path, lists the library that comes with "
             "stagesim.",
    .example = "list --filter 'max claims'",
    .options = CLI_OPTIONS(&cli_option_target, &cli_option_search, &cli_option_tag,
                           &cli_option_document, &cli_option_shard),
    .run = list,
};
