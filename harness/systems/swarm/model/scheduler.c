#include "systems/swarm/model/scheduler.h"

#include "systems/swarm/model/inbox.h"
#include "systems/swarm/model/placement.h"
#include "world/node.h"
#include "world/volume.h"

/* Changes are gathered for this long before a tick. */
#define TICK_DELAY (50 * SIM_MILLISECOND)

struct SwarmScheduler {
  SwarmCluster *cluster;
  SwarmVolumeSet *set;
  SwarmInbox *inbox;   /* Of the volumes that may have lost their last user on some node. */
  GPtrArray *unswept;  /* Such volumes that a tick has passed over. */
  GPtrArray *waiting;  /* Of SwarmTask, oldest first. Some may have ended since. */
  GHashTable *watched; /* The tasks that are waiting or placed. */
};

/* Settles an entry that is in use, so that no tick looks at it until one of its users ends. */
static gboolean check_unused(const SwarmScheduler *scheduler, SwarmPublish *publish) {
  if (publish->state != SWARM_PUBLISHED)
    return FALSE;
  if (swarm_volume_set_count(scheduler->set, publish->volume, publish->node) == 0)
    return TRUE;
  if (publish->sent == SWARM_PUBLISHED)
    swarm_publish_settle(publish);
  return FALSE;
}

static void free_entry(gpointer record, gpointer data) {
  SwarmScheduler *scheduler = data;
  SwarmPublish *publish = record;
  if (check_unused(scheduler, publish))
    swarm_store_advance(&scheduler->cluster->store, publish->volume, publish->node,
                        SWARM_PUBLISHED);
}

static void free_volume(gpointer volume, gpointer scheduler) {
  swarm_volume_each_unsettled(volume, free_entry, scheduler);
}

static void pass_over_entry(gpointer record, gpointer data) {
  SwarmScheduler *scheduler = data;
  SwarmPublish *publish = record;
  if (!check_unused(scheduler, publish))
    return;
  g_ptr_array_add(scheduler->unswept, publish->volume);
  sim_world_note(scheduler->cluster->world, publish->node->sim, publish->volume->sim,
                 "the volume has no user here, but a tick with no task to place frees nothing");
}

static void pass_over_volume(gpointer volume, gpointer scheduler) {
  swarm_volume_each_unsettled(volume, pass_over_entry, scheduler);
}

/* Returns whether there was anything to decide. Finding no node for a task is a decision too. */
static gboolean place_waiting_tasks(SwarmScheduler *scheduler) {
  g_autoptr(GPtrArray) tasks = g_steal_pointer(&scheduler->waiting);
  scheduler->waiting = g_ptr_array_new();

  gboolean decided = FALSE;
  for (guint i = 0; i < tasks->len; i++) {
    SwarmTask *task = tasks->pdata[i];
    if (task->state != SWARM_TASK_PENDING)
      continue;
    decided = TRUE;
    if (!swarm_place(scheduler->cluster, scheduler->set, task))
      g_ptr_array_add(scheduler->waiting, task);
  }
  return decided;
}

static void tick(gpointer data, GPtrArray *volumes) {
  SwarmScheduler *scheduler = data;
  sim_world_count(scheduler->cluster->world, "scheduler_ticks", 1);
  if (!place_waiting_tasks(scheduler) && !swarm_has(scheduler->cluster, SWARM_FREE_EVERY_TICK)) {
    g_ptr_array_foreach(volumes, pass_over_volume, scheduler);
    return;
  }
  g_ptr_array_foreach(scheduler->unswept, free_volume, scheduler);
  g_ptr_array_set_size(scheduler->unswept, 0);
  g_ptr_array_foreach(volumes, free_volume, scheduler);
}

void swarm_scheduler_volume_changed(SwarmScheduler *scheduler, SwarmVolume *volume) {
  if (volume->csi_id == NULL)
    return;
  swarm_volume_set_add(scheduler->set, volume);
  swarm_inbox_post(scheduler->inbox, volume);
}

