#include "systems/swarm/model/placement.h"

#include "world/node.h"
#include "world/volume.h"

static gboolean meets_constraints(const SwarmTask *task, const SwarmNode *node) {
  return swarm_node_takes_tasks(node) && (task->node == NULL || task->node == node) &&
         (task->run->node == NULL || task->run->node == node->sim->spec);
}

/* Swarm spreads each service over the nodes, and then all tasks. */
static int compare_nodes(gconstpointer a, gconstpointer b, gpointer data) {
  const SwarmTask *task = data;
  const SwarmNode *left = *(SwarmNode *const *)a;
  const SwarmNode *right = *(SwarmNode *const *)b;

  int wish = (right->sim->spec == task->run->prefer) - (left->sim->spec == task->run->prefer);
  if (wish != 0)
    return wish;
  int own =
      (int)swarm_service_load(task->service, left) - (int)swarm_service_load(task->service, right);
  return own != 0 ? own : (int)left->load - (int)right->load;
}

static gboolean passes_filters(SwarmVolumeSet *set, const SwarmTask *task, const SwarmNode *node) {
  return meets_constraints(task, node) && swarm_volume_set_admits(set, task->run, node);
}

/* The one node that the task's constraints name, or NULL. */
static SwarmNode *required_node(const SwarmCluster *cluster, const SwarmTask *task) {
  if (task->node != NULL || task->run->node == NULL)
    return task->node;
  return &cluster->store.nodes.items[task->run->node->index];
}

/* The node that would rank first, where that can be told without ranking them all; else NULL. With
 * no preference and no ties to draw, it is the least loaded that has no task of the service. */
static SwarmNode *find_clear_best(SwarmCluster *cluster, SwarmVolumeSet *set,
                                  const SwarmTask *task) {
  if (required_node(cluster, task) != NULL || task->run->prefer != NULL ||
      sim_sched_is_seeded(cluster->world->sched))
    return NULL;
  for (GSequenceIter *at = g_sequence_get_begin_iter(cluster->store.nodes_by_load);
       !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at)) {
    SwarmNode *node = g_sequence_get(at);
    if (swarm_service_load(task->service, node) == 0 && passes_filters(set, task, node))
      return node;
  }
  return NULL;
}

/* Returns a new array of the nodes that pass the filters, best first. */
static GPtrArray *rank_nodes(SwarmCluster *cluster, SwarmVolumeSet *set, SwarmTask *task) {
  GPtrArray *nodes = g_ptr_array_new();
  SwarmNode *required = required_node(cluster, task);
  if (required != NULL) {
    if (passes_filters(set, task, required))
      g_ptr_array_add(nodes, required);
    return nodes;
  }
  SIM_EACH (node, cluster->store.nodes)
    if (passes_filters(set, task, node))
      g_ptr_array_add(nodes, node);
  sim_shuffle(cluster->world->sched, nodes);
  g_ptr_array_sort_with_data(nodes, compare_nodes, task);
  return nodes;
}

static gboolean try_node(SwarmCluster *cluster, SwarmVolumeSet *set, SwarmTask *task,
                         const SwarmNode *node) {
  if (swarm_volume_set_choose(set, task, node))
    return TRUE;
  if (task->run->global || swarm_has(cluster, SWARM_REQUIRE_ALL_MOUNTS))
    return FALSE;
  sim_world_note(cluster->world, node->sim, NULL,
                 "the node passed the filter but cannot satisfy every mount of %s, which is "
                 "assigned to it with no volumes",
                 task->run->job->name);
  return TRUE;
}

static SwarmNode *pick_node(SwarmCluster *cluster, SwarmVolumeSet *set, SwarmTask *task) {
  SwarmNode *best = find_clear_best(cluster, set, task);
  if (best != NULL && try_node(cluster, set, task, best))
    return best;
  g_autoptr(GPtrArray) nodes = rank_nodes(cluster, set, task);
  for (guint i = 0; i < nodes->len; i++)
    if (nodes->pdata[i] != best && try_node(cluster, set, task, nodes->pdata[i]))
      return nodes->pdata[i];
  return NULL;
}

