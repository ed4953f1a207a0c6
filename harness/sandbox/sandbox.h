/* A private set of namespaces with the FUSE disk mounted in it.
 *
 * Nothing of a sandbox outlives it, or the process that started it, however either ends. It works
 * as root and, through a user namespace, as anyone who can open /dev/fuse. */
#pragma once

#include <sys/types.h>

#include "disk/disk.h"

typedef struct SimSandbox SimSandbox;

typedef enum {
  /* Own mounts and processes. The host's files stay in view, for a user's shell or command. */
  SIM_SANDBOX_PLAIN = 0,
  /* Also a network with only loopback, and a new read-only root without the host's cgroups or
   * sockets. /tmp and /run are private and writable. For real binaries. */
  SIM_SANDBOX_SEALED = 1 << 0,
  /* No FUSE mount: the function gets a NULL link. */
  SIM_SANDBOX_NO_DISK = 1 << 1,
  /* If the caller has the terminal to itself, the function's process gets it, in a process group of
   * its own, until the sandbox ends. A shell needs that for job control. Ctrl-C then reaches the
   * function and what it starts, and not the caller. */
  SIM_SANDBOX_TERMINAL = 1 << 2,
  /* Keeps every process on one CPU. A function with one thread only takes turns with the FUSE
   * server, and waking another CPU for each request costs more than the request. */
  SIM_SANDBOX_ONE_CPU = 1 << 3,
  /* With SIM_SANDBOX_SEALED, for a program that would manage the machine. Root inside is never the
   * machine's root: if the caller is, it is "nobody". It also has its own host name, a writable
   * /var/lib and /var/log, and the caller's cgroup, read-only. */
  SIM_SANDBOX_ROOTLESS = 1 << 4,
} SimSandboxFlags;

typedef struct {
  SimSandboxFlags flags;
  /* Host files and folders that a sealed sandbox shows, read-only, at the same path.
   * NULL-terminated, or NULL. */
  const char *const *shown;
} SimSandboxOptions;

/* Runs in a forked process inside the sandbox, and returns its exit status. It has the caller's
 * memory and descriptors, so it can send a result down a pipe. */
typedef int (*SimSandboxFunc)(SimFuseLink *link, gpointer data);

/* Returns once `func` is running. On failure the message says what the machine lacks and how to
 * mend it. The caller must have one thread. */
SimSandbox *sim_sandbox_start(const SimSandboxOptions *options, SimSandboxFunc func, gpointer data,
                              GError **error);

/* The caller's one child, whose end is the end of everything in the sandbox. It passes on to `func`
 * a SIGINT, SIGTERM or SIGHUP that is sent to it. */
pid_t sim_sandbox_pid(const SimSandbox *sandbox);

/* Waits for the end and gives what `func` returned. Fails if a process died by a signal. */
gboolean sim_sandbox_wait(SimSandbox *sandbox, int *out_status, GError **error);

/* Kills and reaps whatever still runs. */
void sim_sandbox_free(SimSandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimSandbox, sim_sandbox_free)
