#include "cli/reporter.h"

#include "base/error.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/relative_paths.h"
#include "report/report.h"

#define REDRAW_INTERVAL (100 * SIM_MILLISECOND)

static const struct {
  const CliOption *option;
  void (*write)(GString *out, SimRecords records);
  gboolean relative_paths; /* CI servers follow a test from build to build by its names. */
} formats[] = {
    {&cli_option_json, sim_report_json},
    {&cli_option_junit, sim_report_junit, .relative_paths = TRUE},
    {&cli_option_tap, sim_report_tap},
    {&cli_option_html, sim_report_html},
};

struct CliReporter {
  const CliPlan *plan;
  CliOutput *outputs[G_N_ELEMENTS(formats)]; /* NULL where a format was not asked for. */
  FILE *stream;                              /* For a person. */
  SimTerminalStyle style;
  CliDescribeFunc describe;

  gint64 started_at;
  gint64 next_redraw;
  gboolean progress_shown;
};

static gboolean replaces_input(const CliOutput *output, const SimSuite *suite) {
  SIM_EACH (scenario, suite->scenarios) {
    const char *fixture = (*scenario)->fixture.file;
    if (cli_output_replaces(output, (*scenario)->file) ||
        (fixture != NULL && cli_output_replaces(output, fixture)))
      return TRUE;
  }
  return FALSE;
}

static gboolean add_output(CliReporter *reporter, gsize format, const char *path, GError **error) {
  CliOutput *output = reporter->outputs[format] = cli_output_new(path, error);
  if (output == NULL)
    return FALSE;
  if (replaces_input(output, reporter->plan->suite))
    return sim_fail(error, SIM_ERROR_INVALID, "%s is one of the files to run", path);
  for (gsize other = 0; other < format; other++)
    if (reporter->outputs[other] != NULL && cli_output_clashes(output, reporter->outputs[other]))
      return sim_fail(error, SIM_ERROR_INVALID, "--%s already writes to %s",
                      formats[other].option->name,
                      cli_output_is_stdout(output) ? "standard output" : path);
  if (cli_output_is_stdout(output))
    reporter->stream = stderr;
  return TRUE;
}

CliReporter *cli_reporter_new(const CliPlan *plan, GError **error) {
  g_autoptr(CliReporter) reporter = g_new0(CliReporter, 1);
  reporter->plan = plan;
  reporter->stream = stdout;
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
    const char *path = cli_args_text(plan->args, formats[i].option);
    if (path != NULL && !add_output(reporter, i, path, error)) {
      cli_blame_option(formats[i].option, error);
      return NULL;
    }
  }
  GStrv paths = plan->args->operands;
  reporter->style = (SimTerminalStyle){
      .colour = cli_wants_colour(reporter->stream),
      .wrap = cli_is_terminal(reporter->stream),
      .explain_reproduced = g_strv_length(paths) == 1 && !g_file_test(*paths, G_FILE_TEST_IS_DIR),
      .verbose = cli_args_has(plan->args, &cli_option_verbose),
  };
  return g_steal_pointer(&reporter);
}

void cli_reporter_free(CliReporter *reporter) {
  if (reporter == NULL)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    cli_output_free(reporter->outputs[i]);
  g_free(reporter);
}

static void show_progress(guint64 done, guint64 total, gpointer data) {
  CliReporter *reporter = data;
  gint64 now = g_get_monotonic_time();
  if (now < reporter->next_redraw)
    return;
  reporter->next_redraw = now + REDRAW_INTERVAL;
  reporter->progress_shown = TRUE;
  fprintf(stderr, CLI_ERASE_LINE "%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT " runs, %ds ", done,
          total, (int)((now - reporter->started_at) / SIM_SECOND));
}

static void show(CliReporter *reporter, const GString *text) {
  if (reporter->progress_shown)
    fputs(CLI_ERASE_LINE, stderr);
  reporter->progress_shown = FALSE;
  fwrite(text->str, 1, text->len, reporter->stream);
  /* At once, also so that no child inherits the buffer. */
  fflush(reporter->stream);
}

static void show_record(const SimTask *task, SimRecord *record, gpointer data) {
  CliReporter *reporter = data;
  record->replay = cli_plan_replay(reporter->plan, task, record->result);
  g_autoptr(GString) text = g_string_new(NULL);
  reporter->describe(text, record, reporter->style);
  show(reporter, text);
}

static gboolean wants_annotations(const CliReporter *reporter) {
  return cli_args_has(reporter->plan->args, &cli_option_github) ||
         (g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0 && reporter->stream == stdout);
}

/* One report that cannot be written does not cost the others. */
static gboolean write_reports(const CliReporter *reporter, SimRecords records) {
  gboolean all_written = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
    if (reporter->outputs[i] == NULL)
      continue;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    formats[i].write(text, formats[i].relative_paths
                               ? cli_records_with_relative_paths(reporter->plan, records)
                               : records);
    if (!cli_output_write(reporter->outputs[i], text, &error)) {
      cli_notice("--%s: %s", formats[i].option->name, error->message);
      all_written = FALSE;
    }
  }
  return all_written;
}

static CliExit status_of(SimRecords records) {
  CliExit status = CLI_EXIT_OK;
  SIM_EACH (record, records) {
    if (record->result->status == SIM_STATUS_ERROR)
      return CLI_EXIT_MACHINE;
    if (record->counts_as_failure)
      status = CLI_EXIT_FAILED;
  }
  return status;
}

/* A shard cannot tell whether the others ran something. */
static gboolean check_something_ran(const CliPlan *plan, SimRecords records, GError **error) {
  const char *first = records.items[0].result->reason;
  gboolean alike = TRUE;
  SIM_EACH (record, records) {
    if (record->result->status != SIM_STATUS_SKIPPED)
      return TRUE;
    alike = alike && g_strcmp0(record->result->reason, first) == 0;
  }
  return plan->selection.n_shards > 1 ||
         sim_fail(error, SIM_ERROR_INVALID, "nothing was run: every selected run was skipped%s: %s",
                  alike ? "" : "; the first", first);
}

gboolean cli_reporter_run(CliReporter *reporter, CliDescribeFunc describe, CliConcludeFunc conclude,
                          int *out_status, GError **error) {
  reporter->describe = describe;
  reporter->started_at = g_get_monotonic_time();
  SimBatchOptions options = reporter->plan->options;
  options.on_record = show_record;
  options.on_progress = cli_is_terminal(stderr) ? show_progress : NULL;
  options.data = reporter;
  g_autoptr(SimBatch) batch = sim_batch_run(reporter->plan->tasks, &options, error);
  if (batch == NULL)
    return FALSE;

  g_autoptr(GString) text = g_string_new(NULL);
  conclude(text, batch->records, reporter->style);
  if (wants_annotations(reporter))
    sim_report_github(text, batch->records);
  show(reporter, text);
  *out_status =
      (int)(write_reports(reporter, batch->records) ? status_of(batch->records) : CLI_EXIT_MACHINE);
  return *out_status != CLI_EXIT_OK || check_something_ran(reporter->plan, batch->records, error);
}
