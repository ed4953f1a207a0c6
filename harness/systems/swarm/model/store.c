#include "systems/swarm/model/store.h"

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

static int compare_addresses(gconstpointer a, gconstpointer b) {
  return ((guintptr)a > (guintptr)b) - ((guintptr)a < (guintptr)b);
}

static int compare_loads(gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED) {
  const SwarmNode *left = a;
  const SwarmNode *right = b;
  return left->load != right->load ? (int)left->load - (int)right->load
                                   : (int)left->index - (int)right->index;
}

static int compare_ages(gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED) {
  return (int)((const SwarmPublish *)a)->serial - (int)((const SwarmPublish *)b)->serial;
}

static void clear_volume(gpointer volume) {
  g_sequence_free(((SwarmVolume *)volume)->unsettled);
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
      .all_volumes = g_ptr_array_new_with_free_func(clear_volume),
      .nodes_by_load = g_sequence_new(NULL),
      .global_services = g_tree_new(compare_addresses),
  };
  for (guint i = 0; i < store->nodes.len; i++)
    store->nodes.items[i] = (SwarmNode){
        .sim = &world->nodes.items[i],
        .index = i,
        .rank = g_sequence_append(store->nodes_by_load, &store->nodes.items[i]),
        .publishes = g_tree_new(compare_addresses),
    };
  SIM_EACH (service, store->services) {
    service->slots = g_ptr_array_new();
    service->load = g_hash_table_new(NULL, NULL);
    service->slot_on = g_hash_table_new(NULL, NULL);
  }
}

void swarm_store_clear(SwarmStore *store) {
  SIM_EACH (service, store->services) {
    g_ptr_array_unref(service->slots);
    g_hash_table_unref(service->load);
    g_hash_table_unref(service->slot_on);
  }
  SIM_EACH (node, store->nodes)
    g_tree_unref(node->publishes);
  g_hash_table_unref(store->tasks_by_alloc);
  g_hash_table_unref(store->names);
  g_ptr_array_unref(store->all_volumes);
  g_sequence_free(store->nodes_by_load);
  g_tree_unref(store->global_services);
}

void swarm_store_update_node(SwarmStore *store, SwarmNode *node) {
  ANNOUNCE(store, node_changed, node);
}

void swarm_store_update_volume(SwarmStore *store, SwarmVolume *volume) {
  sim_volume_set_fact(volume->sim, "availability",
                      sim_name_of(&swarm_availability_names, volume->availability));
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
  volume->availability = swarm_volume_keys(spec)->availability;
  volume->unsettled = g_sequence_new(NULL);
  store->volumes.items[spec->index] = volume;
  g_ptr_array_add(store->all_volumes, volume);
  g_hash_table_add(store->names, (gpointer)spec->name);
  return volume;
}

void swarm_publish_unsettle(SwarmPublish *publish) {
  if (publish->unsettled == NULL)
    publish->unsettled =
        g_sequence_insert_sorted(publish->volume->unsettled, publish, compare_ages, NULL);
}

void swarm_publish_settle(SwarmPublish *publish) {
  g_clear_pointer(&publish->unsettled, g_sequence_remove);
}

void swarm_volume_each_unsettled(const SwarmVolume *volume, GFunc func, gpointer data) {
  for (GSequenceIter *at = g_sequence_get_begin_iter(volume->unsettled);
       !g_sequence_iter_is_end(at);) {
    SwarmPublish *publish = g_sequence_get(at);
    at = g_sequence_iter_next(at);
    func(publish, data);
    /* A change that `func` announced may have unsettled an entry in between. */
    if (publish->unsettled != NULL)
      at = g_sequence_iter_next(publish->unsettled);
  }
}

/* In a node's `publishes`. */
static gpointer key_of(const SwarmVolume *volume) {
  return GUINT_TO_POINTER(volume->spec->index);
}

static void set_publish_state(SwarmVolume *volume, SwarmPublish *publish, SwarmPublishState state) {
  g_autofree char *key = g_strconcat("publish.", publish->node->sim->name, NULL);
  sim_volume_set_fact(volume->sim, key, sim_name_of(&publish_state_names, state));
  publish->state = state;
  if (state != SWARM_NOT_PUBLISHED) {
    swarm_publish_unsettle(publish);
    return;
  }
  swarm_publish_settle(publish);
  g_queue_unlink(&volume->publishes, &publish->link);
  g_tree_remove(publish->node->publishes, key_of(volume));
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
  return volume->deleted ? NULL : g_tree_lookup(node->publishes, key_of(volume));
}

gboolean swarm_store_advance(SwarmStore *store, SwarmVolume *volume, SwarmNode *node,
                             SwarmPublishState from) {
  SwarmPublish *publish = swarm_volume_find_publish(volume, node);
  if (volume->deleted || from != (publish != NULL ? publish->state : SWARM_NOT_PUBLISHED))
    return FALSE;

  if (publish == NULL) {
    publish = sim_arena_array(store->world->arena, SwarmPublish, 1);
    *publish = (SwarmPublish){volume, node, store->n_publishes++, .link.data = publish};
    g_tree_insert(node->publishes, key_of(volume), publish);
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
  case SWARM_TASK_COMPLETE:
    return SIM_JOB_COMPLETE;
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

void swarm_store_set_service(SwarmStore *store, SwarmService *service, const SimRunSpec *run) {
  service->run = run;
  if (run != NULL && run->global) {
    g_tree_insert(store->global_services, service, NULL);
    return;
  }
  g_tree_remove(store->global_services, service);
  g_hash_table_remove_all(service->slot_on);
}

static void add_load(const SwarmTask *task, int change) {
  guint own = swarm_service_load(task->service, task->node) + (guint)change;
  g_hash_table_insert(task->service->load, task->node, GUINT_TO_POINTER(own));
  task->node->load += (guint)change;
  g_sequence_sort_changed(task->node->rank, compare_loads, NULL);
}

static void put_on_node(SwarmStore *store, SwarmTask *task, SwarmNode *node) {
  task->node = node;
  task->alloc = sim_world_add_alloc(store->world, task->run, task->slot, node->sim, NULL);
  g_hash_table_insert(store->tasks_by_alloc, task->alloc, task);
  append(store, &node->tasks, task);
  add_load(task, 1);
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
  if (swarm_state_has_ended(state) && task->node != NULL)
    add_load(task, -1);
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
