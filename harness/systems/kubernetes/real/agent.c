#include "systems/kubernetes/real/agent.h"

#include <errno.h>

#include "base/error.h"
#include "systems/kubernetes/real/klog.h"
#include "systems/kubernetes/real/programs.h"
#include "world/node.h"

static gboolean read_line(gpointer data, const char *line) {
  KubeAgent *agent = data;
  sim_program_log_scan(&agent->log, line);
  SimDuration delay = kube_klog_recheck_delay(line);
  g_autofree char *message = delay == 0 ? kube_klog_volume_error(line) : NULL;
  if (delay > 0)
    agent->recheck_due = MAX(agent->recheck_due, sim_now(agent->log.world->sched) + delay);
  if (message != NULL)
    sim_program_log_note(&agent->log, message);
  return TRUE;
}

KubeAgent *kube_agent_new(const SimSetup *setup, const char *name, const SimNode *node,
                          const char *dir, GError **error) {
  SimWorld *world = setup->world;
  KubeAgent *agent = g_new(KubeAgent, 1);
  *agent = (KubeAgent){.dir = sim_arena_printf(world->arena, "%s/%s", dir, name)};
  sim_program_log_init(&agent->log, world, node, name);
  const char *node_name = node != NULL ? node->name : NULL;
  g_autofree char *title = g_strjoin(" on ", name, node_name, NULL);
  g_autofree char *stem = g_strjoin("-", name, node_name, NULL);
  g_autofree char *file =
      setup->log_dir != NULL ? g_strdup_printf("%s/%s.log", setup->log_dir, stem) : NULL;

  if (g_mkdir_with_parents(agent->dir, 0700) != 0)
    sim_fail_errno(error, errno, "cannot make %s", agent->dir);
  else
    agent->output = sim_output_new(file, (SimOutputReader){read_line, .data = agent}, error);
  if (agent->output == NULL) {
    kube_agent_free(agent);
    return NULL;
  }
  agent->program = sim_program_new(world->sched, title, agent->dir, agent->output);
  /* etcd is no part of what is under test. */
  if (!g_str_equal(name, "etcd"))
    sim_program_on_crash(agent->program, sim_program_log_report_crash, &agent->log);
  return agent;
}

void kube_agent_free(KubeAgent *agent) {
  if (agent == NULL)
    return;
  sim_program_free(agent->program);
  sim_output_free(agent->output);
  sim_program_log_clear(&agent->log);
  g_free(agent);
}

gboolean kube_agent_start(KubeAgent *agent, const SimBinary *binary, const char *const *flags,
                          GError **error) {
  g_autofree char *path = kube_program_path(binary->path, agent->log.name);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, path);
  g_strv_builder_addv(builder, (const char **)flags);
  g_auto(GStrv) arguments = g_strv_builder_end(builder);

  g_autofree char *home = g_strconcat("HOME=", agent->dir, NULL);
  const char *environment[] = {
      home, "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "GOMAXPROCS=2", "GOGC=200", KUBE_NO_CLOUD_LOOKUPS,
      NULL};
  agent->recheck_due = 0;
  return sim_program_start(agent->program, (const char *const *)arguments, environment, error);
}
