/* One of the cluster's programs, with what it logs about volumes in the timeline. */
#pragma once

#include "process/program.h"
#include "systems/engine.h"
#include "systems/program_log.h"

typedef struct {
  SimProgramLog log; /* Its name is the program's. */
  const char *dir;
  SimOutput *output;
  SimProgram *program;

  /* When it will look again for an attachment that it found missing. */
  SimTime recheck_due;
} KubeAgent;

/* `name` is the program's, and is borrowed. Its working directory is a new, empty one in `dir`. */
KubeAgent *kube_agent_new(const SimSetup *setup, const char *name, const SimNode *node,
                          const char *dir, GError **error);

/* Kills it if it runs. */
void kube_agent_free(KubeAgent *agent);

/* Starts its program from the folder of `binary`, without waiting. `flags` is NULL-terminated. */
gboolean kube_agent_start(KubeAgent *agent, const SimBinary *binary, const char *const *flags,
                          GError **error);
