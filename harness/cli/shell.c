#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "batch/child.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/plan.h"
#include "cli/spawn.h"
#include "runner/run.h"

#define POLL_INTERVAL (20 * SIM_MILLISECOND)

static const CliOption option_at = {
    "at", "STEP", "Pause after this step, from 1; 0 is before the first (default: the last)"};

typedef struct {
  const SimTask *task;
  guint step;
  GStrv program;      /* NULL for the user's shell. */
  const char *folder; /* The working directory. */
  int status;         /* The program's, or -1 until it has run. */
} Visit;

static GStrv merge_environment(const char *const *additions) {
  GStrv environment = g_get_environ();
  for (; *additions != NULL; additions++) {
    g_auto(GStrv) pair = g_strsplit(*additions, "=", 2);
    environment = g_environ_setenv(environment, pair[0], pair[1], TRUE);
  }
  return environment;
}

static void greet(const Visit *visit, GStrv environment) {
  const SimScenario *scenario = visit->task->scenario;
  cli_print(stderr, "%s, on %s %s\n", scenario->name, scenario->dialect->title,
            visit->task->version.text);
  if (visit->step == 0)
    cli_print(stderr, "Paused before step 1\n");
  else
    cli_print(stderr, "Paused after step %u: %s\n", visit->step,
              scenario->steps.items[visit->step - 1].text);
  cli_print(stderr, "Each node's plugin root is in $STAGESIM_ROOT (%s). Exit to end the run.\n",
            g_environ_getenv(environment, "STAGESIM_ROOT"));
}

/* A real cluster needs this process to serve it, so there the other fibers go on meanwhile. A model
 * stands still. */
static int wait_for(const Visit *visit, SimSched *sched, pid_t pid) {
  int flags = sim_task_is_real(visit->task) ? WNOHANG : 0;
  int status = 0;
  pid_t ended = 0;
  while ((ended = TEMP_FAILURE_RETRY(waitpid(pid, &status, flags))) == 0)
    if (!sim_sleep(sched, POLL_INTERVAL))
      return -1;
  if (ended < 0)
    return -1;
  return cli_status_of_wait(status);
}

/* $SHELL may be out of a sealed sandbox's sight. */
static const char *pick_shell(void) {
  const char *shell = g_getenv("SHELL");
  return shell != NULL && access(shell, X_OK) == 0 ? shell : "/bin/sh";
}

static void run_program(SimWorld *world, const char *const *additions, gpointer data) {
  Visit *visit = data;
  g_auto(GStrv) environment = merge_environment(additions);
  char *const shell[] = {(char *)pick_shell(), NULL};
  char *const *argv = visit->program != NULL ? visit->program : shell;
  if (visit->program == NULL)
    greet(visit, environment);
  /* From here on, Ctrl-C is the program's business. */
  signal(SIGINT, SIG_IGN);
  signal(SIGQUIT, SIG_IGN);
  sigset_t all;
  sigfillset(&all);
  pid_t pid = 0;
  int failure = cli_spawn(argv, environment, visit->folder, &all, &pid);
  visit->status = failure != 0 ? failure : wait_for(visit, world->sched, pid);
}

static int run_until_paused(SimFuseLink *link, gpointer data) {
  Visit *visit = data;
  const SimTask *task = visit->task;
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  g_autoptr(SimResult) result = sim_run(&(SimRunOptions){
      .scenario = task->scenario,
      .system = task->system,
      .engine = task->engine,
      .driver = task->driver,
      .version = task->version,
      .seed = task->seed,
      .timeout = SIM_FOREVER,
      .stacks = stacks,
      .fuse = link,
      .binaries = task->binaries,
      .pause = run_program,
      .pause_data = visit,
      .pause_after = visit->step,
  });
  if (visit->status >= 0)
    return visit->status;
  cli_notice("the run ended early: %s",
             result->reason != NULL ? result->reason : "no reason given");
  return result->status == SIM_STATUS_SKIPPED ? CLI_EXIT_USAGE : CLI_EXIT_MACHINE;
}

