#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "batch/capacity.h"
#include "cli/console.h"
#include "cli/explore_output.h"
#include "cli/options.h"
#include "explore/real/search.h"

enum {
  MOST_FAULTS = 8,
};

static GStrv searches(void) {
  return g_strsplit("model real", " ", -1);
}

static const CliOption option_search = {
    "search", "model|real",
    "With a binary, search its model or the binary itself (default: the model, if there is one)",
    .completion.words = searches};
static const CliOption option_out = {
    "out", "DIR", "Write each finding as a scenario in this folder", .completion.files = TRUE};
static const CliOption option_faults = {
    "faults", "N", "Put up to N disturbances in one run (default: 2; on real code 1)"};
static const CliOption option_budget = {
    "budget", "DURATION", "Search for this long in all (default: 30s; on real code 10m)"};
static const CliOption option_random = {
    "random", "N", "After the systematic search, stop after about N random runs; 0 makes none"};
static const CliOption option_seed = {"seed", "N", "The seed of the random search (default: 0)"};
static const CliOption option_shard = {"shard", "I/N", "Search only part I of N, from 1"};

typedef struct {
  const CliPlan *plan;
  SimExploreOptions options;
  gboolean on_real_code;
  gint64 deadline;
  guint healthy;  /* Scenarios and versions that passed as they are. */
  guint searched; /* Those of them of which a disturbed run was judged, if any was asked for. */
  guint found;
  guint unexplained; /* Files of runs on real code that ended in error. */
  guint64 errors;
  int signal;
} Session;

/* Some systems have no model, and no model knows the user's driver. */
static gboolean needs_real_code(const SimTask *task) {
  return task->system->model == NULL || task->driver->real != NULL;
}

static gboolean read_search(Session *session, const CliArgs *args, GError **error) {
  const char *search = cli_args_text(args, &option_search);
  gboolean wants_real = g_strcmp0(search, "real") == 0;
  if (search != NULL && !wants_real && !g_str_equal(search, "model"))
    return sim_fail(error, SIM_ERROR_INVALID, "--search: \"%s\" is neither model nor real", search);
  session->on_real_code = wants_real;
  SIM_EACH (task, session->plan->tasks) {
    if (wants_real && !sim_task_runs_programs(task))
      return sim_fail(error, SIM_ERROR_INVALID,
                      "--search real needs a binary or a driver to run, not a modelled release");
    if (search != NULL && !wants_real && needs_real_code(task))
      return sim_fail(error, SIM_ERROR_INVALID, "--search: there is no model of %s",
                      task->system->model == NULL ? task->scenario->dialect->title : "a driver");
    session->on_real_code |= needs_real_code(task);
  }
  if (session->on_real_code && cli_args_has(args, &option_random))
    return sim_fail(error, SIM_ERROR_INVALID, "--random: real code is not searched at random");
  return cli_require_disk(args, session->on_real_code ? "fuse" : "memory", error);
}

