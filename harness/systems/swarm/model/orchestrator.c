#include "systems/swarm/model/orchestrator.h"

#include "base/error.h"
#include "world/node.h"

/* The least time between two restarts in one slot. */
#define RESTART_DELAY (5 * SIM_SECOND)

typedef struct {
  SwarmCluster *cluster;
  SwarmTask *task;
} Restart;

static gboolean may_be_running(const SwarmTask *task) {
  return !swarm_state_has_ended(task->state) && !task->stranded;
}

static void shut_down(SwarmCluster *cluster, SwarmTask *task) {
  swarm_store_set_task_desire(&cluster->store, task, SWARM_WANT_SHUTDOWN);
  if (task->state == SWARM_TASK_PENDING)
    swarm_store_set_task_state(&cluster->store, task, SWARM_TASK_SHUTDOWN);
}

/* Puts a new task in `slot`, which may be one past the last. The new task is placed and prepared at
 * once, but starts only when the old one has stopped. */
static SwarmTask *fill_slot(SwarmCluster *cluster, SwarmService *service, guint slot,
                            SwarmNode *node) {
  if (slot == service->slots->len)
    g_ptr_array_add(service->slots, NULL);
  SwarmTask *old = service->slots->pdata[slot];
  if (old != NULL) {
    shut_down(cluster, old);
    if (old->waits_for != NULL && may_be_running(old->waits_for))
      old = old->waits_for;
  }

  SwarmTask *task = swarm_store_add_task(&cluster->store, service, slot, node);
  service->slots->pdata[slot] = task;
  if (old != NULL && may_be_running(old)) {
    task->waits_for = old;
    old->successor = task;
  } else {
    swarm_store_set_task_desire(&cluster->store, task, SWARM_WANT_RUNNING);
  }
  return task;
}

static gboolean wants_node(const SimRunSpec *run, const SwarmNode *node) {
  return swarm_node_takes_tasks(node) && (run->node == NULL || run->node == node->sim->spec);
}

/* Returns NULL if the task needs no replacement, or can have none. */
static SwarmTask *replace(SwarmCluster *cluster, SwarmTask *task) {
  SwarmService *service = task->service;
  if (task->slot >= service->slots->len || service->slots->pdata[task->slot] != task)
    return NULL;
  if (!service->run->global)
    return fill_slot(cluster, service, task->slot, NULL);
  if (wants_node(service->run, task->node))
    return fill_slot(cluster, service, task->slot, task->node);
  task->evicted = TRUE;
  return NULL;
}

void swarm_orchestrator_replace(SwarmCluster *cluster, SwarmTask *task) {
  shut_down(cluster, task);
  replace(cluster, task);
}

static gboolean same_mount(const SimMountSpec *a, const SimMountSpec *b) {
  return a->volume == b->volume && g_strcmp0(a->group, b->group) == 0 &&
         g_strcmp0(a->as, b->as) == 0 && a->read_only == b->read_only;
}

static gboolean is_up_to_date(const SwarmTask *task) {
  const SimRunSpec *have = task->run;
  const SimRunSpec *want = task->service->run;
  if (task->desired == SWARM_WANT_SHUTDOWN || have->mounts.len != want->mounts.len)
    return FALSE;
  for (guint i = 0; i < want->mounts.len; i++)
    if (!same_mount(&have->mounts.items[i], &want->mounts.items[i]))
      return FALSE;
  return have->node == want->node && have->prefer == want->prefer &&
         have->stop_delay == want->stop_delay && have->reschedule == want->reschedule;
}

static void cover_node(SwarmCluster *cluster, SwarmService *service, SwarmNode *node) {
  if (!wants_node(service->run, node))
    return;
  gpointer slot = NULL;
  if (!g_hash_table_lookup_extended(service->slot_on, node, NULL, &slot)) {
    g_hash_table_insert(service->slot_on, node, GUINT_TO_POINTER(service->slots->len));
    fill_slot(cluster, service, service->slots->len, node);
    return;
  }
  SwarmTask *task = service->slots->pdata[GPOINTER_TO_UINT(slot)];
  if (task->evicted)
    replace(cluster, task);
}

static void scale_down(SwarmCluster *cluster, SwarmService *service, guint count) {
  for (guint slot = count; slot < service->slots->len; slot++)
    shut_down(cluster, service->slots->pdata[slot]);
  g_ptr_array_set_size(service->slots, (int)MIN(count, service->slots->len));
}

