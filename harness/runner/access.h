/* The runner's own use of a node's disk, which must not hang the run when the disk does. */
#pragma once

#include "runner/runner.h"

typedef struct SimAccess SimAccess;

struct SimAccess {
  SimNode *node;
  const char *path;
  int (*perform)(SimAccess *access); /* Makes the system calls; returns 0 or an errno. */
  gpointer data;
  SimRoot *bind; /* A task's, in which `path` lies instead of on `node`; or NULL. */
};

/* No errno: the operation is stuck on a `hang`. */
#define SIM_ACCESS_HUNG (-1)

/* Returns what `perform` returned, having waited out any delay, or gives it up as hung. */
int sim_runner_access(SimRunner *runner, SimAccess *access);
int sim_runner_stat(SimRunner *runner, SimNode *node, const char *path);

/* The errno's name, such as "ENOENT", or words for success and for a hang. */
const char *sim_access_describe(int result);
