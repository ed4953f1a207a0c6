/* The process in which a task runs: a bare fork on the memory disk, and otherwise a sandbox, which
 * for real binaries is sealed. It dies with its parent. */
#pragma once

#include "batch/task.h"
#include "sandbox/sandbox.h"

typedef struct SimChild SimChild;

/* What a child that a person will work in needs besides. */
typedef struct {
  gboolean terminal;  /* As SIM_SANDBOX_TERMINAL. */
  const char *folder; /* One more host folder for a sealed sandbox to show, or NULL. */
} SimChildOptions;

/* The caller must have one thread. */
SimChild *sim_child_start(const SimTask *task, SimChildOptions options, SimSandboxFunc func,
                          gpointer data, GError **error);

/* Waits for the end and gives what `func` returned. Fails if it died by a signal. */
gboolean sim_child_wait(SimChild *child, int *out_status, GError **error);

/* Kills and reaps whatever still runs. */
void sim_child_free(SimChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimChild, sim_child_free)
