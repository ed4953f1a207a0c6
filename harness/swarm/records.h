/* What the managers' replicated store holds. Records live as long as the run, so one that the store
 * has dropped is still safe to look at. store.h changes them. */
#pragma once

#include "world/job.h"

typedef struct SwarmTask SwarmTask;

typedef struct {
  SimNode *sim;
  guint index;
  gboolean down;
  gboolean drained;
  gboolean has_plugin; /* As its agent last described it, like `topology`. */
  SimMap topology;
  GQueue tasks; /* Of SwarmTask: all that it was ever given. */
  guint load;   /* How many of those have not ended. */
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
  SwarmNode *node;
  SwarmPublishState state;
  SwarmPublishState sent; /* What the node's agent has been told in its present session. */
  SimMap context;         /* From ControllerPublish. */
  GList link;
} SwarmPublish;

/* Its address stands for its Swarm ID: a volume that is deleted and made again is another. */
typedef struct {
  SimVolume *sim;
  const SimVolumeSpec *spec;
  SimAvailability availability;
  const char *csi_id; /* NULL until CreateVolume has answered. */
  SimMap context;
  gboolean pending_delete;
  gboolean deleted;
  GQueue publishes; /* Of SwarmPublish. */
  GQueue tasks;     /* Of SwarmTask: all that were ever attached to it. */
} SwarmVolume;

typedef struct {
  const SimRunSpec *run; /* NULL while there is no such service. */
  GPtrArray *slots;      /* The newest SwarmTask of each replica, or of each node if global. */
  guint *load;           /* For each node, how many of its tasks there have not ended. */
} SwarmService;

typedef enum {
  SWARM_TASK_PENDING,
  SWARM_TASK_ASSIGNED,
  SWARM_TASK_RUNNING,
  /* A task in any of these has ended. */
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
  SwarmTaskState observed;
  SimTime exit_at; /* When its container will have exited, or 0 if that was not asked. */
};

static inline gboolean swarm_state_has_ended(SwarmTaskState state) {
  return state > SWARM_TASK_RUNNING;
}

static inline gboolean swarm_node_takes_tasks(const SwarmNode *node) {
  return !node->down && !node->drained;
}