gboolean swarm_orchestrator_run(SwarmCluster *cluster, const SimRunSpec *run, GError **error) {
  SwarmService *service = &cluster->store.services.items[run->job->index];
  if (service->run != NULL &&
      (service->run->global != run->global || service->run->batch != run->batch))
    return sim_fail(error, SIM_ERROR_REFUSED, "service %s cannot change its mode", run->job->name);

  swarm_store_set_service(&cluster->store, service, run);
  if (!run->global)
    scale_down(cluster, service, run->count);
  for (guint slot = 0; slot < service->slots->len; slot++) {
    SwarmTask *task = service->slots->pdata[slot];
    if (!is_up_to_date(task))
      swarm_orchestrator_replace(cluster, task);
  }

  if (run->global) {
    SIM_EACH (node, cluster->store.nodes)
      cover_node(cluster, service, node);
  } else {
    while (service->slots->len < run->count)
      fill_slot(cluster, service, service->slots->len, NULL);
  }
  return TRUE;
}

gboolean swarm_orchestrator_stop(SwarmCluster *cluster, const SimJobSpec *job, GError **error) {
  SwarmService *service = &cluster->store.services.items[job->index];
  if (service->run == NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "service %s not found", job->name);
  scale_down(cluster, service, 0);
  swarm_store_set_service(&cluster->store, service, NULL);
  return TRUE;
}

static void restart(gpointer data) {
  const Restart *request = data;
  SwarmTask *task = replace(request->cluster, request->task);
  if (task != NULL)
    task->next_restart = sim_now(request->cluster->world->sched) + RESTART_DELAY;
}

static void restart_soon(SwarmCluster *cluster, SwarmTask *task) {
  Restart request = {cluster, task};
  SimDuration wait = task->next_restart - sim_now(cluster->world->sched);
  if (wait <= 0)
    restart(&request);
  else
    sim_spawn_after(cluster->scope, wait, restart, g_memdup2(&request, sizeof request), g_free);
}

static void start_successor(SwarmCluster *cluster, const SwarmTask *task) {
  if (task->successor != NULL)
    swarm_store_set_task_desire(&cluster->store, task->successor, SWARM_WANT_RUNNING);
}

void swarm_orchestrator_task_changed(SwarmCluster *cluster, SwarmTask *task) {
  if (!swarm_state_has_ended(task->state))
    return;
  start_successor(cluster, task);
  if (task->desired == SWARM_WANT_SHUTDOWN)
    return;

  shut_down(cluster, task);
  if (task->state == SWARM_TASK_LOST)
    replace(cluster, task);
  else if (task->run->reschedule && !(task->run->batch && task->state == SWARM_TASK_COMPLETE))
    restart_soon(cluster, task);
}

static void evict(SwarmCluster *cluster, SwarmTask *task) {
  if (task->node->down) {
    swarm_store_strand_task(task);
    start_successor(cluster, task);
  }
  if (task->desired != SWARM_WANT_SHUTDOWN)
    swarm_orchestrator_replace(cluster, task);
}

void swarm_orchestrator_node_changed(SwarmCluster *cluster, SwarmNode *node) {
  if (swarm_node_takes_tasks(node)) {
    for (GTreeNode *at = g_tree_node_first(cluster->store.global_services); at != NULL;
         at = g_tree_node_next(at))
      cover_node(cluster, g_tree_node_key(at), node);
    return;
  }
  SIM_EACH_LINK (SwarmTask, task, node->tasks)
    if (may_be_running(task))
      evict(cluster, task);
}

void swarm_orchestrator_volume_changed(SwarmCluster *cluster, SwarmVolume *volume) {
  if (volume->availability != SWARM_AVAILABILITY_DRAIN)
    return;
  SIM_EACH_LINK (SwarmTask, task, volume->tasks) {
    if (task->desired == SWARM_WANT_SHUTDOWN)
      continue;
    sim_world_note(cluster->world, task->node->sim, volume->sim,
                   "the volume is drained, so %s counts as ended before it is told to stop",
                   task->alloc->name);
    swarm_store_set_task_state(&cluster->store, task, SWARM_TASK_REJECTED);
  }
}