static const SimTask *first_runnable(SimTasks tasks) {
  SIM_EACH (task, tasks)
    if (task->obstacle != SIM_OBSTACLE_REQUIRES)
      return task;
  return &tasks.items[0];
}

static gboolean check_choice(const CliPlan *plan, const SimTask *task, GError **error) {
  const SimScenario *scenario = task->scenario;
  if (plan->tasks.items[0].scenario != plan->tasks.items[plan->tasks.len - 1].scenario)
    return sim_fail(error, SIM_ERROR_INVALID,
                    "%s holds several scenarios; pick one with --document or --filter",
                    plan->args->operands[0]);
  if (task->obstacle == SIM_OBSTACLE_BROKEN_BINARY)
    return sim_fail(error, SIM_ERROR_FAILED, "%s", task->reason);
  if (task->obstacle != SIM_OBSTACLE_NONE)
    return sim_fail(error, SIM_ERROR_INVALID, "%s cannot run on %s %s: %s", scenario->file,
                    scenario->dialect->title, task->version.text, task->reason);
  if (plan->tasks.len == 1)
    return TRUE;
  const SimRealEngine *real = task->system->real;
  if (plan->selection.targets.len > 0 || plan->selection.binaries.len > 0)
    return sim_fail(error, SIM_ERROR_INVALID, "shell takes only one --target%s%s",
                    real != NULL ? " or --" : "", real != NULL ? real->option : "");
  cli_notice("using %s@%s; --target picks another version", scenario->dialect->name,
             task->version.text);
  return TRUE;
}

/* A sealed sandbox has its own top-level folders, such as /tmp and /run. */
static gboolean can_be_shown(const char *folder) {
  return strchr(folder + 1, '/') != NULL;
}

static gboolean shell(const CliArgs *args, int *out_status, GError **error) {
  if (args->program == NULL && g_str_equal(args->operands[0], "-"))
    return sim_fail(error, SIM_ERROR_INVALID, "the shell needs standard input; name a file");
  g_autoptr(CliPlan) plan = cli_plan_new(args, (const char *const *)args->operands, error);
  if (plan == NULL || !cli_require_disk(args, "fuse", error))
    return FALSE;
  SimTask task = *first_runnable(plan->tasks);
  task.disk = SIM_DISK_FUSE;
  guint64 step = task.scenario->steps.len;
  if (!cli_args_number(args, &option_at, 0, step, &step, error) ||
      !check_choice(plan, &task, error))
    return FALSE;

  g_autofree char *folder = g_get_current_dir();
  Visit visit = {&task, (guint)step, args->program, folder, -1};
  SimChildOptions options = {.terminal = TRUE, .folder = can_be_shown(folder) ? folder : NULL};
  g_autoptr(SimChild) child = sim_child_start(&task, options, run_until_paused, &visit, error);
  return child != NULL && sim_child_wait(child, out_status, error);
}

const CliCommand cli_shell_command = {
    .name = "shell",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .completion.files = TRUE,
    .takes_program = TRUE,
    .summary = "Pause a scenario after a step, and look around its mounts",
    .about = "Runs a scenario up to a step, then starts your shell, or CMD, among the live mounts. "
             "$STAGESIM_ROOT/NODE is each node's plugin root. The run ends with the shell, whose "
             "exit status is passed on.\n"
             "With --nomad the shell is inside the cluster's sandbox, and the nomad command is "
             "pointed at the cluster. Without --target or --nomad, the version is the first that "
             "the file lists.",
    .example = "shell bug.yaml --at 3 --target nomad@1.7.7 -- findmnt",
    .options =
        CLI_OPTIONS(&option_at, &cli_option_target, &cli_option_binary, &cli_option_old_binary,
                    &cli_option_driver, &cli_option_filter, &cli_option_tag, &cli_option_document,
                    &cli_option_disk, &cli_option_seed),
    .run = shell,
};
