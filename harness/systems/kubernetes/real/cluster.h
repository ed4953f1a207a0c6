/* Private to this folder: the control plane, and a kubelet for each node. */
#pragma once

#include "fiber/mutex.h"
#include "net/grpc/server.h"
#include "net/http.h"
#include "net/tcp_relay.h"
#include "plugin/services/server.h"
#include "systems/engine.h"
#include "systems/kubernetes/real/agent.h"
#include "systems/kubernetes/real/cache.h"
#include "systems/kubernetes/runtime/runtime.h"
#include "world/node.h"

/* The sandbox's own /tmp, which goes with it. The path is short because sockets lie beneath. */
#define KUBE_DIR "/tmp/kubernetes"

/* Every sandbox has a loopback of its own, so these never clash. */
enum {
  KUBE_ETCD_PORT = 2379,
  KUBE_API_PORT = 6443,
  KUBE_FIRST_RELAY_PORT = 6500,
};

typedef struct KubeAttacher KubeAttacher;

typedef struct {
  KubeCluster *cluster;
  SimNode *node;
  const char *dir;  /* Its configuration and sockets. */
  const char *root; /* Kubelet's root directory, on the disk. */

  const SimBinary *binary;
  KubeAgent *kubelet;
  guint n_starts;          /* Of kubelet. */
  guint64 listings_before; /* The runtime's count at the latest. */
  SimTcpRelay *network;    /* Kubelet's way to the API server. */
  SimScope *timers;        /* Cancelled when the node is heard from again. */

  KubeRuntime *runtime;
  GrpcServer *runtime_server;
  gboolean has_sub_paths;

  gboolean plugin_wanted;
  CsiServer *plugin;     /* Only while it runs, */
  GrpcServer *registrar; /* and likewise. */
  gboolean registered;   /* This kubelet has accepted this plugin. */
} KubeNode;

typedef struct {
  SimAlloc *alloc; /* Its ID is the pod's UID. */
  const char *path;
  gboolean listed;      /* The cache has had it. */
  gboolean terminating; /* It has been deleted, */
  gboolean gone;        /* and has left the API. */
  guint published_in;   /* The start of its kubelet that last published for it. */
} KubePod;

/* Strings and lists are in the world's arena. */
struct KubeCluster {
  const SimSetup *setup;
  SimWorld *world;
  SimSched *sched;
  SimHttp *http;
  SimScope *background; /* Watches and controllers. */

  KubeAgent *etcd, *api_server, *controller_manager;
  SimMutex controller_turn; /* Held while there is no controller manager. */
  SIM_LIST(KubeNode) nodes;

  KubeCache *pod_objects;  /* By UID. */
  KubeCache *attachments;  /* By UID. */
  KubeCache *node_objects; /* By name. */
  KubeCache *csi_nodes;    /* By name. */
  KubeAttacher *attacher;

  const SimRunSpec **runs; /* What each job should run, or NULL. */
  GPtrArray *pods;         /* Of KubePod, oldest first. */
  SimMutex changing_pods;
  gboolean pods_need_care;
  SimCond pods_changed;

  /* For settling: how long it has been quiet, since what news. */
  SimDuration quiet;
  SimTime quiet_since;
  SimTime last_progress;  /* When an object last changed, other than by an error. */
  gboolean is_recovering; /* Since it last settled, a program has had to catch up. */
};

static inline KubeNode *kube_node(const KubeCluster *cluster, const SimNodeSpec *node) {
  return &cluster->nodes.items[node->index];
}

/* Whether the node has power and can reach the API server. */
static inline gboolean kube_node_is_reachable(const KubeNode *node) {
  return node->node->up && !node->node->partitioned;
}

KubeCluster *kube_cluster_new(const SimSetup *setup);
void kube_cluster_free(KubeCluster *cluster);

/* Returns NULL, with SIM_ERROR_UNSUPPORTED, if that release was not given. A version that is not
 * set means the one under test. */
const SimBinary *kube_find_binary(const KubeCluster *cluster, const SimVersion *version,
                                  GError **error);

/* For a function that finds its fiber cancelled: sets `error` and returns FALSE. */
gboolean kube_cancelled(GError **error);

/* Ends the run with the error of a fiber in the background, unless that was cancelled. Takes it. */
void kube_abort(const KubeCluster *cluster, GError *error);

/* Something to wait for. */
typedef struct {
  gboolean (*is_reached)(gpointer data); /* May wait. */
  gpointer data;
  SimDuration patience; /* Time that is lost to load does not count. */

  /* When patience runs out: whose log to show, after what words. */
  const KubeAgent *agent;
  const char *problem;
} KubeGoal;

gboolean kube_await(const KubeCluster *cluster, const KubeGoal *goal, GError **error);
