/* One Swarm: the store, the parts that run on the leading manager, and a host for each node.
 *
 * The managers stand apart from the scenario's nodes, and run the version under test. */
#pragma once

#include "systems/engine.h"
#include "systems/swarm/model/store.h"
#include "systems/swarm/switches.h"

typedef struct SwarmScheduler SwarmScheduler;   /* systems/swarm/model/scheduler.h */
typedef struct SwarmController SwarmController; /* systems/swarm/model/controller.h */
typedef struct SwarmDispatcher SwarmDispatcher; /* systems/swarm/model/dispatcher.h */
typedef struct SwarmAgent SwarmAgent;           /* systems/swarm/model/agent.h */
typedef struct SwarmCluster SwarmCluster;

/* The machine behind a node. */
typedef struct {
  SwarmCluster *cluster;
  SwarmNode *node;
  SimSwitches switches; /* Of the release that is installed. */
  gboolean plugin_enabled;
  SwarmAgent *agent;    /* NULL while it is not running. */
  gboolean has_session; /* The agent runs, and can reach the managers. */
  SimScope *boot;       /* Holds the fiber that is about to start the agent. */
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
