#include "systems/swarm/model/host.h"

#include "base/error.h"
#include "systems/swarm/dialect.h"
#include "systems/swarm/model/agent.h"
#include "systems/swarm/model/calls.h"
#include "systems/swarm/model/dispatcher.h"
#include "systems/swarm/model/mounter.h"
#include "world/node.h"

#define AGENT_START_TIME (20 * SIM_MILLISECOND)

static void install(SwarmHost *host, const SimVersion *release) {
  host->switches = sim_setup_switches(host->cluster->setup, &swarm_dialect, release);
}

void swarm_host_init(SwarmHost *host, SwarmCluster *cluster, SwarmNode *node) {
  *host = (SwarmHost){
      .cluster = cluster,
      .node = node,
      .plugin_enabled = TRUE,
      .boot = sim_scope_new(cluster->world->sched),
  };
  install(host, &node->sim->spec->version);
}

void swarm_host_clear(SwarmHost *host) {
  g_clear_pointer(&host->boot, sim_scope_free);
  g_clear_pointer(&host->agent, swarm_agent_free);
}

/* The agent tells the leader what it has found on its node. Topology comes from the plugin. */
static void describe(SwarmHost *host) {
  SwarmNode *node = host->node;
  if (!host->has_session)
    return;
  node->has_plugin = swarm_has(host, SWARM_LOADS_PLUGINS) &&
                     sim_plugin_is_running(host->cluster->setup->plugin, node->sim);
  node->topology = node->has_plugin && !swarm_has(host, SWARM_DROP_TOPOLOGY)
                       ? node->sim->spec->topology
                       : (SimMap){0};
  swarm_store_update_node(&host->cluster->store, node);
}

static void start_plugin(SwarmHost *host) {
  if (host->plugin_enabled)
    sim_plugin_start(host->cluster->setup->plugin, host->node->sim, SWARM_PLUGIN_ROOT);
}

void swarm_host_update_session(SwarmHost *host) {
  gboolean possible = host->agent != NULL && !host->node->sim->partitioned;
  if (host->has_session == possible)
    return;
  host->has_session = possible;
  if (possible)
    swarm_dispatcher_connect(host->cluster->dispatcher, host->node);
  else
    swarm_dispatcher_disconnect(host->cluster->dispatcher, host->node);
  describe(host);
}

static void start_agent(SwarmHost *host) {
  host->agent = swarm_agent_new(host);
  swarm_host_update_session(host);
}

static void boot_agent(gpointer data) {
  SwarmHost *host = data;
  if (!sim_work(host->cluster->world->sched, AGENT_START_TIME))
    return;
  sim_world_note(host->cluster->world, host->node->sim, NULL,
                 "the agent is back, with no record of any volume");
  start_agent(host);
}

static void stop_agent(SwarmHost *host) {
  sim_scope_cancel(host->boot);
  g_clear_pointer(&host->agent, swarm_agent_free);
  swarm_host_update_session(host);
}

gboolean swarm_host_start(SwarmHost *host, GError **error) {
  /* Docker makes this for any plugin, as the mount that it shares with the host. */
  int errnum = sim_root_mkdir_all(host->node->sim->root, SWARM_PUBLISHED_DIR, 0755);
  if (errnum != 0)
    return sim_fail_errno(error, errnum, "Cannot make %s on %s", SWARM_PUBLISHED_DIR,
                          host->node->sim->name);
  start_plugin(host);
  start_agent(host);
  return TRUE;
}

static gboolean require_power(const SwarmHost *host, GError **error) {
  return host->node->sim->up ||
         sim_fail(error, SIM_ERROR_REFUSED, "node %s is powered off", host->node->sim->name);
}

gboolean swarm_host_restart(SwarmHost *host, const SimVersion *release, GError **error) {
  if (!require_power(host, error))
    return FALSE;
  stop_agent(host);
  if (release != NULL)
    install(host, release);
  sim_spawn(host->boot, boot_agent, host, NULL);
  return TRUE;
}

void swarm_host_power_off(SwarmHost *host) {
  if (!host->node->sim->up)
    return;
  stop_agent(host);
  sim_plugin_stop(host->cluster->setup->plugin, host->node->sim);
  sim_node_power_off(host->node->sim);
  SIM_EACH_LINK (SwarmTask, task, host->node->tasks)
    if (task->observed == SWARM_TASK_RUNNING)
      task->observed = SWARM_TASK_LOST;
}

void swarm_host_power_on(SwarmHost *host) {
  if (host->node->sim->up)
    return;
  sim_node_power_on(host->node->sim);
  start_plugin(host);
  sim_spawn(host->boot, boot_agent, host, NULL);
}

gboolean swarm_host_change_plugin(SwarmHost *host, SimPluginAction action, gboolean mounts_die,
                                  GError **error) {
  if (!require_power(host, error))
    return FALSE;
  if (action != SIM_PLUGIN_START)
    sim_plugin_stop(host->cluster->setup->plugin, host->node->sim);
  if (mounts_die)
    sim_node_kill_mounts(host->node->sim);
  host->plugin_enabled = action != SIM_PLUGIN_STOP;
  start_plugin(host);
  describe(host);
  return TRUE;
}

void swarm_host_end_task(SwarmHost *host, SwarmTask *task, SwarmTaskState outcome) {
  sim_alloc_exit_task(task->alloc);
  task->observed = outcome;
  if (host->agent != NULL)
    swarm_agent_sync_task(host->agent, task);
}
