#include "sandbox/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "disk/syscall.h"
#include "sandbox/init.h"
#include "sandbox/machine.h"
#include "sandbox/rootless.h"
#include "sandbox/seal.h"

struct SimSandbox {
  pid_t pid;
  gboolean reaped;
  int wait_status;
  SimFd reports;
  SimFd terminal; /* To take back at the end, or -1. */
};

static pid_t fork_init(SimInit *init) {
  gulong namespaces = CLONE_NEWNS | CLONE_NEWPID;
  if (init->options.flags & SIM_SANDBOX_SEALED)
    namespaces |= CLONE_NEWNET | CLONE_NEWIPC;
  /* Or both processes would write what is buffered. */
  fflush(NULL);
  if (init->options.flags & SIM_SANDBOX_ROOTLESS) {
    namespaces |= CLONE_NEWUTS | CLONE_NEWCGROUP;
    init->gives_up_root = sim_is_machine_root();
    /* Inside, it could no longer pass through other users' folders. Without the right to mount out
     * here, that has to do. */
    if (init->gives_up_root)
      init->parts = sim_seal_take_parts(&init->options, NULL);
  } else if (init->uid == 0) {
    pid_t pid = sim_fork_into(namespaces);
    if (pid >= 0 || errno != EPERM)
      return pid;
  }
  init->user_namespace = TRUE;
  return sim_fork_into(namespaces | CLONE_NEWUSER);
}

/* In a pipeline the terminal is also another program's, such as a pager's. */
static SimFd open_own_terminal(void) {
  if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
    return -1;
  g_auto(SimFd) terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
  return terminal >= 0 && tcgetpgrp(terminal) == getpgrp() ? sim_fd_steal(&terminal) : -1;
}

static void reap(SimSandbox *sandbox) {
  if (sandbox->reaped)
    return;
  TEMP_FAILURE_RETRY(waitpid(sandbox->pid, &sandbox->wait_status, 0));
  sandbox->reaped = TRUE;
  if (sandbox->terminal >= 0)
    sim_give_terminal(sandbox->terminal, getpgrp());
}

static gboolean died(GError **error, const char *who, int wait_status) {
  if (!WIFSIGNALED(wait_status))
    return sim_fail(error, SIM_ERROR_FAILED, "%s ended unexpectedly", who);
  return sim_fail(error, SIM_ERROR_FAILED, "%s died of signal %d (%s)", who, WTERMSIG(wait_status),
                  g_strsignal(WTERMSIG(wait_status)));
}

static gboolean receive(SimSandbox *sandbox, int *out_wait_status, GError **error) {
  SimInitReport report;
  if (TEMP_FAILURE_RETRY(recv(sandbox->reports, &report, sizeof report, 0)) != sizeof report) {
    reap(sandbox);
    return died(error, "the sandbox", sandbox->wait_status);
  }
  *out_wait_status = report.wait_status;
  return report.error[0] == '\0' || sim_fail(error, SIM_ERROR_FAILED, "%s", report.error);
}

SimSandbox *sim_sandbox_start(const SimSandboxOptions *options, SimSandboxFunc func, gpointer data,
                              GError **error) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    sim_fail_errno(error, errno, "cannot make a socket");
    return NULL;
  }
  g_autoptr(SimSandbox) sandbox = g_new(SimSandbox, 1);
  *sandbox = (SimSandbox){.reaped = TRUE, .reports = ends[0], .terminal = -1};
  if (options->flags & SIM_SANDBOX_TERMINAL)
    sandbox->terminal = open_own_terminal();
  SimInit init = {*options, func, data, FALSE, geteuid(), getegid(), sandbox->terminal, ends[1]};
  sandbox->pid = fork_init(&init);
  if (sandbox->pid == 0) {
    sim_fd_close(&sandbox->reports);
    sim_init_main(&init);
  }
  int errnum = errno;
  sim_fd_close(&init.reports);
  g_clear_pointer(&init.parts, g_array_unref);
  if (sandbox->pid < 0) {
    sim_machine_refused(error, errnum, SIM_NEED_NAMESPACES, "cannot make namespaces");
    return NULL;
  }
  sandbox->reaped = FALSE;
  if (init.gives_up_root) {
    if (!sim_rootless_map_user(sandbox->pid, error))
      return NULL;
    send(sandbox->reports, "", 1, MSG_NOSIGNAL);
  }
  int unused = 0;
  return receive(sandbox, &unused, error) ? g_steal_pointer(&sandbox) : NULL;
}

pid_t sim_sandbox_pid(const SimSandbox *sandbox) {
  return sandbox->pid;
}

gboolean sim_sandbox_wait(SimSandbox *sandbox, int *out_status, GError **error) {
  reap(sandbox);
  int wait_status = 0;
  if (!receive(sandbox, &wait_status, error))
    return FALSE;
  if (!WIFEXITED(wait_status))
    return died(error, "the sandboxed process", wait_status);
  *out_status = WEXITSTATUS(wait_status);
  return TRUE;
}

void sim_sandbox_free(SimSandbox *sandbox) {
  if (sandbox == NULL)
    return;
  if (!sandbox->reaped)
    kill(sandbox->pid, SIGKILL);
  reap(sandbox);
  sim_fd_close(&sandbox->reports);
  sim_fd_close(&sandbox->terminal);
  g_free(sandbox);
}
