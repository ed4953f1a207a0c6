#include "cli/console.h"
#include "cli/options.h"
#include "cli/reporter.h"
#include "scenario/releases.h"

static void describe(GString *out, SimRecord *record, SimTerminalStyle style) {
  sim_terminal_line(out, record, style);
}

static void conclude(GString *out, SimRecords records, SimTerminalStyle style) {
  sim_terminal_diagnoses(out, records, style);
  sim_terminal_summary(out, records, style);
}

static void print_caveats(const SimSelection *selection) {
  SIM_EACH (target, selection->targets) {
    g_autofree char *caveat = sim_release_caveat(target->system->dialect, &target->version);
    if (caveat != NULL && !target->system->tests_driver)
      cli_notice("%s", caveat);
  }
}

static gboolean run(const CliArgs *args, int *out_status, GError **error) {
  g_autoptr(CliPlan) plan = cli_plan_new(args, (const char *const *)args->operands, error);
  g_autoptr(CliReporter) reporter = plan != NULL ? cli_reporter_new(plan, error) : NULL;
  if (reporter == NULL)
    return FALSE;
  if (args->operands[0] == NULL)
    cli_notice("no path was given, so this runs the library in %s", plan->paths[0]);
  print_caveats(&plan->selection);
  cli_plan_choose_disk(plan);
  return cli_reporter_run(reporter, describe, conclude, out_status, error);
}

const CliCommand cli_run_command = {
    .name = "run",
    .operands = "[PATH...]",
    .max_operands = CLI_MANY,
    .completion.files = TRUE,
    .summary = "Run scenario files and folders, by default the library",
    .about = "Runs each scenario once for each version under test, and prints one line per run. A "
             "folder stands for the .yaml and .yml files beneath it, and - for standard input. "
             "Without a path, runs the library that comes with stagesim, or with only --driver its "
             "driver suite. Every file is validated "
             "before anything runs.\n"
             "Failures are diagnosed, and so are reproduced bugs when a single file is run.",
    .example = "run --target nomad@1.9.7 --junit report.xml",
    .options = CLI_OPTIONS(&cli_option_target, &cli_option_binary, &cli_option_old_binary,
                           &cli_option_driver, CLI_SELECTION_OPTIONS, &cli_option_disk,
                           CLI_BATCH_OPTIONS, &cli_option_fail_on_known, &cli_option_allow_fixed,
                           &cli_option_no_skip, CLI_REPORT_OPTIONS),
    .run = run,
};
