#include "process/program.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/error.h"

struct SimProgram {
  SimSched *sched;
  char *title;
  char *dir;
  SimOutput *output;

  pid_t pid; /* Also its process group; 0 while it does not run. */
  gboolean exit_expected;
  SimCond exited;
  SimCrashFunc *on_crash;
  gpointer crash_data;
  int pidfd, pipe;
  guint exit_watch, output_watch;
};

SimProgram *sim_program_new(SimSched *sched, const char *title, const char *dir,
                            SimOutput *output) {
  SimProgram *program = g_new(SimProgram, 1);
  *program = (SimProgram){
      .sched = sched, .title = g_strdup(title), .dir = g_strdup(dir), .output = output};
  return program;
}

void sim_program_on_crash(SimProgram *program, SimCrashFunc *func, gpointer data) {
  program->on_crash = func;
  program->crash_data = data;
}

static ssize_t read_output(SimProgram *program) {
  char buffer[16 * 1024];
  ssize_t size = read(program->pipe, buffer, sizeof buffer);
  if (size > 0)
    sim_output_feed(program->output, buffer, (gsize)size);
  return size;
}

/* Returns its wait status. */
static int reap(SimProgram *program) {
  int status = 0;
  kill(-program->pid, SIGKILL);
  while (waitpid(program->pid, &status, 0) < 0 && errno == EINTR)
    continue;
  while (read_output(program) > 0)
    continue;

  g_clear_handle_id(&program->exit_watch, g_source_remove);
  g_clear_handle_id(&program->output_watch, g_source_remove);
  if (program->pidfd >= 0)
    close(program->pidfd);
  close(program->pipe);
  program->pid = 0;
  return status;
}

void sim_program_free(SimProgram *program) {
  if (program == NULL)
    return;
  if (program->pid != 0)
    reap(program);
  g_free(program->title);
  g_free(program->dir);
  g_free(program);
}

static gboolean on_output(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                          gpointer data) {
  SimProgram *program = data;
  if (read_output(program) == 0)
    g_clear_handle_id(&program->output_watch, g_source_remove);
  return G_SOURCE_CONTINUE;
}

static gboolean on_process_exit(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                                gpointer data) {
  SimProgram *program = data;
  int status = reap(program);
  sim_cond_broadcast(&program->exited);
  if (!program->exit_expected) {
    g_autofree char *problem = WIFEXITED(status)
                                   ? g_strdup_printf("exited with status %d", WEXITSTATUS(status))
                                   : g_strdup_printf("died of signal %d (%s)", WTERMSIG(status),
                                                     g_strsignal(WTERMSIG(status)));
    GError *error = NULL;
    sim_program_fail(program, &error, problem);
    gboolean killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    if (!killed && program->on_crash != NULL && program->on_crash(program->crash_data, problem))
      error->code = SIM_ERROR_CRASHED;
    sim_sched_abort(program->sched, error);
  }
  return G_SOURCE_REMOVE;
}

typedef struct {
  const char *dir;
  const char *const *arguments;
  const char *const *environment;
} Command;

static pid_t spawn_command(gpointer data, int pipe_end, GError **error) {
  const Command *command = data;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, pipe_end, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipe_end, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&actions, command->dir);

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

  pid_t pid = 0;
  int errnum = posix_spawn(&pid, command->arguments[0], &actions, &attributes,
                           (char **)command->arguments, (char **)command->environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (errnum != 0)
    sim_fail_errno(error, errnum, "cannot run %s", command->arguments[0]);
  return errnum == 0 ? pid : -1;
}

gboolean sim_program_start(SimProgram *program, const char *const *arguments,
                           const char *const *environment, GError **error) {
  Command command = {program->dir, arguments, environment};
  return sim_program_start_with(program, spawn_command, &command, error);
}

gboolean sim_program_start_with(SimProgram *program, SimSpawnFunc spawn, gpointer data,
                                GError **error) {
  g_assert(program->pid == 0);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return sim_fail_errno(error, errno, "cannot make a pipe");
  pid_t pid = spawn(data, ends[1], error);
  close(ends[1]);
  if (pid < 0) {
    close(ends[0]);
    return FALSE;
  }

  program->pid = pid;
  program->exit_expected = FALSE;
  program->pipe = ends[0];
  g_unix_set_fd_nonblocking(program->pipe, TRUE, NULL);
  /* GLib's child watch may start a thread, and `stagesim shell` still has to fork. */
  program->pidfd = (int)syscall(SYS_pidfd_open, program->pid, 0);
  if (program->pidfd < 0) {
    sim_fail_errno(error, errno, "cannot watch %s", program->title);
    reap(program);
    return FALSE;
  }
  program->output_watch = g_unix_fd_add(program->pipe, G_IO_IN, on_output, program);
  program->exit_watch = g_unix_fd_add(program->pidfd, G_IO_IN, on_process_exit, program);
  return TRUE;
}

void sim_program_interrupt(SimProgram *program) {
  program->exit_expected = TRUE;
  if (program->pid != 0)
    kill(program->pid, SIGINT);
}

void sim_program_kill(SimProgram *program) {
  program->exit_expected = TRUE;
  if (program->pid != 0)
    kill(-program->pid, SIGKILL);
}

void sim_program_kill_and_reap(SimProgram *program) {
  if (program->pid != 0)
    reap(program);
  sim_cond_broadcast(&program->exited);
}

SimWake sim_program_wait(SimProgram *program, SimDuration timeout) {
  return program->pid == 0 ? SIM_WOKEN : sim_cond_wait(program->sched, &program->exited, timeout);
}

gboolean sim_program_fail(const SimProgram *program, GError **error, const char *problem) {
  g_autofree char *tail = sim_output_tail(program->output);
  return sim_fail(error, SIM_ERROR_FAILED, "%s %s. Its log ends:%s", program->title, problem, tail);
}

gboolean sim_program_has_socket(const SimProgram *program, guint64 inode) {
  g_autofree char *folder = g_strdup_printf("/proc/%d/fd", program->pid);
  g_autofree char *wanted = g_strdup_printf("socket:[%" G_GUINT64_FORMAT "]", inode);
  g_autoptr(GDir) descriptors = g_dir_open(folder, 0, NULL);
  for (const char *name; descriptors != NULL && (name = g_dir_read_name(descriptors)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *target = g_file_read_link(path, NULL);
    if (g_strcmp0(target, wanted) == 0)
      return TRUE;
  }
  return FALSE;
}
