#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "batch/capacity.h"
#include "cli/console.h"
#include "cli/findings.h"
#include "cli/options.h"

enum {
  MOST_FAULTS = 8,
};

static const CliOption option_out = {
    "out", "DIR", "Write each finding as a scenario in this folder", .completion.files = TRUE};
static const CliOption option_faults = {"faults", "N",
                                        "Put up to N disturbances in one run (default: 2)"};
static const CliOption option_budget = {"budget", "DURATION",
                                        "Search for this long in all (default: 30s)"};
static const CliOption option_random = {
    "random", "N", "After the systematic search, stop after about N random runs; 0 makes none"};
static const CliOption option_shard = {"shard", "I/N", "Search only part I of N, from 1"};

typedef struct {
  const CliPlan *plan;
  SimExploreOptions options;
  gint64 deadline;
  guint healthy;  /* Scenarios and versions that passed as they are. */
  guint searched; /* Those of them of which a disturbed run was judged, if any was asked for. */
  guint found;
  guint64 errors;
  int signal;
} Session;

static gboolean read_options(Session *session, const CliArgs *args, GError **error) {
  SimExploreOptions *options = &session->options;
  *options = (SimExploreOptions){
      .dialects = sim_all_dialects(),
      .budget = 30 * SIM_SECOND,
      .random_runs = G_MAXINT64,
      .folder = cli_args_text(args, &option_out),
      .shard = 1,
      .n_shards = 1,
  };
  if (options->folder == NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "explore needs --out DIR, for its findings");

  guint64 faults = 2;
  if (!cli_args_number(args, &option_faults, 0, MOST_FAULTS, &faults, error) ||
      !cli_args_number(args, &option_random, 0, G_MAXINT64, &options->random_runs, error) ||
      !cli_args_duration(args, &option_budget, &options->budget, error) ||
      !cli_args_shard(args, &option_shard, &options->shard, &options->n_shards, error))
    return FALSE;
  options->faults = (guint)faults;
  options->shard--;
  return options->budget > 0 || sim_fail(error, SIM_ERROR_INVALID, "--budget: must be above 0");
}

static gboolean make_folder(const char *folder, GError **error) {
  if (g_mkdir_with_parents(folder, 0777) == 0 && access(folder, W_OK | X_OK) == 0)
    return TRUE;
  return sim_fail(error, SIM_ERROR_INVALID, "--out: cannot write in %s: %s", folder,
                  g_strerror(errno));
}

static void show_progress(const SimExploration *so_far, gpointer data) {
  const SimExploreOptions *options = data;
  fprintf(stderr, CLI_ERASE_LINE "%ds, %" G_GUINT64_FORMAT " runs, %u finding%s, ",
          (int)(so_far->elapsed / SIM_SECOND), so_far->runs, so_far->findings->len,
          cli_plural(so_far->findings->len));
  if (so_far->covered < options->faults)
    fprintf(stderr, "trying %u disturbance%s ", so_far->covered + 1,
            cli_plural(so_far->covered + 1));
  else
    fputs("searching at random ", stderr);
}

static void print_coverage(const SimExploration *exploration, const SimExploreOptions *options) {
  guint covered = exploration->covered;
  if (covered == options->faults)
    printf("  Covered the space: every run with up to %u disturbance%s", covered,
           cli_plural(covered));
  else
    printf("  %s among the runs with %u disturbance%s",
           exploration->signal != 0 || exploration->failure != NULL ? "Interrupted"
                                                                    : "Ran out of time",
           covered + 1, cli_plural(covered + 1));
  if (options->n_shards > 1)
    printf(", in shard %u/%u", options->shard + 1, options->n_shards);
  printf(".\n  %" G_GUINT64_FORMAT " runs in %.1fs", exploration->runs,
         (double)exploration->elapsed / SIM_SECOND);
  if (exploration->errors > 0)
    printf(", of which %" G_GUINT64_FORMAT " ended in error", exploration->errors);
  puts(".");
  fflush(stdout);
}

