#include "swarm/store.h"

#include "base/error.h"
#include "world/node.h"
#include "world/volume.h"

static const SimNames publish_state_names =
    SIM_NAMES(NULL, "pending-publish", "published", "pending-node-unpublish", "pending-unpublish");

#define ANNOUNCE(store, event, record)                                                             \
  do {                                                                                             \
    if ((store)->watcher.event != NULL)                                                            \
      (store)->watcher.event((store)->watcher.data, (record));                                     \
  } while (0)

/* The link is the arena's, so the queue needs no clearing. */
static void append(SwarmStore *store, GQueue *queue, gpointer record) {
  GList *link = sim_arena_array(store->world->arena, GList, 1);
  link->data = record;
  g_queue_push_tail_link(queue, link);
}

void swarm_store_init(SwarmStore *store, SimWorld *world) {
  SimArena *arena = world->arena;
  *store = (SwarmStore){
      .world = world,
      .nodes = {sim_arena_array(arena, SwarmNode, world->nodes.len), world->nodes.len},
      .services = {sim_arena_array(arena, SwarmService, world->jobs.len), world->jobs.len},
      .volumes = {sim_arena_array(arena, SwarmVolume *, world->volumes.len), world->volumes.len},
      .tasks_by_alloc = g_hash_table_new(NULL, NULL),
      .names = g_hash_table_new(g_str_hash, g_str_equal),
  };
  for (guint i = 0; i < store->nodes.len; i++)
    store->nodes.items[i] = (SwarmNode){.sim = &world->nodes.items[i], .index = i};
  SIM_EACH (service, store->services) {
    service->slots = g_ptr_array_new();
    service->load = sim_arena_array(arena, guint, store->nodes.len);
  }
}

void swarm_store_clear(SwarmStore *store) {
  SIM_EACH (service, store->services)
    g_ptr_array_unref(service->slots);
  g_hash_table_unref(store->tasks_by_alloc);
  g_hash_table_unref(store->names);
}

void swarm_store_update_node(SwarmStore *store, SwarmNode *node) {
  ANNOUNCE(store, node_changed, node);
}

void swarm_store_update_volume(SwarmStore *store, SwarmVolume *volume) {
  sim_volume_set_fact(volume->sim, "availability",
                      sim_name_of(&sim_availability_names, volume->availability));
  ANNOUNCE(store, volume_changed, volume);
}

SwarmVolume *swarm_store_add_volume(SwarmStore *store, const SimVolumeSpec *spec, GError **error) {
  gboolean id_taken = store->volumes.items[spec->index] != NULL;
  if (id_taken || g_hash_table_contains(store->names, spec->name)) {
    sim_fail(error, SIM_ERROR_REFUSED, "volume %s already exists",
             id_taken ? spec->id : spec->name);
    return NULL;
  }

  SwarmVolume *volume = sim_arena_array(store->world->arena, SwarmVolume, 1);
  volume->sim = sim_world_volume(store->world, spec);
  volume->spec = spec;
  volume->availability = spec->availability;
  store->volumes.items[spec->index] = volume;
  g_hash_table_add(store->names, (gpointer)spec->name);
  return volume;
}

static void set_publish_state(SwarmVolume *volume, SwarmPublish *publish, SwarmPublishState state) {
  g_autofree char *key = g_strconcat("publish.", publish->node->sim->name, NULL);
  sim_volume_set_fact(volume->sim, key, sim_name_of(&publish_state_names, state));
  publish->state = state;
  if (state == SWARM_NOT_PUBLISHED)
    g_queue_unlink(&volume->publishes, &publish->link);
}

void swarm_store_delete_volume(SwarmStore *store, SwarmVolume *volume) {
  if (volume->deleted)
    return;
  volume->deleted = TRUE;
  store->volumes.items[volume->spec->index] = NULL;
  g_hash_table_remove(store->names, volume->spec->name);

  while (!g_queue_is_empty(&volume->publishes))
    set_publish_state(volume, g_queue_peek_head(&volume->publishes), SWARM_NOT_PUBLISHED);
  sim_volume_set_fact(volume->sim, "availability", NULL);
  ANNOUNCE(store, volume_deleted, volume);
}

