#include "base/error.h"
#include "batch/plan.h"
#include "cli/args.h"
#include "cli/console.h"
#include "cli/evidence_files.h"
#include "cli/library.h"
#include "cli/options.h"
#include "cli/output.h"
#include "plugin/simulated/simulated.h"

static const CliOption option_target = {
    "target", "SYSTEM@VERSION", "The release that the node runs (default: told from its paths)"};
static const CliOption option_out = {
    "out", "DIR", "Write a scenario and a fixture that start from the node's state",
    .completion.files = TRUE};
static const CliOption option_verbose = {"verbose", NULL,
                                         "Show every mount, finding and known bug"};

static gboolean read_options(const CliArgs *args, SimDiagnoseOptions *options, GError **error) {
  *options = (SimDiagnoseOptions){.systems = sim_all_systems(),
                                  .driver = &sim_simulated_driver,
                                  .model_healthy = cli_args_has(args, &option_out)};
  if (g_strcmp0(cli_args_text(args, &option_out), "") == 0)
    return sim_fail(error, SIM_ERROR_INVALID, "--out: the folder's name is empty");
  const char *text = cli_args_text(args, &option_target);
  SimTarget target = {0};
  if (text != NULL &&
      (!sim_release_parse(options->systems, text, &target, error) ||
       (target.system->model != NULL && !sim_target_parse(options->systems, text, &target, error))))
    return cli_blame_option(&option_target, error);
  options->target_system = target.system;
  options->target = target.version;
  return TRUE;
}

static gboolean open_json(const CliArgs *args, CliOutput **out, GError **error) {
  const char *path = cli_args_text(args, &cli_option_json);
  if (path == NULL)
    return TRUE;
  *out = cli_output_new(path, error);
  if (*out == NULL)
    return cli_blame_option(&cli_option_json, error);
  for (GStrv input = args->operands; *input != NULL; input++)
    if (cli_output_replaces(*out, *input))
      return sim_fail(error, SIM_ERROR_INVALID, "--json: that would replace the evidence in %s",
                      *input);
  return TRUE;
}

static gboolean report(const CliArgs *args, const SimDiagnosis *diagnosis, const CliOutput *json,
                       GError **error) {
  FILE *stream = json != NULL && cli_output_is_stdout(json) ? stderr : stdout;
  g_autoptr(GString) text = g_string_new(NULL);
  sim_diagnosis_write_text(text, diagnosis, cli_wants_colour(stream),
                           cli_args_has(args, &option_verbose));
  fputs(text->str, stream);
  fflush(stream);
  if (json != NULL) {
    sim_diagnosis_write_json(g_string_truncate(text, 0), diagnosis);
    if (!cli_output_write(json, text, error))
      return FALSE;
  }
  const char *folder = cli_args_text(args, &option_out);
  return folder == NULL || cli_evidence_write_scenarios(diagnosis, folder, stream, error);
}

static gboolean diagnose(const CliArgs *args, int *out_status, GError **error) {
  SimDiagnoseOptions options;
  g_autoptr(CliOutput) json = NULL;
  if (!read_options(args, &options, error) || !open_json(args, &json, error))
    return FALSE;
  g_autoptr(SimEvidence) evidence = sim_diagnose_new_evidence(options.systems);
  if (!cli_evidence_read(evidence, (const char *const *)args->operands, error))
    return FALSE;

  /* The program may have been copied to a node by itself, and the findings need no library. */
  g_autoptr(GError) problem = NULL;
  g_autoptr(SimSuite) library = cli_suite_load((const char *const[]){NULL}, NULL, NULL, &problem);
  g_autoptr(SimCatalog) catalog = library != NULL ? sim_catalog_new(library, &problem) : NULL;
  if (catalog == NULL)
    cli_notice("no known bugs will be named: %s", problem->message);
  options.catalog = catalog;

  const SimDiagnosis *diagnosis = sim_diagnose(evidence, &options);
  if (diagnosis->n_certain + diagnosis->n_likely > 0)
    *out_status = CLI_EXIT_FAILED;
  return report(args, diagnosis, json, error);
}

const CliCommand cli_diagnose_command = {
    .name = "diagnose",
    .operands = "[FILE...]",
    .max_operands = CLI_MANY,
    .completion.files = TRUE,
    .summary = "Find what is wrong in a node's mount table, and a safe way out",
    .about =
        "Reads this machine's mount table, or one that was pasted into a FILE: mountinfo, "
        "/proc/mounts, or the output of mount or findmnt. It says which rules the CSI mounts "
        "break, which known bugs leave them so, and on Nomad which ways out are safe. It needs no "
        "root and never touches a mount. Findings give exit status 1.\n"
        "A FILE may also hold what Nomad prints with -json for allocations, volumes, jobs and "
        "nodes, which turns likely findings into certain ones, or rules them out.",
    .example = "diagnose mounts.txt allocs.json --out incident",
    .options = CLI_OPTIONS(&option_target, &option_out, &cli_option_json, &option_verbose),
    .run = diagnose,
};
