/* Private to this folder: one server, and a client for each node. */
#pragma once

#include "fiber/mutex.h"
#include "net/http.h"
#include "process/idle_time.h"
#include "systems/engine.h"
#include "systems/nomad/conditions.h"
#include "systems/nomad/real/agent.h"
#include "systems/nomad/real/task_driver.h"
#include "world/node.h"

typedef struct NomadRealCluster NomadRealCluster;
typedef struct NomadRealStatusDelay NomadRealStatusDelay; /* systems/nomad/real/status_delay.h */

/* One part of the plugin on one node. Each is a system job of its own. */
typedef struct {
  SimPluginPart part;
  gboolean wanted;
  guint variant;
  const char *outgoing; /* The allocation that is being replaced, or NULL. */
} NomadRealPluginJob;

typedef struct {
  NomadRealCluster *cluster;
  SimNode *node;
  const char *name; /* As Nomad knows it. */
  const char *id;
  const char *dir;
  guint port;
  const char *plugin_root; /* Where its agent finds the node's root. */

  const SimBinary *binary;
  NomadRealAgent *agent;
  NomadRealTasks *tasks;
  NomadRealTaskDriver *task_driver; /* Only while the agent runs. */
  guint boots;
  gint64 last_index;        /* Of the server's record of the node, when that was last read. */
  gint64 index_before_boot; /* A later one is this boot's. */
  SimMutex turn;            /* Held while the agent is stopped or started. */

  NomadRealPluginJob plugin;     /* The node plugin, or the monolith. */
  NomadRealPluginJob controller; /* Never wanted, unless the controller runs here on its own. */
  SimScope *connections;         /* The fibers that carry its connections to the server. */

  gboolean has_been_away; /* It has been without power, or cut off. */
  gboolean draining;
  guint64 failures_at_rest; /* How many its log had when the cluster last settled. */
} NomadRealClient;

typedef struct {
  SimJob *job;
  const char *id;
  const SimRunSpec *run; /* What its new allocations run: as last submitted. */
} NomadRealJob;

/* Strings and lists are in the world's arena. */
struct NomadRealCluster {
  const SimSetup *setup;
  SimWorld *world;
  SimSched *sched;
  const char *dir;
  SimHttp *http;
  NomadRealStatusDelay *status_delay;
  NomadConditions conditions; /* All zero during the set-up. */

  NomadRealAgent *server;
  const SimBinary *server_binary;
  gboolean has_no_quorum; /* The server is kept from leading, and cannot be asked anything. */
  SimCond has_quorum;
  SimMutex server_turn; /* Held while there is no leader. */
  SIM_LIST(NomadRealClient) clients;
  SIM_LIST(NomadRealJob) jobs;

  /* For systems/nomad/real/call_arrival.h. */
  SimTime measured_until;
  SimScope *timers;

  guint issued_in; /* The last step that asked something of Nomad. */
  SimMutex observing;
  GPtrArray *allocs;        /* Of SimAlloc: those that the server listed last time. */
  gboolean allocs_vanished; /* Since it last settled, one that was live has left that list. */
  gint64 *volume_indexes;   /* When each volume last changed; 0 while the server lacks it. */
};

static inline NomadRealClient *nomad_real_client(const NomadRealCluster *cluster,
                                                 const SimNodeSpec *node) {
  return &cluster->clients.items[node->index];
}

/* Returns NULL if no node has that Nomad ID. */
NomadRealClient *nomad_real_find_client(const NomadRealCluster *cluster, const char *id);

/* Returns NULL, with SIM_ERROR_UNSUPPORTED, if that release was not given. A version that is not
 * set means the one under test. */
const SimBinary *nomad_real_find_binary(const NomadRealCluster *cluster, const SimVersion *version,
                                        GError **error);

NomadRealCluster *nomad_real_cluster_new(const SimSetup *setup);

/* Writes the agents' folders, and bin/nomad for a shell. Starts nothing. */
gboolean nomad_real_cluster_prepare(NomadRealCluster *cluster, GError **error);

void nomad_real_cluster_free(NomadRealCluster *cluster);

/* Accounts for the `interval` since the last sample of how long the agents have been idle. */
void nomad_real_sample_idle_time(const NomadRealCluster *cluster, SimIdleTime *idle_time,
                                 SimDuration interval);

/* For a function that finds its fiber cancelled: sets `error` and returns FALSE. */
gboolean nomad_real_cancelled(GError **error);
