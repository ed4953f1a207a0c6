#include "report/compare.h"
#include "base/error.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/reporter.h"
#include "runner/comparison.h"

enum {
  MOST_PAIRS = 1000000,
};

/* Adds a pair for each repeat: the search of the model, and then the one run that it is to match.
 */
static gboolean add_pairs(CliPlan *plan, SimTasks *tasks, const SimTask *real, GError **error) {
  SimTarget target;
  if (!sim_target_for_binary(real->system, &real->version, &target, error))
    return cli_blame_option(cli_option_for(&cli_option_binary, real->system), error);
  SimTask model = sim_task_for_model(plan->arena, real->system, real->scenario, &target.version);
  model.driver = real->driver;
  model.obstacle = SIM_OBSTACLE_NONE; /* It is the binary that has to meet `requires`. */
  model.seeds = SIM_SEEDS_FIND_LIKE_NEXT;

  SimTask once = *real;
  once.repeats = 1;
  for (; once.seed - real->seed < real->repeats; once.seed++) {
    tasks->items[tasks->len++] = model;
    tasks->items[tasks->len++] = once;
  }
  return TRUE;
}

static gboolean add_models(CliPlan *plan, GError **error) {
  guint64 n_pairs = plan->tasks.len * plan->tasks.items[0].repeats;
  if (n_pairs > MOST_PAIRS)
    return sim_fail(error, SIM_ERROR_INVALID, "--repeat: at most %d runs can be compared at once",
                    MOST_PAIRS);
  SimTasks tasks = {.items = sim_arena_array(plan->arena, SimTask, 2 * n_pairs)};
  SIM_EACH (real, plan->tasks) {
    if (real->obstacle != SIM_OBSTACLE_NONE)
      tasks.items[tasks.len++] = *real;
    else if (!add_pairs(plan, &tasks, real, error))
      return FALSE;
  }
  plan->tasks = tasks;
  return TRUE;
}

/* A real run that was made at all comes straight after its model. */
static gboolean is_comparable(const SimRecord *real) {
  return sim_record_has_verdict(real) && sim_record_has_verdict(&real[-1]);
}

/* Only a difference is a failure here, whatever the verdicts. */
static void describe(GString *out, SimRecord *record, SimTerminalStyle style) {
  if (!sim_record_has_verdict(record)) {
    sim_terminal_line(out, record, style);
    return;
  }
  record->counts_as_failure = FALSE;
  if (!sim_record_is_real(record) || !is_comparable(record))
    return;
  const SimRecord *model = &record[-1];
  record->counts_as_failure =
      sim_results_distance(record->scenario, model->result, record->result) != 0;
  sim_terminal_comparison(out, model, record, style);
}

static void conclude(GString *out, SimRecords records, SimTerminalStyle style) {
  guint agreed = 0;
  guint differed = 0;
  guint left_out = 0;
  SIM_EACH (record, records) {
    if (!sim_record_has_verdict(record) || style.verbose)
      sim_terminal_diagnosis(out, record, style);
    if (!sim_record_is_real(record))
      continue;
    if (!is_comparable(record))
      left_out++;
    else if (record->counts_as_failure)
      differed++;
    else
      agreed++;
  }
  g_string_append_printf(out, "\n%u agreed, %u differed", agreed, differed);
  if (left_out > 0)
    g_string_append_printf(out, ", %u not compared", left_out);
  g_string_append_c(out, '\n');
}

static gboolean fail_without_binary(GError **error) {
  g_autoptr(GString) options = g_string_new(NULL);
  CLI_EACH_REAL_SYSTEM (system) {
    const CliOption *option = cli_option_for(&cli_option_binary, *system);
    if ((*system)->model != NULL)
      g_string_append_printf(options, "%s--%s %s", options->len > 0 ? " or " : "", option->name,
                             option->value);
  }
  return sim_fail(error, SIM_ERROR_INVALID, "compare needs %s", options->str);
}

static gboolean compare(const CliArgs *args, int *out_status, GError **error) {
  if (!cli_tests_binaries(args))
    return fail_without_binary(error);
  g_autoptr(CliPlan) plan = cli_plan_new(args, (const char *const *)args->operands, error);
  g_autoptr(CliReporter) reporter = plan != NULL ? cli_reporter_new(plan, error) : NULL;
  if (reporter == NULL || !add_models(plan, error))
    return FALSE;
  cli_plan_choose_disk(plan);
  return cli_reporter_run(reporter, describe, conclude, out_status, error);
}

const CliCommand cli_compare_command = {
    .name = "compare",
    .operands = "PATH...",
    .min_operands = 1,
    .max_operands = CLI_MANY,
    .completion.files = TRUE,
    .summary = "Run the model and a real binary, and show where they differ",
    .about = "Runs each Nomad scenario on every binary given with --nomad, and on the model of the "
             "same release. A binary that is newer than any modelled release is compared with the "
             "newest.\n"
             "They agree when some schedule of the model has the binary's outcome: the same status "
             "and broken rules, the same final mounts, attachments and job states, and for each "
             "volume and node the same sequence of calls that changed something. The exit status "
             "is 1 if any pair differs.",
    .example = "compare --nomad ./bin/nomad scenarios/nomad",
    .options =
        CLI_OPTIONS(&cli_option_binary, &cli_option_old_binary, CLI_SELECTION_OPTIONS,
                    &cli_option_disk, CLI_BATCH_OPTIONS, &cli_option_no_skip, CLI_REPORT_OPTIONS),
    .run = compare,
};
