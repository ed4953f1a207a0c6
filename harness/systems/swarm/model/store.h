/* The managers' replicated store: the one thing that a change of leader leaves alone.
 *
 * Each change is reported to the world, and then to the watcher, which may make further changes. */
#pragma once

#include "systems/swarm/model/records.h"

/* Any function may be NULL. */
typedef struct {
  void (*volume_changed)(gpointer data, SwarmVolume *volume);
  void (*volume_deleted)(gpointer data, SwarmVolume *volume);
  void (*task_changed)(gpointer data, SwarmTask *task);
  void (*node_changed)(gpointer data, SwarmNode *node);
  gpointer data;
} SwarmWatcher;

typedef struct {
  SimWorld *world;
  SwarmWatcher watcher;

  /* In the order of the world's nodes, jobs and volumes. A volume is NULL while it has no record.
   */
  SIM_LIST(SwarmNode) nodes;
  SIM_LIST(SwarmService) services;
  SIM_LIST(SwarmVolume *) volumes;

  GQueue tasks;               /* Of SwarmTask, oldest first. */
  GHashTable *tasks_by_alloc; /* SimAlloc to SwarmTask. */
  GHashTable *names;          /* The volume names that are taken. */
  GPtrArray *all_volumes;     /* Of SwarmVolume, deleted ones too. */
  GSequence *nodes_by_load;   /* Of SwarmNode, least loaded first, and otherwise in order. */
  GTree *global_services;     /* Its keys are each SwarmService that is global, in order. */
  guint n_publishes;          /* How many entries there have been. */
} SwarmStore;

void swarm_store_init(SwarmStore *store, SimWorld *world);
void swarm_store_clear(SwarmStore *store);

/* Announces a change that the caller has made to the record's own fields. */
void swarm_store_update_node(SwarmStore *store, SwarmNode *node);
void swarm_store_update_volume(SwarmStore *store, SwarmVolume *volume);

/* Returns NULL, with SIM_ERROR_REFUSED, if the ID or the name is taken. Nothing is announced. */
SwarmVolume *swarm_store_add_volume(SwarmStore *store, const SimVolumeSpec *spec, GError **error);
void swarm_store_delete_volume(SwarmStore *store, SwarmVolume *volume);

/* The volume's entry for `node`, or NULL. */
SwarmPublish *swarm_volume_find_publish(const SwarmVolume *volume, const SwarmNode *node);

/* Each puts the entry in its volume's `unsettled`, or takes it out, unless that is so already. A
 * change of state does the first. */
void swarm_publish_unsettle(SwarmPublish *publish);
void swarm_publish_settle(SwarmPublish *publish);

/* Calls `func` with each of the volume's unsettled entries, which it may settle, and `data`. */
void swarm_volume_each_unsettled(const SwarmVolume *volume, GFunc func, gpointer data);

/* Moves the volume's entry for `node` to its next state, if it is in state `from` now, and returns
 * whether it was. The step from SWARM_NOT_PUBLISHED makes the entry, and the last one drops it. */
gboolean swarm_store_advance(SwarmStore *store, SwarmVolume *volume, SwarmNode *node,
                             SwarmPublishState from);

/* Creates or updates the service, or with NULL removes it. Nothing is announced. */
void swarm_store_set_service(SwarmStore *store, SwarmService *service, const SimRunSpec *run);

/* Adds a pending task that is wanted ready. `node` is for a global service, and else NULL. */
SwarmTask *swarm_store_add_task(SwarmStore *store, SwarmService *service, guint slot,
                                SwarmNode *node);

/* Gives a pending task, with the volumes that were chosen for it, to `node`. */
void swarm_store_assign_task(SwarmStore *store, SwarmTask *task, SwarmNode *node);

/* A task only moves forward, and not at all once it has ended. Any other request does nothing. */
void swarm_store_set_task_state(SwarmStore *store, SwarmTask *task, SwarmTaskState state);
void swarm_store_set_task_desire(SwarmStore *store, SwarmTask *task, SwarmDesire desired);

/* The task's node is down. Its state stays as it is, since nobody can tell the managers better. */
void swarm_store_strand_task(SwarmTask *task);
