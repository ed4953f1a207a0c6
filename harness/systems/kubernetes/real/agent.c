#include "systems/kubernetes/real/agent.h"

#include <errno.h>

#include "base/error.h"
#include "process/go_failure.h"
#include "systems/kubernetes/real/klog.h"
#include "systems/kubernetes/real/programs.h"
#include "world/crash.h"
#include "world/node.h"

enum {
  NOTES_PER_STEP = 12,
};

/* A failure to start the cluster is no crash, nor is one for which the log blames the machine. */
static gboolean report_crash(gpointer data, const char *how) {
  const KubeAgent *agent = data;
  if (agent->world->log.step == 0 || agent->met_machine_limit)
    return FALSE;
  g_autofree char *text = g_strjoin(", after ", how, agent->panic, NULL);
  sim_world_report_crash(agent->world, agent->node, NULL, "%s %s", agent->name, text);
  return TRUE;
}

static gboolean read_line(gpointer data, const char *line) {
  KubeAgent *agent = data;
  SimGoFailure failure = sim_go_failure_in(line);
  agent->met_machine_limit |= failure == SIM_GO_MACHINE_LIMIT;
  if (failure == SIM_GO_PANIC && agent->panic == NULL) {
    g_autofree char *text = g_utf8_make_valid(line, -1);
    agent->panic = sim_arena_strdup(agent->world->arena, text);
  }

  SimDuration delay = kube_klog_recheck_delay(line);
  if (delay > 0) {
    agent->recheck_due = MAX(agent->recheck_due, sim_now(agent->world->sched) + delay);
    return TRUE;
  }

  if (agent->step != agent->world->log.step)
    g_hash_table_remove_all(agent->noted);
  agent->step = agent->world->log.step;
  char *message = agent->step > 0 && g_hash_table_size(agent->noted) < NOTES_PER_STEP
                      ? kube_klog_volume_error(line)
                      : NULL;
  if (message != NULL && g_hash_table_add(agent->noted, message))
    sim_world_note(agent->world, agent->node, NULL, "%s logs: %s", agent->name, message);
  return TRUE;
}

KubeAgent *kube_agent_new(const SimSetup *setup, const char *name, const SimNode *node,
                          const char *dir, GError **error) {
  SimWorld *world = setup->world;
  KubeAgent *agent = g_new(KubeAgent, 1);
  *agent = (KubeAgent){.world = world,
                       .node = node,
                       .name = name,
                       .dir = sim_arena_printf(world->arena, "%s/%s", dir, name),
                       .noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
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
    sim_program_on_crash(agent->program, report_crash, agent);
  return agent;
}

void kube_agent_free(KubeAgent *agent) {
  if (agent == NULL)
    return;
  sim_program_free(agent->program);
  sim_output_free(agent->output);
  g_hash_table_unref(agent->noted);
  g_free(agent);
}

gboolean kube_agent_start(KubeAgent *agent, const SimBinary *binary, const char *const *flags,
                          GError **error) {
  g_autofree char *path = kube_program_path(binary->path, agent->name);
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
