#include "cli/console.h"
#include "cli/dry_run.h"
#include "cli/options.h"
#include "cli/plan.h"

static gboolean check(const CliArgs *args, int *out_status G_GNUC_UNUSED, GError **error) {
  g_autoptr(CliPlan) plan = cli_plan_new(args, (const char *const *)args->operands, error);
  if (plan == NULL || !cli_dry_run(plan, error))
    return FALSE;
  const SimSuite *suite = plan->suite;
  guint count = suite->scenarios.len;
  printf("%u valid scenario%s in %u file%s\n", count, cli_plural(count), suite->n_files,
         cli_plural(suite->n_files));
  return TRUE;
}

const CliCommand cli_check_command = {
    .name = "check",
    .operands = "PATH...",
    .min_operands = 1,
    .max_operands = CLI_MANY,
    .completion.files = TRUE,
    .summary = "Validate scenarios, and give no verdicts",
    .about = "Reads scenario files and folders, with their fixtures, as run would, and tries each "
             "once on its model. For each file "
             "that is invalid or cannot run it prints the position and the cause, and then exits "
             "with status 2. "
             "So it does if the options select nothing.",
    .example = "check scenarios",
    .options = CLI_OPTIONS(&cli_option_target, &cli_option_driver, CLI_SELECTION_OPTIONS),
    .run = check,
};
