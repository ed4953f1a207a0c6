#include "systems/nomad/real/agent.h"

NomadRealAgent *nomad_real_agent_new(SimSched *sched, const char *title, const char *dir,
                                     NomadRealLog *log) {
  NomadRealAgent *agent = g_new(NomadRealAgent, 1);
  *agent = (NomadRealAgent){sim_program_new(sched, title, dir, nomad_real_log_output(log)), log,
                            g_strdup(dir)};
  sim_program_on_crash(agent->program, nomad_real_log_report_crash, log);
  return agent;
}

void nomad_real_agent_free(NomadRealAgent *agent) {
  if (agent == NULL)
    return;
  sim_program_free(agent->program);
  nomad_real_log_free(agent->log);
  g_free(agent->dir);
  g_free(agent);
}

gboolean nomad_real_agent_start(NomadRealAgent *agent, const char *binary, GError **error) {
  g_autofree char *config = g_strdup_printf("-config=%s/agent.hcl", agent->dir);
  g_autofree char *home = g_strconcat("HOME=", agent->dir, NULL);
  const char *arguments[] = {binary, "agent", config, NULL};
  const char *environment[] = {home, "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "GOMAXPROCS=2", NULL};
  return sim_program_start(agent->program, arguments, environment, error);
}