static void explain_no_node(SwarmCluster *cluster, SwarmTask *task) {
  if (task->explained)
    return;
  task->explained = TRUE;

  const char *reason = "no node meets its constraints";
  SIM_EACH (node, cluster->store.nodes)
    if (meets_constraints(task, node))
      reason = swarm_has(cluster, SWARM_CLUSTER_MOUNT_TYPE)
                   ? "no node can satisfy its mounts of type cluster"
                   : "no node can satisfy its mounts of type csi";
  sim_world_note(cluster->world, NULL, NULL, "%s stays pending: %s", task->run->job->name, reason);
}

static gboolean is_leaving(const SwarmVolume *volume, const SwarmNode *node) {
  const SwarmPublish *publish = swarm_volume_find_publish(volume, node);
  return publish != NULL && publish->state > SWARM_PUBLISHED;
}

/* The commit goes by the store, which may know better than the volume set. */
static const char *find_objection(const SwarmCluster *cluster, const SwarmVolume *volume,
                                  const SwarmNode *node) {
  if (volume->deleted)
    return "has been deleted";
  if (volume->availability != SWARM_AVAILABILITY_ACTIVE)
    return "is no longer active";
  if (swarm_has(cluster, SWARM_WAIT_FOR_UNPUBLISH) && is_leaving(volume, node))
    return "is being unpublished";
  return NULL;
}

static gboolean may_commit(SwarmCluster *cluster, SwarmTask *task, const SwarmNode *node) {
  SIM_EACH (volume, task->volumes) {
    const char *objection = find_objection(cluster, *volume, node);
    if (objection == NULL)
      continue;
    sim_world_count(cluster->world, "failed_commits", 1);
    if (!task->explained)
      sim_world_note(cluster->world, node->sim, (*volume)->sim,
                     "%s stays pending: the scheduler chose a volume that %s", task->run->job->name,
                     objection);
    task->explained = TRUE;
    return FALSE;
  }
  return TRUE;
}

static void request_volumes(SwarmCluster *cluster, const SwarmTask *task) {
  SIM_EACH (volume, task->volumes) {
    if (is_leaving(*volume, task->node))
      sim_world_note(cluster->world, task->node->sim, (*volume)->sim,
                     "%s lands where its volume is being unpublished, and no publish is asked for",
                     task->alloc->name);
    swarm_store_advance(&cluster->store, *volume, task->node, SWARM_NOT_PUBLISHED);
  }
}

void swarm_report_claims(const SwarmTask *task, SimClaimState state) {
  SIM_EACH (volume, task->volumes)
    sim_volume_set_claim((*volume)->sim, task->alloc, state);
}

gboolean swarm_place(SwarmCluster *cluster, SwarmVolumeSet *set, SwarmTask *task) {
  SwarmNode *node = pick_node(cluster, set, task);
  if (node == NULL) {
    explain_no_node(cluster, task);
    return FALSE;
  }

  gboolean reserves = !task->run->global || swarm_has(cluster, SWARM_GLOBAL_RESERVES);
  if (reserves)
    swarm_volume_set_reserve(set, task, node);
  if (!may_commit(cluster, task, node)) {
    swarm_volume_set_release(set, task);
    task->volumes.len = 0;
    return FALSE;
  }

  swarm_store_assign_task(&cluster->store, task, node);
  if (reserves)
    swarm_report_claims(task, SIM_CLAIM_TAKEN);
  else if (task->volumes.len > 0)
    sim_world_note(cluster->world, node->sim, NULL,
                   "%s belongs to a global service, so its volumes are not reserved",
                   task->alloc->name);
  request_volumes(cluster, task);
  return TRUE;
}
