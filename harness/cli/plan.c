#include "cli/plan.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/console.h"
#include "cli/driver.h"
#include "cli/library.h"
#include "cli/options.h"
#include "sandbox/probe.h"

#define MAX_JOBS 512
#define MAX_REPEATS G_GUINT64_CONSTANT(1000000000)

static gboolean has_target(const SimSelection *selection, const SimTarget *wanted) {
  SIM_EACH (target, selection->targets)
    if (target->system == wanted->system && g_str_equal(target->version.text, wanted->version.text))
      return TRUE;
  return FALSE;
}

static gboolean read_targets(CliPlan *plan, GError **error) {
  const char *const *texts = cli_args_list(plan->args, &cli_option_target);
  if (texts == NULL)
    return TRUE;
  SimSelection *selection = &plan->selection;
  selection->targets.items = sim_arena_array(plan->arena, SimTarget, g_strv_length((GStrv)texts));
  for (; *texts != NULL; texts++) {
    SimTarget target;
    if (!sim_target_parse(selection->systems, *texts, &target, error))
      return cli_blame_option(&cli_option_target, error);
    if (!has_target(selection, &target))
      selection->targets.items[selection->targets.len++] = target;
  }
  return TRUE;
}

/* Other commands give --shard a meaning of their own. */
static gboolean read_shard(CliPlan *plan, GError **error) {
  SimSelection *selection = &plan->selection;
  CLI_EACH_OPTION (option, plan->args->command)
    if (*option == &cli_option_shard)
      return cli_args_shard(plan->args, *option, &selection->shard, &selection->n_shards, error);
  return TRUE;
}

static gboolean read_filter(CliPlan *plan, GError **error) {
  CLI_EACH_OPTION (option, plan->args->command)
    plan->selection.searches_text |= *option == &cli_option_search;
  const char *text = cli_args_text(plan->args, &cli_option_filter);
  if (text == NULL)
    return TRUE;
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GError) problem = NULL;
  plan->selection.filter = g_regex_new(valid, 0, 0, &problem);
  return plan->selection.filter != NULL ||
         sim_fail(error, SIM_ERROR_INVALID, "--filter: %s", problem->message);
}

static gboolean read_selection(CliPlan *plan, GError **error) {
  guint64 document = 0;
  if (!cli_args_number(plan->args, &cli_option_document, 1, G_MAXINT, &document, error))
    return FALSE;
  plan->selection.document = (guint)document;
  plan->selection.tags = cli_args_list(plan->args, &cli_option_tag);
  return read_targets(plan, error) && read_shard(plan, error) && read_filter(plan, error);
}

/* The folder is made only when there are logs to keep, so this asks its nearest ancestor. */
static gboolean check_log_dir(const char *folder, GError **error) {
  g_autofree char *inside = g_build_filename(folder, ".", NULL);
  if (access(inside, W_OK | X_OK) == 0)
    return TRUE;
  int errnum = errno;
  g_autofree char *whole = g_canonicalize_filename(folder, NULL);
  g_autofree char *parent = g_path_get_dirname(whole);
  if (errnum == ENOENT && check_log_dir(parent, NULL))
    return TRUE;
  return sim_fail(error, SIM_ERROR_INVALID, "--logs: cannot write in %s: %s", folder,
                  g_strerror(errnum));
}

static gboolean read_batch_options(CliPlan *plan, GError **error) {
  const CliArgs *args = plan->args;
  SimBatchOptions *options = &plan->options;
  guint64 jobs = 0;
  if (!cli_args_number(args, &cli_option_jobs, 1, MAX_JOBS, &jobs, error) ||
      !cli_args_duration(args, &cli_option_timeout, &options->timeout, error))
    return FALSE;
  options->jobs = (guint)jobs;
  if (options->timeout == 0 && cli_args_has(args, &cli_option_timeout))
    options->timeout = SIM_FOREVER;
  options->policy = (SimPolicy){
      .fail_on_known = cli_args_has(args, &cli_option_fail_on_known),
      .allow_fixed = cli_args_has(args, &cli_option_allow_fixed),
      .no_skip = cli_args_has(args, &cli_option_no_skip),
  };
  options->log_dir = cli_args_text(args, &cli_option_logs);
  return options->log_dir == NULL || check_log_dir(options->log_dir, error);
}

gboolean cli_tests_binaries(const CliArgs *args) {
  CLI_EACH_REAL_SYSTEM (system)
    if (cli_args_has(args, cli_option_for(&cli_option_binary, *system)))
      return TRUE;
  return FALSE;
}