SwarmPublish *swarm_volume_find_publish(const SwarmVolume *volume, const SwarmNode *node) {
  SIM_EACH_LINK (SwarmPublish, publish, volume->publishes)
    if (publish->node == node)
      return publish;
  return NULL;
}

gboolean swarm_store_advance(SwarmStore *store, SwarmVolume *volume, SwarmNode *node,
                             SwarmPublishState from) {
  SwarmPublish *publish = swarm_volume_find_publish(volume, node);
  if (volume->deleted || from != (publish != NULL ? publish->state : SWARM_NOT_PUBLISHED))
    return FALSE;

  if (publish == NULL) {
    publish = sim_arena_array(store->world->arena, SwarmPublish, 1);
    publish->node = node;
    publish->link.data = publish;
    g_queue_push_tail_link(&volume->publishes, &publish->link);
  }
  set_publish_state(volume, publish,
                    from == SWARM_PENDING_UNPUBLISH ? SWARM_NOT_PUBLISHED : from + 1);
  ANNOUNCE(store, volume_changed, volume);
  return TRUE;
}

static SimJobState alloc_state(const SwarmTask *task) {
  if (task->stranded)
    return SIM_JOB_LOST;
  switch (task->state) {
  case SWARM_TASK_PENDING:
  case SWARM_TASK_ASSIGNED:
    return SIM_JOB_PENDING;
  case SWARM_TASK_RUNNING:
    return task->desired == SWARM_WANT_SHUTDOWN ? SIM_JOB_STOPPING : SIM_JOB_RUNNING;
  case SWARM_TASK_SHUTDOWN:
    return SIM_JOB_STOPPED;
  case SWARM_TASK_FAILED:
  case SWARM_TASK_REJECTED:
    return SIM_JOB_FAILED;
  case SWARM_TASK_LOST:
    break;
  }
  return SIM_JOB_LOST;
}

static void update_task(SwarmStore *store, SwarmTask *task) {
  if (task->alloc != NULL)
    sim_alloc_set_state(task->alloc, alloc_state(task));
  ANNOUNCE(store, task_changed, task);
}

static void put_on_node(SwarmStore *store, SwarmTask *task, SwarmNode *node) {
  task->node = node;
  task->alloc = sim_world_add_alloc(store->world, task->run, task->slot, node->sim, NULL);
  g_hash_table_insert(store->tasks_by_alloc, task->alloc, task);
  append(store, &node->tasks, task);
  node->load++;
  task->service->load[node->index]++;
}

SwarmTask *swarm_store_add_task(SwarmStore *store, SwarmService *service, guint slot,
                                SwarmNode *node) {
  SwarmTask *task = sim_arena_array(store->world->arena, SwarmTask, 1);
  task->service = service;
  task->run = service->run;
  task->slot = slot;
  task->volumes.items = sim_arena_array(store->world->arena, SwarmVolume *, task->run->mounts.len);
  append(store, &store->tasks, task);
  if (node != NULL)
    put_on_node(store, task, node);
  update_task(store, task);
  return task;
}

void swarm_store_assign_task(SwarmStore *store, SwarmTask *task, SwarmNode *node) {
  if (task->node == NULL)
    put_on_node(store, task, node);
  for (guint i = 0; i < task->volumes.len; i++) {
    SwarmVolume *volume = task->volumes.items[i];
    task->alloc->uses.items[i].volume = volume->sim;
    append(store, &volume->tasks, task);
  }
  swarm_store_set_task_state(store, task, SWARM_TASK_ASSIGNED);
}

void swarm_store_set_task_state(SwarmStore *store, SwarmTask *task, SwarmTaskState state) {
  if (state <= task->state || swarm_state_has_ended(task->state))
    return;
  task->state = state;
  if (swarm_state_has_ended(state) && task->node != NULL) {
    task->node->load--;
    task->service->load[task->node->index]--;
  }
  update_task(store, task);
}

void swarm_store_set_task_desire(SwarmStore *store, SwarmTask *task, SwarmDesire desired) {
  if (desired <= task->desired)
    return;
  task->desired = desired;
  update_task(store, task);
}

void swarm_store_strand_task(SwarmTask *task) {
  task->stranded = TRUE;
  sim_alloc_set_state(task->alloc, alloc_state(task));
}
