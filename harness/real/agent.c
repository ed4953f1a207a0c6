#include "real/agent.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/error.h"

struct RealAgent {
  SimSched *sched;
  char *title;
  char *dir;
  RealLog *log;

  pid_t pid; /* Also its process group; 0 while it does not run. */
  gboolean exit_expected;
  SimCond exited;
  int pidfd, output;
  guint exit_watch, output_watch;
};

RealAgent *real_agent_new(SimSched *sched, const char *title, const char *dir, RealLog *log) {
  RealAgent *agent = g_new(RealAgent, 1);
  *agent = (RealAgent){.sched = sched, .title = g_strdup(title), .dir = g_strdup(dir), .log = log};
  return agent;
}

static ssize_t read_output(RealAgent *agent) {
  char buffer[16 * 1024];
  ssize_t size = read(agent->output, buffer, sizeof buffer);
  if (size > 0)
    real_log_feed(agent->log, buffer, (gsize)size);
  return size;
}

/* Returns its wait status. */
static int reap(RealAgent *agent) {
  int status = 0;
  kill(-agent->pid, SIGKILL);
  while (waitpid(agent->pid, &status, 0) < 0 && errno == EINTR)
    continue;
  while (read_output(agent) > 0)
    continue;

  g_clear_handle_id(&agent->exit_watch, g_source_remove);
  g_clear_handle_id(&agent->output_watch, g_source_remove);
  if (agent->pidfd >= 0)
    close(agent->pidfd);
  close(agent->output);
  agent->pid = 0;
  return status;
}

void real_agent_free(RealAgent *agent) {
  if (agent == NULL)
    return;
  if (agent->pid != 0)
    reap(agent);
  real_log_free(agent->log);
  g_free(agent->title);
  g_free(agent->dir);
  g_free(agent);
}

static gboolean on_output(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                          gpointer data) {
  RealAgent *agent = data;
  if (read_output(agent) == 0)
    g_clear_handle_id(&agent->output_watch, g_source_remove);
  return G_SOURCE_CONTINUE;
}

static gboolean on_process_exit(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                                gpointer data) {
  RealAgent *agent = data;
  int status = reap(agent);
  sim_cond_broadcast(&agent->exited);
  if (!agent->exit_expected) {
    g_autofree char *problem = WIFEXITED(status)
                                   ? g_strdup_printf("exited with status %d", WEXITSTATUS(status))
                                   : g_strdup_printf("died of signal %d (%s)", WTERMSIG(status),
                                                     g_strsignal(WTERMSIG(status)));
    GError *error = NULL;
    real_agent_fail(agent, &error, problem);
    sim_sched_abort(agent->sched, error);
  }
  return G_SOURCE_REMOVE;
}

/* Returns 0 or an errno. The agent gets none of the user's environment, so no token or address in
 * it can have an effect. */
static int spawn(RealAgent *agent, const char *binary, int output) {
  g_autofree char *config = g_strdup_printf("-config=%s/agent.hcl", agent->dir);
  g_autofree char *home = g_strconcat("HOME=", agent->dir, NULL);
  const char *arguments[] = {binary, "agent", config, NULL};
  const char *environment[] = {home, "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "GOMAXPROCS=2", NULL};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&actions, agent->dir);

  sigset_t all, none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);
  /* Not a session, which the kernel may schedule as the equal of all the runs together. */
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  int errnum = posix_spawn(&agent->pid, binary, &actions, &attributes, (char **)arguments,
                           (char **)environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return errnum;
}

gboolean real_agent_start(RealAgent *agent, const char *binary, GError **error) {
  g_assert(agent->pid == 0);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return sim_fail_errno(error, errno, "cannot make a pipe");
  int errnum = spawn(agent, binary, ends[1]);
  close(ends[1]);
  if (errnum != 0) {
    close(ends[0]);
    return sim_fail_errno(error, errnum, "cannot run %s", binary);
  }

  agent->exit_expected = FALSE;
  agent->output = ends[0];
  g_unix_set_fd_nonblocking(agent->output, TRUE, NULL);
  /* GLib's child watch may start a thread, and `stagesim shell` still has to fork. */
  agent->pidfd = (int)syscall(SYS_pidfd_open, agent->pid, 0);
  if (agent->pidfd < 0) {
    sim_fail_errno(error, errno, "cannot watch %s", agent->title);
    reap(agent);
    return FALSE;
  }
  agent->output_watch = g_unix_fd_add(agent->output, G_IO_IN, on_output, agent);
  agent->exit_watch = g_unix_fd_add(agent->pidfd, G_IO_IN, on_process_exit, agent);
  return TRUE;
}

gboolean real_agent_is_running(const RealAgent *agent) {
  return agent->pid != 0;
}

void real_agent_interrupt(RealAgent *agent) {
  agent->exit_expected = TRUE;
  if (agent->pid != 0)
    kill(agent->pid, SIGINT);
}

void real_agent_kill(RealAgent *agent) {
  agent->exit_expected = TRUE;
  if (agent->pid != 0)
    kill(-agent->pid, SIGKILL);
}

SimWake real_agent_wait(RealAgent *agent, SimDuration timeout) {
  return agent->pid == 0 ? SIM_WOKEN : sim_cond_wait(agent->sched, &agent->exited, timeout);
}

guint64 real_agent_n_errors(const RealAgent *agent) {
  return real_log_n_errors(agent->log);
}

guint64 real_agent_n_failures(const RealAgent *agent) {
  return real_log_n_failures(agent->log);
}

gboolean real_agent_fail(const RealAgent *agent, GError **error, const char *problem) {
  g_autofree char *tail = real_log_tail(agent->log);
  return sim_fail(error, SIM_ERROR_FAILED, "%s %s. Its log ends:%s", agent->title, problem, tail);
}
