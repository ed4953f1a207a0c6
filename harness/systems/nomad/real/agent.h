/* One Nomad agent, through all its restarts. */
#pragma once

#include "process/program.h"
#include "systems/nomad/real/agent_log.h"

typedef struct {
  SimProgram *program;
  NomadRealLog *log;
  char *dir;
} NomadRealAgent;

/* `title` names it in messages, and `dir` holds its agent.hcl. Takes `log`. */
NomadRealAgent *nomad_real_agent_new(SimSched *sched, const char *title, const char *dir,
                                     NomadRealLog *log);

/* Kills it if it runs. */
void nomad_real_agent_free(NomadRealAgent *agent);

gboolean nomad_real_agent_start(NomadRealAgent *agent, const char *binary, GError **error);
