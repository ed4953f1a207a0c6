/* Private to this folder: one server, and a client for each node. */
#pragma once

#include "fiber/mutex.h"
#include "real/agent.h"
#include "real/driver.h"
#include "real/http.h"
#include "system/engine.h"
#include "world/node.h"

typedef struct RealCluster RealCluster;
typedef struct RealRelay RealRelay; /* real/relay.h */

typedef struct {
  RealCluster *cluster;
  SimNode *node;
  const char *name; /* As Nomad knows it. */
  const char *id;
  const char *dir;
  guint port;

  const SimBinary *binary;
  RealAgent *agent;
  RealTasks *tasks;
  RealDriver *driver; /* Only while the agent runs. */
  guint boots;
  gint64 index_before_boot; /* Of the server's record of the node; a later one is this boot's. */
  SimMutex turn;            /* Held while the agent is stopped or started. */

  gboolean plugin_wanted;
  guint plugin_variant;
  const char *outgoing_plugin; /* The allocation that is being replaced, or NULL. */

  gboolean has_lost_power;
  gboolean draining;
  guint64 failures_at_rest; /* How many its log had when the cluster last settled. */
} RealClient;

typedef struct {
  SimJob *job;
  const char *id;
  const SimRunSpec *run; /* What its new allocations run: as last submitted. */
} RealJob;

/* Strings and lists are in the world's arena. */
struct RealCluster {
  const SimSetup *setup;
  SimWorld *world;
  SimSched *sched;
  const char *dir;
  RealHttp *http;
  RealRelay *relay;

  RealAgent *server;
  SimMutex server_turn; /* Held while there is no leader. */
  SIM_LIST(RealClient) clients;
  SIM_LIST(RealJob) jobs;

  /* For real/gate.h. */
  SimMutex gate;
  SimTime measured_until;
  SimScope *timers;

  guint issued_in; /* The last step that asked something of Nomad. */
  SimMutex observing;
  GPtrArray *allocs;        /* Of SimAlloc: those that the server listed last time. */
  gboolean allocs_vanished; /* Since it last settled, one that was live has left that list. */
  gint64 *volume_indexes;   /* When each volume last changed; 0 while the server lacks it. */
};

static inline RealClient *real_client(const RealCluster *cluster, const SimNodeSpec *node) {
  return &cluster->clients.items[node->index];
}

/* Returns NULL if no node has that Nomad ID. */
RealClient *real_find_client(const RealCluster *cluster, const char *id);

/* Returns NULL, with SIM_ERROR_UNSUPPORTED, if that release was not given. A version that is not
 * set means the one under test. */
const SimBinary *real_find_binary(const RealCluster *cluster, const SimVersion *version,
                                  GError **error);

RealCluster *real_cluster_new(const SimSetup *setup);

/* Writes the agents' folders, and bin/nomad for a shell. Starts nothing. */
gboolean real_cluster_prepare(RealCluster *cluster, GError **error);

void real_cluster_free(RealCluster *cluster);

/* For a function that finds its fiber cancelled: sets `error` and returns FALSE. */
gboolean real_cancelled(GError **error);
