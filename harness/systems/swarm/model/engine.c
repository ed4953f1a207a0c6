#include "systems/swarm/model/engine.h"
#include "base/error.h"
#include "systems/swarm/dialect.h"
#include "systems/swarm/model/controller.h"
#include "systems/swarm/model/host.h"
#include "systems/swarm/model/leader.h"
#include "systems/swarm/model/orchestrator.h"
#include "systems/swarm/model/volume_api.h"
#include "world/node.h"
#include "world/volume.h"

static gpointer create(const SimSetup *setup) {
  SimWorld *world = setup->world;
  SwarmCluster *cluster = g_new(SwarmCluster, 1);
  *cluster = (SwarmCluster){
      .setup = setup,
      .world = world,
      .switches = sim_setup_switches(setup, &swarm_dialect, &setup->version),
      .scope = sim_scope_new(world->sched),
      .hosts = {g_new(SwarmHost, world->nodes.len), world->nodes.len},
  };
  swarm_store_init(&cluster->store, world);
  SIM_EACH (node, cluster->store.nodes)
    swarm_host_init(swarm_cluster_host(cluster, node), cluster, node);
  return cluster;
}

static void destroy(gpointer self) {
  SwarmCluster *cluster = self;
  sim_scope_free(cluster->scope);
  SIM_EACH (host, cluster->hosts)
    swarm_host_clear(host);
  swarm_leader_step_down(cluster);
  swarm_store_clear(&cluster->store);
  g_free(cluster->hosts.items);
  g_free(cluster);
}

/* As if the first leader had created it. */
static gboolean add_initial_volume(SwarmCluster *cluster, const SimVolumeSpec *spec,
                                   GError **error) {
  SwarmVolume *volume = swarm_store_add_volume(&cluster->store, spec, NULL);
  if (volume == NULL)
    return sim_fail(error, SIM_ERROR_INVALID,
                    "Swarm cannot have two volumes named %s; give one of them another name",
                    spec->name);
  volume->csi_id = spec->external_id;
  volume->context = spec->context;
  swarm_controller_load_capabilities(cluster->controller);
  swarm_store_update_volume(&cluster->store, volume);
  return TRUE;
}

static gboolean start(gpointer self, GError **error) {
  SwarmCluster *cluster = self;
  SIM_EACH (state, cluster->setup->fixture->nodes) {
    SwarmHost *host = &cluster->hosts.items[state->node->index];
    host->node->drained = state->drained;
    host->plugin_enabled = state->plugin_healthy;
  }

  swarm_leader_elect(cluster);
  SIM_EACH (host, cluster->hosts)
    if (!swarm_host_start(host, error))
      return FALSE;
  SIM_EACH (volume, cluster->world->volumes)
    if (volume->spec->initial && !add_initial_volume(cluster, volume->spec, error))
      return FALSE;
  return TRUE;
}

static gboolean stop(SwarmCluster *cluster, const SimJobRef *job, GError **error) {
  if (sim_job_ref_is_whole(job))
    return swarm_orchestrator_stop(cluster, job->spec, error);
  g_autoptr(GPtrArray) allocs = sim_world_select_active(cluster->world, job);
  for (guint i = 0; i < allocs->len; i++)
    swarm_orchestrator_replace(
        cluster, g_hash_table_lookup(cluster->store.tasks_by_alloc, allocs->pdata[i]));
  return TRUE;
}

static gboolean end_tasks(SwarmCluster *cluster, const SimJobRef *job, SwarmTaskState outcome,
                          GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(cluster->world, job);
  gboolean found = FALSE;
  for (guint i = 0; i < allocs->len; i++) {
    SwarmTask *task = g_hash_table_lookup(cluster->store.tasks_by_alloc, allocs->pdata[i]);
    if (task->observed == SWARM_TASK_RUNNING) {
      swarm_host_end_task(swarm_cluster_host(cluster, task->node), task, outcome);
      found = TRUE;
    }
  }
  return found || sim_fail(error, SIM_ERROR_REFUSED, "%s has no running task", job->spec->name);
}

static gboolean issue_to_node(SwarmCluster *cluster, const SimStep *step, GError **error) {
  SwarmHost *host = &cluster->hosts.items[step->select.node->index];
  switch (step->verb) {
  case SIM_VERB_RESTART:
    return swarm_host_restart(host, NULL, error);
  case SIM_VERB_UPGRADE:
    return swarm_host_restart(host, &step->to, error);
  case SIM_VERB_PLUGIN:
    return swarm_host_change_plugin(host, step->action, step->mounts_die, error);
  case SIM_VERB_PARTITION:
    swarm_host_update_session(host);
    return TRUE;
  case SIM_VERB_DRAIN:
    host->node->drained = step->enable;
    swarm_store_update_node(&cluster->store, host->node);
    return TRUE;
  default:
    if (step->verb != SIM_VERB_POWER_ON)
      swarm_host_power_off(host);
    if (step->verb != SIM_VERB_POWER_OFF)
      swarm_host_power_on(host);
    return TRUE;
  }
}

static gboolean issue(gpointer self, const SimStep *step, GError **error) {
  SwarmCluster *cluster = self;
  switch (step->verb) {
  case SIM_VERB_RUN:
    return swarm_orchestrator_run(cluster, step->run, error);
  case SIM_VERB_STOP:
    return stop(cluster, &step->select.job, error);
  case SIM_VERB_CRASH:
    return end_tasks(cluster, &step->select.job, SWARM_TASK_FAILED, error);
  case SIM_VERB_EXIT:
    return end_tasks(cluster, &step->select.job, SWARM_TASK_COMPLETE, error);
  case SIM_VERB_CREATE:
    return swarm_volume_create(&cluster->store, step->submitted, error);
  case SIM_VERB_UPDATE:
    return swarm_volume_update(&cluster->store, cluster->switches, step->submitted, error);
  case SIM_VERB_DELETE:
    return swarm_volume_remove(&cluster->store, step->select.volume, step->force, error);
  case SIM_VERB_FAILOVER:
    swarm_leader_elect(cluster);
    return TRUE;
  case SIM_VERB_RESTART:
  case SIM_VERB_UPGRADE:
  case SIM_VERB_PLUGIN:
  case SIM_VERB_DRAIN:
  case SIM_VERB_PARTITION:
  case SIM_VERB_POWER_OFF:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
    return issue_to_node(cluster, step, error);
  default:
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "Swarm has no %s",
                    sim_name_of(&sim_verb_names, step->verb));
  }
}

/* Only an outage waits on a timer. An agent that starts is work under way, and its first message
 * already reports the plugin, so `until: agent` and the default are the same moment. */
static gboolean finish(gpointer self, const SimStep *step, GError **error) {
  SwarmCluster *cluster = self;
  if ((step->verb != SIM_VERB_POWER_OFF && step->verb != SIM_VERB_PARTITION) ||
      step->until == SIM_UNTIL_OFF)
    return TRUE;
  const SwarmNode *node = &cluster->store.nodes.items[step->select.node->index];
  while (!node->down && (!node->sim->up || node->sim->partitioned))
    if (sim_cond_wait(cluster->world->sched, &cluster->node_changed, SIM_FOREVER) == SIM_CANCELLED)
      return sim_fail(error, SIM_ERROR_CANCELLED, "Cancelled before the node was marked down");
  return TRUE;
}

const SimEngine swarm_model = {
    .name = "model",
    .clock = SIM_CLOCK_VIRTUAL,
    .create = create,
    .start = start,
    .issue = issue,
    .finish = finish,
    .free = destroy,
};