static void print_file(const CliFindingFile *file) {
  const SimFinding *finding = file->finding;
  g_autofree char *phrase = sim_disturbance_kinds_phrase(finding->group.kinds);
  printf("  %s after %s, in %u step%s", sim_name_of(&sim_rule_names, finding->group.rule), phrase,
         finding->n_steps, cli_plural(finding->n_steps));
  if (finding->seed != 0)
    printf(", with --seed %" G_GUINT64_FORMAT, finding->seed);
  if (file->mark != NULL)
    printf(": %s", file->mark);
  cli_print(stdout, "\n    %s\n", file->path);
}

/* Prints the files that need a seed, or those that do not, and returns how many there are. */
static guint print_files(CliFindingFiles files, gboolean seeded, const char *heading) {
  guint count = 0;
  SIM_EACH (file, files) {
    if ((file->finding->seed != 0) != seeded)
      continue;
    if (count++ == 0)
      fputs(heading, stdout);
    print_file(file);
  }
  return count;
}

static void print_findings(CliFindingFiles files) {
  guint findings = print_files(files, FALSE, "\n");
  guint races = print_files(files, TRUE, "\n  Races that no hold could force:\n");
  guint confirmed = 0;
  guint replayed = 0;
  SIM_EACH (file, files) {
    replayed += file->mark != NULL;
    confirmed += g_strcmp0(file->mark, "confirmed") == 0;
  }
  printf("%s  %u finding%s", files.len > 0 ? "\n" : "", findings, cli_plural(findings));
  if (replayed > 0)
    printf(", of which the binary confirmed %u", confirmed);
  if (races > 0)
    printf("; %u race%s", races, cli_plural(races));
  puts(".");
  fflush(stdout);
}

static const SimProbedBinary *binary_of(const CliPlan *plan, const SimTask *task) {
  SIM_EACH (candidate, plan->selection.binaries)
    if (sim_task_is_real(task) && g_str_equal(candidate->binary.path, task->binaries.items[0].path))
      return candidate;
  return NULL;
}

static gboolean report(Session *session, const SimTask *task, const SimTask *model,
                       SimExploration *exploration, GError **error) {
  print_coverage(exploration, &session->options);
  CliFindingFiles files;
  if (!cli_findings_write(session->plan, model, exploration->findings, session->options.folder,
                          &files, error))
    return FALSE;
  session->healthy++;
  session->searched += exploration->judged > 0 || session->options.faults == 0;
  session->errors += exploration->errors;
  session->found += files.len;
  session->signal = exploration->signal;

  gboolean well = exploration->failure == NULL;
  const SimProbedBinary *binary = binary_of(session->plan, task);
  if (!well) {
    g_propagate_error(error, g_steal_pointer(&exploration->failure));
  } else if (binary != NULL && files.len > 0 && exploration->signal == 0) {
    cli_print(stdout, "  Replaying the findings on %s.\n", binary->given);
    fflush(stdout);
    gint64 began = g_get_monotonic_time();
    well = cli_findings_confirm(session->plan, binary, files, error);
    session->deadline += g_get_monotonic_time() - began;
  }
  print_findings(files);
  return well;
}

static gboolean explore_task(Session *session, const SimTask *task, guint tasks_left,
                             GError **error) {
  const SimScenario *scenario = task->scenario;
  if (task->obstacle == SIM_OBSTACLE_BROKEN_BINARY)
    return sim_fail(error, SIM_ERROR_FAILED, "%s", task->reason);
  cli_print(stdout, "%s (%s %s)\n", scenario->name, scenario->dialect->name, task->version.text);
  if (task->obstacle != SIM_OBSTACLE_NONE) {
    cli_print(stdout, "  Not explored: %s.\n", task->reason);
    return TRUE;
  }
  fflush(stdout);

  SimTarget target;
  if (!sim_target_for_binary(task->system, &task->version, &target, error))
    return FALSE;
  SimTask model = sim_task_for_model(session->plan->arena, task->system, scenario, &target.version);
  model.driver = task->driver;
  model.seed = task->seed;

  SimExploreOptions options = session->options;
  options.budget = MAX(session->deadline - g_get_monotonic_time(), 0) / tasks_left;
  g_autoptr(GError) problem = NULL;
  g_autoptr(SimExploration) exploration = sim_explore(&model, &options, &problem);
  if (options.on_progress != NULL)
    fputs(CLI_ERASE_LINE, stderr);
  if (exploration != NULL)
    return report(session, task, &model, exploration, error);
  if (!g_error_matches(problem, SIM_ERROR, SIM_ERROR_INVALID))
    return sim_fail(error, SIM_ERROR_FAILED, "%s", problem->message);
  cli_print(stdout, "  Not explored: %s.\n", problem->message);
  return TRUE;
}

