/* What the managers' replicated store holds. Records live as long as the run, so one that the store
 * has dropped is still safe to look at. store.h changes them. */
#pragma once

#include "systems/swarm/keys.h"
#include "world/job.h"

typedef struct SwarmTask SwarmTask;
typedef struct SwarmVolume SwarmVolume;

typedef struct {
  SimNode *sim;
  guint index;
  gboolean down;
  gboolean drained;
  gboolean has_plugin; /* As its agent last described it, like `topology`. */
  SimMap topology;
  GQueue tasks;        /* Of SwarmTask: all that it was ever given. */
  guint load;          /* How many of those have not ended. */
  GSequenceIter *rank; /* In the store's `nodes_by_load`. */
  GTree *publishes;    /* A volume's index to its SwarmPublish here. */
} SwarmNode;

/* In the order in which an entry passes through them. */
typedef enum {
  SWARM_NOT_PUBLISHED,
  SWARM_PENDING_PUBLISH,
  SWARM_PUBLISHED,
  SWARM_PENDING_NODE_UNPUBLISH,
  SWARM_PENDING_UNPUBLISH,
} SwarmPublishState;

/* A volume's publish status on one node. */
typedef struct {
  SwarmVolume *volume;
  SwarmNode *node;
  guint serial; /* Older entries have lower ones. */
  SwarmPublishState state;
  SwarmPublishState sent; /* What the node's agent has been told in its present session. */
  SimMap context;         /* From ControllerPublish. */
  GList link;
  GSequenceIter *unsettled; /* Its place in its volume's, or NULL. */
} SwarmPublish;

/* Its address stands for its Swarm ID: a volume that is deleted and made again is another. */
struct SwarmVolume {
  SimVolume *sim;
  const SimVolumeSpec *spec;
  SwarmAvailability availability;
  const char *csi_id; /* NULL until CreateVolume has answered. */
  SimMap context;
  gboolean pending_delete;
  gboolean deleted;
  GQueue publishes; /* Of SwarmPublish. */
  GQueue tasks;     /* Of SwarmTask: all that were ever attached to it. */
  /* Of SwarmPublish, oldest first: all that the leader may have work for. Each of the rest is
   * published, known to its agent, and in use. */
  GSequence *unsettled;
};

typedef struct {
  const SimRunSpec *run; /* NULL while there is no such service. */
  GPtrArray *slots;      /* The newest SwarmTask of each replica, or of each node if global. */
  GHashTable *load;      /* SwarmNode to how many of its tasks there have not ended. */
  GHashTable *slot_on;   /* If global: SwarmNode to the index of its slot. */
} SwarmService;

typedef enum {
  SWARM_TASK_PENDING,
  SWARM_TASK_ASSIGNED,
  SWARM_TASK_RUNNING,
  /* A task in any of these has ended. */
  SWARM_TASK_COMPLETE,
  SWARM_TASK_SHUTDOWN,
  SWARM_TASK_FAILED,
  SWARM_TASK_REJECTED,
  SWARM_TASK_LOST,
} SwarmTaskState;

typedef enum {
  SWARM_WANT_READY, /* Prepare it, but do not start it yet. */
  SWARM_WANT_RUNNING,
  SWARM_WANT_SHUTDOWN,
} SwarmDesire;

struct SwarmTask {
  SwarmService *service;
  const SimRunSpec *run;
  guint slot;
  SwarmTaskState state;
  SwarmDesire desired;
  SwarmNode *node;                 /* NULL until assigned, unless the service is global. */
  SIM_LIST(SwarmVolume *) volumes; /* One for each mount, or none at all. */
  SimAlloc *alloc;                 /* NULL until it has a node. */
  gboolean stranded;               /* Its node went down under it. */
  gboolean explained;              /* The timeline says why it waits. */

  /* The orchestrator's. */
  SwarmTask *waits_for; /* The task that must end before this one starts. */
  SwarmTask *successor; /* The task that waits for this one. */
  SimTime next_restart; /* The earliest time at which to replace it if it fails. */
  gboolean evicted;     /* It was shut down because of its node. */

  /* Kept on the node, where it outlasts the agent. */
  SwarmDesire told; /* What `desired` was when the node last heard. */
  SwarmTaskState observed;
  SimTime exit_at; /* When its container will have exited, or 0 if that was not asked. */
};

static inline gboolean swarm_state_has_ended(SwarmTaskState state) {
  return state > SWARM_TASK_RUNNING;
}

static inline guint swarm_service_load(const SwarmService *service, const SwarmNode *node) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(service->load, node));
}

static inline gboolean swarm_node_takes_tasks(const SwarmNode *node) {
  return !node->down && !node->drained;
}