static gboolean read_options(Session *session, const CliArgs *args, GError **error) {
  const SimBatchOptions *batch = &session->plan->options;
  SimExploreOptions *options = &session->options;
  *options = (SimExploreOptions){
      .dialects = sim_all_dialects(),
      .budget = session->on_real_code ? 10 * SIM_MINUTE : 30 * SIM_SECOND,
      .timeout = batch->timeout != 0 ? batch->timeout : SIM_REAL_TIMEOUT,
      .on_progress = cli_explore_show_progress,
      .random_runs = G_MAXINT64,
      .folder = cli_args_text(args, &option_out),
      .shard = 1,
      .n_shards = 1,
  };
  if (options->folder == NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "explore needs --out DIR, for its findings");

  guint64 faults = session->on_real_code ? 1 : 2;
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

static const SimProbedBinary *binary_of(const CliPlan *plan, const SimTask *task) {
  SIM_EACH (candidate, plan->selection.binaries)
    if (sim_task_is_real(task) && g_str_equal(candidate->binary.path, task->binaries.items[0].path))
      return candidate;
  return NULL;
}

/* `binary` is the one to replay the findings on, or NULL. */
static gboolean report(Session *session, const SimTask *searched, const SimProbedBinary *binary,
                       SimExploration *exploration, GError **error) {
  cli_explore_print_coverage(exploration, &session->options);
  CliFindingFiles files;
  if (!cli_findings_write(session->plan, searched, exploration->findings, session->options.folder,
                          &files, error))
    return FALSE;
  session->healthy++;
  session->searched += exploration->judged > 0 || session->options.faults == 0;
  session->errors += exploration->errors;
  SIM_EACH (file, files) {
    session->found += file->finding->error == NULL;
    session->unexplained += file->finding->error != NULL;
  }
  session->signal = exploration->signal;

  gboolean well = exploration->failure == NULL;
  if (!well) {
    g_propagate_error(error, g_steal_pointer(&exploration->failure));
  } else if (binary != NULL && files.len > 0 && exploration->signal == 0) {
    cli_print(stdout, "  Replaying the findings on %s.\n", binary->given);
    fflush(stdout);
    gint64 began = g_get_monotonic_time();
    well = cli_findings_confirm(session->plan, binary, files, error);
    session->deadline += g_get_monotonic_time() - began;
  }
  cli_explore_print_findings(files);
  return well;
}

static gboolean move_to_model(const CliPlan *plan, SimTask *task, GError **error) {
  SimTarget target;
  if (!sim_target_for_binary(task->system, &task->version, &target, error))
    return FALSE;
  SimTask model = sim_task_for_model(plan->arena, task->system, task->scenario, &target.version);
  model.driver = task->driver;
  model.seed = task->seed;
  *task = model;
  return TRUE;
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

  gboolean real = session->on_real_code && sim_task_runs_programs(task);
  SimTask searched = *task;
  if (!real && !move_to_model(session->plan, &searched, error))
    return FALSE;
  SimExploreOptions options = session->options;
  options.budget = MAX(session->deadline - g_get_monotonic_time(), 0) / tasks_left;
  options.jobs = sim_choose_jobs((SimTasks){&searched, 1}, session->plan->options.jobs);
  options.data = &(CliExploreProgress){real, options.faults};
  g_autoptr(GError) problem = NULL;
  g_autoptr(SimExploration) exploration =
      (real ? sim_explore_real : sim_explore)(&searched, &options, &problem);
  if (cli_is_terminal(stderr))
    fputs(CLI_ERASE_LINE, stderr);
  if (exploration != NULL)
    return report(session, &searched, real ? NULL : binary_of(session->plan, task), exploration,
                  error);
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
  if (session->unexplained > 0)
    return sim_fail(error, SIM_ERROR_FAILED, "nothing was found, but some runs ended in error");
  if (session->searched == session->healthy)
    return TRUE;
  if (session->errors > 0)
    return sim_fail(error, SIM_ERROR_FAILED, "a search tried nothing: its runs ended in error");
  return sim_fail(error, SIM_ERROR_INVALID, "a search tried nothing; raise --budget%s",
                  session->options.n_shards > 1 ? ", or use fewer shards" : "");
}

static gboolean explore(const CliArgs *args, int *out_status, GError **error) {
  g_autoptr(CliPlan) plan = cli_plan_new(args, (const char *const *)args->operands, error);
  Session session = {plan};
  if (plan == NULL || !read_search(&session, args, error) || !read_options(&session, args, error) ||
      !make_folder(session.options.folder, error))
    return FALSE;
  session.deadline = g_get_monotonic_time() + session.options.budget;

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
        "With --search real, --kubernetes or --driver, the search is on the real code: one clean "
        "run, and then each disturbance that it suggests, many clusters at a time. Each failure "
        "is shrunk, and repeated to tell a race from a certainty.\n"
        "Ctrl-C ends the search and keeps what it has found. The exit status is 1 if there are "
        "any findings.",
    .example = "explore shared-volume.yaml --target nomad@1.11.3 --faults 1 --out findings",
    .options = CLI_OPTIONS(&option_out, &option_search, &option_faults, &option_budget,
                           &option_random, &option_shard, &cli_option_target, &cli_option_binary,
                           &cli_option_old_binary, &cli_option_driver, &cli_option_filter,
                           &cli_option_tag, &cli_option_document, &cli_option_disk, &option_seed,
                           &cli_option_jobs, &cli_option_timeout, &cli_option_logs),
    .run = explore,
};
