/* What the proxy remembers, and its parts. For this folder alone. */
#pragma once

#include "disk/syscall.h"
#include "net/grpc/client.h"
#include "plugin/created_names.h"
#include "plugin/proxy/proxy.h"
#include "plugin/services/adapter.h"
#include "process/program.h"
#include "world/node.h"
#include "world/volume.h"

/* Where each process of the driver finds its node's things. */
#define PROXY_DIR "/stagesim"
#define PROXY_ROOT PROXY_DIR "/root"
#define PROXY_STATE PROXY_DIR "/state"
#define PROXY_FILES PROXY_DIR "/files"
#define PROXY_SOCKET_DIR PROXY_DIR "/socket"
#define PROXY_SOCKET_NAME "csi.sock"

typedef struct Proxy Proxy;
typedef struct ProxyNode ProxyNode;

/* One process of the driver, through all its restarts. */
typedef struct {
  ProxyNode *host;
  const char *socket_dir; /* As the harness sees it. */
  SimOutput *output;      /* These two are NULL until it first starts. */
  SimProgram *program;
  pid_t pid;          /* 0 while it does not run. */
  GrpcClient *client; /* NULL until it is ready. */
} ProxyProcess;

struct ProxyNode {
  Proxy *proxy;
  SimNode *node;
  const char *root_dir; /* As the harness sees it. */
  ProxyProcess plugin;
  ProxyProcess controller; /* Used only with a separate controller command. */
  gboolean stopped;
  gboolean runs_old_build;

  const char *id; /* These two are from NodeGetInfo. */
  SimMap topology;
  GHashTable *paths; /* Each path that a stage or publish has named, to the latest SimCallInfo. */
};

/* A volume as the driver created it. */
typedef struct {
  const char *id;
  SimMap context;            /* Empty if the system has heard it, and so has to hand it on. */
  SIM_LIST(SimMap) topology; /* A node must match one of these, if there are any. */
} ProxyVolume;

struct Proxy {
  const SimDriverSpec *spec;
  SimWorld *world;
  const char *log_dir;
  SIM_LIST(ProxyNode) nodes;
  guint n_working; /* Calls that the driver is at work on. */

  gboolean lacks[SIM_N_CALLS]; /* The calls that the simulated driver always has, and it lacks. */

  GHashTable *volumes;  /* SimBacking to ProxyVolume. */
  GHashTable *backings; /* The driver's ID to SimBacking. */
  SimCreatedNames names;
  GHashTable *filled; /* The backings whose declared files have been written. */

  SimFd mount_table;  /* To poll for changes. */
  GHashTable *mounts; /* SimMount to what the kernel says of it; see mounts.c. */
};

static inline ProxyNode *proxy_node(const Proxy *proxy, const SimNode *node) {
  return &proxy->nodes.items[node->spec->index];
}

/* Those that take a GError fail with SIM_ERROR_UNSUPPORTED where the scenario needs what the driver
 * lacks, and with SIM_ERROR_CANCELLED if their fiber is cancelled or their process is stopped. */

/* proxy.c: syncs what the node has written in the driver's state. */
void proxy_flush_state(const ProxyNode *host);

/* forward.c: the SimDriver's `serve`, and the SimRealDriver's `relay`. */
void proxy_serve(gpointer self, SimDriverCall *call);
GBytes *proxy_relay(gpointer self, const SimNode *node, const char *method, GBytes *request,
                    SimResponse *out);

/* container.c: starts the process, which must not be running. */
gboolean proxy_process_start(ProxyProcess *process, GError **error);
/* Kills it and all that it has started, and waits until they are gone. */
void proxy_process_kill(ProxyProcess *process);

/* exchange.c */
/* The process that answers the controller's calls that come to `server`. */
ProxyProcess *proxy_controller(Proxy *proxy, const SimNode *server);
/* Starts the process if need be, makes the call and waits for its end, whatever its code. */
GrpcExchange *proxy_exchange(ProxyProcess *process, const char *method, GBytes *request,
                             GError **error);
/* For a question of the proxy's own: any code but OK is an error. The answer lives in `arena`. */
gpointer proxy_ask(ProxyProcess *process, const char *method, GBytes *request,
                   const ProtobufCMessageDescriptor *type, SimArena *arena, GError **error);

/* message.c */
/* Returns a new string, such as "/csi.v1.Node/NodeStageVolume". */
char *proxy_method(SimCall call);
/* The call's request in the driver's terms, from `encoded` if that is not NULL. */
GBytes *proxy_encode(const Proxy *proxy, const SimCallInfo *call, GBytes *encoded);
/* Returns NULL if the bytes are no such message. The result lives in `arena`. */
gpointer proxy_unpack(const ProtobufCMessageDescriptor *type, GBytes *bytes, SimArena *arena);
GBytes *proxy_pack(const ProtobufCMessage *message);

/* capabilities.c: asks the driver about itself, and sets `world->plugin`. */
gboolean proxy_learn_capabilities(Proxy *proxy, GError **error);
gboolean proxy_learn_access_modes(Proxy *proxy, GError **error);
/* Fails unless the driver, and this sandbox, can do what the call asks. */
gboolean proxy_check_supported(const Proxy *proxy, const SimCallInfo *call, GError **error);

/* volumes.c */
/* Has the driver create storage that the scenario takes for granted, unless it has done so. */
gboolean proxy_provision(Proxy *proxy, SimBacking *backing, GError **error);
/* Takes in the driver's OK: fills in the call's response, and updates volumes and attachments. */
gboolean proxy_take_answer(Proxy *proxy, SimDriverCall *call, GBytes *answer, GError **error);

/* mounts.c */
/* From now on, mounts on the path of this stage or publish count. */
void proxy_watch_path(Proxy *proxy, const SimCallInfo *call);
/* Brings the ledger of every node up to date with the kernel. */
gboolean proxy_follow_mounts(Proxy *proxy, GError **error);
/* Gives the topmost mount on `path` the flags that the driver sees on it. */
void proxy_follow_flags(const ProxyNode *host, const char *path);
/* After an OK to a stage or unstage, which need not mount anything. */
void proxy_follow_staging(SimDriverCall *call);

/* marker.c: which volume does a mount show? `top` is its root. */
SimBacking *proxy_read_marker(const Proxy *proxy, int top);
/* Makes it known as `backing` from now on, and puts that volume's declared files in it. */
gboolean proxy_write_marker(Proxy *proxy, int top, SimBacking *backing, GError **error);