static gboolean check_engine_options(const CliArgs *args, GError **error) {
  const char *disk = cli_args_text(args, &cli_option_disk);
  gboolean on_memory = g_strcmp0(disk, "memory") == 0;
  if (disk != NULL && !on_memory && strcmp(disk, "fuse") != 0)
    return sim_fail(error, SIM_ERROR_INVALID, "--disk: \"%s\" is neither fuse nor memory", disk);
  if (on_memory && cli_tests_binaries(args))
    return sim_fail(error, SIM_ERROR_INVALID, "--disk: real binaries need the fuse disk");
  CLI_EACH_REAL_SYSTEM (system) {
    const CliOption *tested = cli_option_for(&cli_option_binary, *system);
    const CliOption *old = cli_option_for(&cli_option_old_binary, *system);
    if (cli_args_has(args, old) && !cli_args_has(args, tested))
      return sim_fail(error, SIM_ERROR_INVALID, "--%s needs --%s, the binary under test", old->name,
                      tested->name);
  }
  return TRUE;
}

/* With a system to run it under, a driver is taken through that system's scenarios instead. */
static gboolean wants_driver_suite(const CliArgs *args) {
  return cli_args_has(args, &cli_option_driver) && !cli_args_has(args, &cli_option_target) &&
         !cli_tests_binaries(args);
}

static gboolean load_suite(CliPlan *plan, const char *const *paths, GError **error) {
  g_autofree char *library = NULL;
  const char *part = wants_driver_suite(plan->args) ? "driver" : NULL;
  plan->suite = cli_suite_load(paths, part, &library, error);
  plan->selection.library = sim_arena_strdup(plan->arena, library);
  const char *only[] = {plan->selection.library, NULL};
  plan->paths = library != NULL ? sim_arena_copy(plan->arena, only, sizeof only) : paths;
  return plan->suite != NULL;
}

static gboolean make_plan(CliPlan *plan, const char *const *paths, GError **error) {
  const CliArgs *args = plan->args;
  guint64 seed = 0;
  guint64 repeats = 1;
  if (!cli_args_number(args, &cli_option_seed, 0, G_MAXINT64, &seed, error) ||
      !cli_args_number(args, &cli_option_repeat, 1, MAX_REPEATS, &repeats, error) ||
      !check_engine_options(args, error) || !read_selection(plan, error) ||
      !read_batch_options(plan, error) || !load_suite(plan, paths, error) ||
      !cli_plan_choose_driver(plan, error))
    return FALSE;
  CLI_EACH_REAL_SYSTEM (system)
    sim_binaries_probe(plan->arena, *system,
                       cli_args_list(args, cli_option_for(&cli_option_binary, *system)),
                       cli_args_list(args, cli_option_for(&cli_option_old_binary, *system)),
                       &plan->selection.binaries);
  if (!sim_plan(plan->arena, plan->suite, &plan->selection, &plan->tasks, error))
    return FALSE;
  SIM_EACH (task, plan->tasks) {
    task->seed = seed;
    task->repeats = repeats;
    task->driver = plan->driver;
    if (sim_task_runs_programs(task))
      task->disk = SIM_DISK_FUSE;
    if (!sim_task_runs_programs(task) && !cli_args_has(args, &cli_option_seed) &&
        !cli_args_has(args, &cli_option_repeat))
      task->seeds = SIM_SEEDS_FIND_WORST;
  }
  return TRUE;
}

CliPlan *cli_plan_new(const CliArgs *args, const char *const *paths, GError **error) {
  g_autoptr(CliPlan) plan = g_new0(CliPlan, 1);
  plan->args = args;
  plan->selection.systems = sim_all_systems();
  plan->arena = sim_arena_new();
  return make_plan(plan, paths, error) ? g_steal_pointer(&plan) : NULL;
}

void cli_plan_free(CliPlan *plan) {
  if (plan == NULL)
    return;
  g_clear_pointer(&plan->selection.filter, g_regex_unref);
  sim_suite_free(plan->suite);
  sim_arena_free(plan->arena);
  g_free(plan);
}

static SimDiskKind pick_disk(const CliArgs *args) {
  const char *name = cli_args_text(args, &cli_option_disk);
  if (name != NULL)
    return strcmp(name, "memory") == 0 ? SIM_DISK_MEMORY : SIM_DISK_FUSE;
  g_autoptr(GError) error = NULL;
  if (cli_tests_binaries(args) || cli_args_has(args, &cli_option_driver) ||
      sim_sandbox_can_mount(&error))
    return SIM_DISK_FUSE;
  cli_notice("using the memory disk, because FUSE cannot be mounted: %s", error->message);
  return SIM_DISK_MEMORY;
}

void cli_plan_choose_disk(CliPlan *plan) {
  SimDiskKind disk = pick_disk(plan->args);
  SIM_EACH (task, plan->tasks)
    if (!sim_task_is_real(task))
      task->disk = disk;
}

gboolean cli_require_disk(const CliArgs *args, const char *disk, GError **error) {
  const char *given = cli_args_text(args, &cli_option_disk);
  return given == NULL || g_str_equal(given, disk) ||
         sim_fail(error, SIM_ERROR_INVALID, "--disk: %s works only on the %s disk",
                  args->command->name, disk);
}
