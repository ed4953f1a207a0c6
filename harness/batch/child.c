#include "batch/child.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/process.h"

struct SimChild {
  SimSandbox *sandbox;
  pid_t pid; /* Of a bare fork, until it has been reaped. */
};

G_NORETURN static void run_forked(pid_t parent, SimSandboxFunc func, gpointer data) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
    _exit(EXIT_FAILURE);
  int status = func(NULL, data);
  _exit(sim_has_leaked() ? EXIT_FAILURE : status);
}

static pid_t start_fork(SimSandboxFunc func, gpointer data, GError **error) {
  pid_t parent = getpid();
  pid_t pid = fork();
  if (pid == 0)
    run_forked(parent, func, data);
  if (pid < 0)
    sim_fail_errno(error, errno, "cannot start a process");
  return pid;
}

static void add_programs(GStrvBuilder *paths, const SimRealEngine *real, const SimBinary *binary) {
  if (real->list_programs == NULL) {
    g_strv_builder_add(paths, binary->path);
    return;
  }
  g_auto(GStrv) programs = real->list_programs(binary->path);
  g_strv_builder_addv(paths, (const char **)programs);
}

static SimSandbox *start_sandbox(const SimTask *task, SimChildOptions wishes, SimSandboxFunc func,
                                 gpointer data, GError **error) {
  SimSandboxOptions options = {wishes.terminal ? SIM_SANDBOX_TERMINAL : SIM_SANDBOX_PLAIN};
  if (!sim_task_runs_programs(task)) {
    options.flags |= wishes.terminal ? 0 : SIM_SANDBOX_ONE_CPU;
    return sim_sandbox_start(&options, func, data, error);
  }

  g_autofree char *self = g_file_read_link("/proc/self/exe", error);
  if (self == NULL)
    return NULL;
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  if (wishes.folder != NULL)
    g_strv_builder_add(paths, wishes.folder);
  g_strv_builder_add(paths, self);
  const SimRealEngine *real = task->system->real;
  SIM_EACH (binary, task->binaries)
    add_programs(paths, real, binary);
  if (task->driver->real != NULL)
    SIM_EACH (path, task->driver->real->shown)
      g_strv_builder_add(paths, *path);
  g_auto(GStrv) shown = g_strv_builder_end(paths);
  options.flags |=
      SIM_SANDBOX_SEALED | (sim_task_is_real(task) && real->rootless ? SIM_SANDBOX_ROOTLESS : 0);
  options.shown = (const char *const *)shown;
  return sim_sandbox_start(&options, func, data, error);
}

SimChild *sim_child_start(const SimTask *task, SimChildOptions options, SimSandboxFunc func,
                          gpointer data, GError **error) {
  SimChild child = {0};
  if (task->disk == SIM_DISK_FUSE)
    child.sandbox = start_sandbox(task, options, func, data, error);
  else
    child.pid = start_fork(func, data, error);
  return child.sandbox != NULL || child.pid > 0 ? g_memdup2(&child, sizeof child) : NULL;
}

gboolean sim_child_wait(SimChild *child, int *out_status, GError **error) {
  if (child->sandbox != NULL)
    return sim_sandbox_wait(child->sandbox, out_status, error);
  int status = 0;
  pid_t reaped = TEMP_FAILURE_RETRY(waitpid(child->pid, &status, 0));
  child->pid = 0;
  if (reaped < 0)
    return sim_fail_errno(error, errno, "cannot wait for the run's process");
  if (WIFSIGNALED(status))
    return sim_fail(error, SIM_ERROR_FAILED, "the run's process died by signal %d (%s)",
                    WTERMSIG(status), g_strsignal(WTERMSIG(status)));
  *out_status = WEXITSTATUS(status);
  return TRUE;
}

void sim_child_free(SimChild *child) {
  if (child == NULL)
    return;
  if (child->pid > 0) {
    kill(child->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child->pid, NULL, 0));
  }
  sim_sandbox_free(child->sandbox);
  g_free(child);
}
