/* One Swarm: the store, the parts that run on the leading manager, and a host for each node.
 *
 * The managers stand apart from the scenario's nodes, and run the version under test. */
#pragma once

#include "swarm/store.h"
#include "swarm/switches.h"
#include "system/engine.h"

typedef struct SwarmScheduler SwarmScheduler;   /* swarm/scheduler.h */
typedef struct SwarmController SwarmController; /* swarm/controller.h */
typedef struct SwarmDispatcher SwarmDispatcher; /* swarm/dispatcher.h */
typedef struct SwarmAgent SwarmAgent;           /* swarm/agent.h */
typedef struct SwarmCluster SwarmCluster;

/* The machine behind a node. */
typedef struct {
  SwarmCluster *cluster;
  SwarmNode *node;
  SimSwitches switches; /* Of the release that is installed. */
  gboolean plugin_enabled;
  SwarmAgent *agent; /* NULL while it is not running. One that runs has a session. */
  SimScope *boot;    /* Holds the fiber that is about to start the agent. */
} SwarmHost;

struct SwarmCluster {
  const SimSetup *setup;
  SimWorld *world;
  SimSwitches switches;
  SimScope *scope; /* For what outlasts a leader. */
  SwarmStore store;
  SIM_LIST(SwarmHost) hosts; /* In the order of the store's nodes. */
  SimCond node_changed;

  /* A new leader makes these afresh. */
  SwarmScheduler *scheduler;
  SwarmController *controller;
  SwarmDispatcher *dispatcher;
};

static inline SwarmHost *swarm_cluster_host(const SwarmCluster *cluster, const SwarmNode *node) {
  return &cluster->hosts.items[node->index];
}