void swarm_scheduler_volume_deleted(SwarmScheduler *scheduler, SwarmVolume *volume) {
  if (swarm_has(scheduler->cluster, SWARM_FORGET_DELETED))
    swarm_volume_set_forget(scheduler->set, volume);
}

static void release(SwarmScheduler *scheduler, const SwarmTask *task) {
  swarm_volume_set_release(scheduler->set, task);
  swarm_report_claims(task, SIM_CLAIM_NONE);
  SIM_EACH (volume, task->volumes) {
    guint count = swarm_volume_set_count(scheduler->set, *volume, task->node);
    if (count > 0 && g_queue_is_empty(&(*volume)->sim->claims))
      sim_world_note(scheduler->cluster->world, task->node->sim, (*volume)->sim,
                     "the last user has gone, but the scheduler still counts %u here", count);
    SwarmPublish *publish = swarm_volume_find_publish(*volume, task->node);
    if (publish != NULL)
      swarm_publish_unsettle(publish);
    swarm_inbox_post(scheduler->inbox, *volume);
  }
}

void swarm_scheduler_task_changed(SwarmScheduler *scheduler, SwarmTask *task) {
  if (task->state == SWARM_TASK_PENDING && g_hash_table_add(scheduler->watched, task)) {
    g_ptr_array_add(scheduler->waiting, task);
    swarm_inbox_post(scheduler->inbox, NULL);
  } else if (swarm_state_has_ended(task->state) && g_hash_table_remove(scheduler->watched, task)) {
    release(scheduler, task);
    swarm_inbox_post(scheduler->inbox, NULL);
  }
}

void swarm_scheduler_node_changed(SwarmScheduler *scheduler) {
  swarm_inbox_post(scheduler->inbox, NULL);
}

/* An earlier leader's counts may have differed from those that this one will make. */
static void adopt_volume(SwarmScheduler *scheduler, SwarmVolume *volume) {
  SIM_EACH_LINK (SwarmPublish, publish, volume->publishes)
    swarm_publish_unsettle(publish);
  swarm_scheduler_volume_changed(scheduler, volume);
}

static void adopt_task(SwarmScheduler *scheduler, SwarmTask *task) {
  if (task->state == SWARM_TASK_PENDING) {
    swarm_scheduler_task_changed(scheduler, task);
  } else if (!swarm_state_has_ended(task->state)) {
    g_hash_table_add(scheduler->watched, task);
    swarm_volume_set_reserve(scheduler->set, task, task->node);
    swarm_report_claims(task, SIM_CLAIM_TAKEN);
  }
}

SwarmScheduler *swarm_scheduler_new(SwarmCluster *cluster) {
  SwarmScheduler *scheduler = g_new(SwarmScheduler, 1);
  *scheduler = (SwarmScheduler){
      .cluster = cluster,
      .set = swarm_volume_set_new(cluster->world->sched, cluster->switches),
      .inbox = swarm_inbox_new(cluster->world->sched, TICK_DELAY, tick, scheduler),
      .unswept = g_ptr_array_new(),
      .waiting = g_ptr_array_new(),
      .watched = g_hash_table_new(NULL, NULL),
  };
  SIM_EACH (volume, cluster->store.volumes)
    if (*volume != NULL)
      adopt_volume(scheduler, *volume);
  SIM_EACH_LINK (SwarmTask, task, cluster->store.tasks)
    adopt_task(scheduler, task);
  return scheduler;
}

void swarm_scheduler_free(SwarmScheduler *scheduler) {
  if (scheduler == NULL)
    return;
  swarm_inbox_free(scheduler->inbox);
  swarm_volume_set_free(scheduler->set);
  g_ptr_array_unref(scheduler->unswept);
  g_ptr_array_unref(scheduler->waiting);
  g_hash_table_unref(scheduler->watched);
  g_free(scheduler);
}