/* With both --target and --nomad for one release, the search for the binary is the only one. */
static gboolean is_doubled(const CliPlan *plan, const SimTask *task) {
  SIM_EACH (other, plan->tasks)
    if (!sim_task_is_real(task) && sim_task_is_real(other) && other->scenario == task->scenario &&
        sim_version_compare(&other->version, &task->version) == 0)
      return TRUE;
  return FALSE;
}

/* To find nothing means nothing unless something was tried. */
static gboolean check_searched(const Session *session, GError **error) {
  if (session->healthy == 0)
    return sim_fail(error, SIM_ERROR_INVALID,
                    "nothing was explored; start from a scenario that passes");
  if (session->searched == session->healthy)
    return TRUE;
  if (session->errors > 0)
    return sim_fail(error, SIM_ERROR_FAILED, "a search tried nothing: its runs ended in error");
  return sim_fail(error, SIM_ERROR_INVALID, "a search tried nothing; raise --budget%s",
                  session->options.n_shards > 1 ? ", or use fewer shards" : "");
}

static gboolean explore(const CliArgs *args, int *out_status, GError **error) {
  Session session = {0};
  if (!read_options(&session, args, error) || !cli_require_disk(args, "memory", error))
    return FALSE;
  g_autoptr(CliPlan) plan = cli_plan_new(args, (const char *const *)args->operands, error);
  if (plan == NULL || !make_folder(session.options.folder, error))
    return FALSE;
  session.plan = plan;
  session.deadline = g_get_monotonic_time() + session.options.budget;
  session.options.jobs = plan->options.jobs != 0 ? plan->options.jobs : sim_count_cores();
  session.options.on_progress = cli_is_terminal(stderr) ? show_progress : NULL;
  session.options.data = &session.options;

  g_autoptr(GPtrArray) tasks = g_ptr_array_new();
  SIM_EACH (task, plan->tasks)
    if (!is_doubled(plan, task))
      g_ptr_array_add(tasks, task);
  for (guint left = tasks->len; left > 0 && session.signal == 0; left--)
    if (!explore_task(&session, tasks->pdata[tasks->len - left], left, error))
      return FALSE;

  if (session.found > 0)
    *out_status = CLI_EXIT_FAILED;
  else if (session.signal != 0)
    *out_status = CLI_EXIT_SIGNALLED + session.signal;
  return *out_status != CLI_EXIT_OK || check_searched(&session, error);
}

const CliCommand cli_explore_command = {
    .name = "explore",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .completion.files = TRUE,
    .summary = "Search around a healthy scenario for failures that nobody scripted",
    .about =
        "Disturbs the scenario on the model in every way that it can, fewest disturbances "
        "first, and then at random until the budget is spent. Each failure is shrunk and "
        "written as a scenario of its own. With --nomad, the search is on the model of that "
        "binary's release, and each finding is then replayed on the binary.\n"
        "Ctrl-C ends the search and keeps what it has found. The exit status is 1 if there are "
        "any findings.",
    .example = "explore shared-volume.yaml --target nomad@1.11.3 --faults 1 --out findings",
    .options =
        CLI_OPTIONS(&option_out, &option_faults, &option_budget, &option_random, &option_shard,
                    &cli_option_target, &cli_option_binary, &cli_option_old_binary,
                    &cli_option_filter, &cli_option_tag, &cli_option_document, &cli_option_disk,
                    &cli_option_seed, &cli_option_jobs, &cli_option_timeout, &cli_option_logs),
    .run = explore,
};
