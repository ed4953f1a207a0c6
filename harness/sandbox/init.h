/* Private to sandbox/: the first process of a sandbox.
 *
 * It serves FUSE, and forks the function's process. It never touches the FUSE mount, and only it
 * has the device open: a process that both served and used a mount could hang beyond the reach of
 * SIGKILL. When it ends, the kernel kills every other process and drops every mount. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct {
  SimSandboxOptions options;
  SimSandboxFunc func;
  gpointer data;
  gboolean user_namespace;
  uid_t uid;    /* The caller's, */
  gid_t gid;    /* and likewise. */
  int terminal; /* To hand to the function's process, or -1. */
  int reports;  /* A packet socket to the caller. */

  /* The caller is the machine's root and the sandbox rootless. The caller then maps the user, and
   * sends a byte when it has. */
  gboolean gives_up_root;
  GArray *parts; /* For a sealed root, if the caller has taken them; see sandbox/seal.h. */
} SimInit;

/* One is sent when the function has started, or cannot; another when it has ended. */
typedef struct {
  int wait_status;
  char error[1024]; /* Empty if all is well. */
} SimInitReport;

G_NORETURN void sim_init_main(const SimInit *init);

/* Makes `group` the terminal's foreground, even from the background. */
void sim_give_terminal(int terminal, pid_t group);
