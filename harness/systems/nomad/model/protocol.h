/* What clients and the server say to each other. Neither side includes anything of the other, and
 * each holds the other's records only as handles. */
#pragma once

#include "plugin/plugin.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/switches.h"
#include "world/job.h"
#include "world/node.h"
#include "world/volume.h"

typedef struct NomadServer NomadServer; /* server/state.h */
typedef struct NomadNode NomadNode;     /* server/state.h */
typedef struct NomadAlloc NomadAlloc;   /* server/state.h */
typedef struct NomadClient NomadClient; /* client/state.h */

/* Both zero where none are known. */
typedef struct {
  SimAccessMode access;
  SimAttachmentMode attachment;
} NomadModes;

/* How an allocation uses a volume. It decides the last part of both paths. */
typedef struct {
  NomadModes modes;
  gboolean read_only;
  SimStrings mount_flags;
  /* Stands for the address of the job's mount options, which each allocation has its own copy of.
   * NULL without any. */
  gconstpointer options;
} NomadUsage;

/* All that it takes to unmount a volume. */
typedef struct {
  SimVolume *volume;
  const char *namespace; /* NULL from a release that does not pass it on. */
  const char *external_id;
} NomadVolumeRef;

/* A volume's own. A job's mount flags take the place of these. */
typedef struct {
  const char *fs_type;
  SimStrings flags;
} NomadMountOptions;

/* The answer to a claim: all that it takes to mount the volume. */
typedef struct {
  NomadVolumeRef ref;
  NomadModes modes;
  SimMap context;
  SimMap secrets;
  SimMap publish_context;
  NomadMountOptions mount_options;
} NomadGrant;

typedef struct {
  NomadAlloc *alloc; /* NULL in an operator's detach. */
  NomadNode *node;
  gboolean read_only;
  NomadModes modes;
  SimClaimState state;
} NomadClaim;

/* A client's word on an allocation. */
typedef enum {
  NOMAD_PENDING,
  NOMAD_RUNNING,
  NOMAD_UNKNOWN, /* Not the client's: the server says so while the node is disconnected. */
  NOMAD_COMPLETE,
  NOMAD_FAILED,
  NOMAD_LOST,
} NomadStatus;

static inline gboolean nomad_status_is_final(NomadStatus status) {
  return status >= NOMAD_COMPLETE;
}

/* The server's word on an allocation. */
typedef struct {
  NomadAlloc *alloc;
  SimAlloc *sim;
  NomadAlloc *previous; /* It must end before this one starts. Or NULL. */
  SimAlloc *previous_sim;
  gboolean stop;
  gboolean collected; /* The server no longer lists it, and so says nothing else. */
  gboolean ended;     /* Its client has said so. */
  gboolean unknown;   /* The server waits to hear how it is. */
} NomadOrder;

/* What a client's fingerprint says of a plugin. Each says more than the one before. */
typedef enum {
  NOMAD_PLUGIN_ABSENT,
  NOMAD_PLUGIN_BLANK,     /* It was stopped before it had said what services it has. */
  NOMAD_PLUGIN_UNHEALTHY, /* Its probe failed, so it was not asked for its capabilities. */
  NOMAD_PLUGIN_NOT_READY, /* That was its answer to the probe. */
  NOMAD_PLUGIN_HEALTHY,
} NomadHealth;

/* What the server asks of a client. All but the first three are RPCs, which fail if the agent is
 * not running. */
typedef struct {
  /* The server has news for it. A stopped agent fetches that when it starts. */
  void (*notify)(NomadClient *client);

  /* Its heartbeats have begun to fail, or may succeed again. */
  void (*lose_server)(NomadClient *client);
  void (*find_server)(NomadClient *client);

  /* Passes `request`, whose strings must live as long as the world, to the client's controller.
   * Fails with NOMAD_ERROR_RETRY if it has none. Whatever the plugin answers is a success. */
  gboolean (*call_controller)(NomadClient *client, const SimRequest *request,
                              SimResponse *out_response, GError **error);

  /* Neither knows the job's mount options. */
  gboolean (*unmount)(NomadClient *client, const NomadVolumeRef *ref, const SimAlloc *alloc,
                      const NomadUsage *usage, GError **error);
  gboolean (*expand)(NomadClient *client, const NomadVolumeRef *ref, const SimAlloc *alloc,
                     const NomadUsage *usage, guint64 capacity, GError **error);
} NomadClientCalls;

/* The rest is what a client asks of the server. */

/* Adds the client on `node`, whose plugin is healthy already. Borrows `calls`. */
void nomad_server_join(NomadServer *server, const SimNode *node, NomadClient *client,
                       const NomadClientCalls *calls);
NomadLink *nomad_server_link(const NomadServer *server, const SimNode *node);

/* Returns FALSE if the fiber is cancelled first. The second also waits out a partition, and takes
 * the time of a request. */
gboolean nomad_server_wait_for_leader(NomadServer *server);
gboolean nomad_server_reach(NomadServer *server, const SimNode *caller);

/* Whether it leads, or is about to. */
gboolean nomad_server_has_quorum(const NomadServer *server);

/* Each is an RPC to the leader from the allocation's node. It waits out an election, but fails
 * while the server is restarting or out of reach, or if no leader comes. */
gboolean nomad_server_claim(NomadServer *server, NomadAlloc *alloc, const SimUse *use,
                            NomadGrant *out_grant, GError **error);
gboolean nomad_server_release(NomadServer *server, NomadAlloc *alloc, SimVolume *volume,
                              gboolean read_only, GError **error);

/* FALSE while the server's process starts. */
gboolean nomad_server_listens(const NomadServer *server);

/* The leader can call a client only over a connection that the client has made. */
gboolean nomad_server_is_connected(const NomadServer *server, const SimNode *node);

/* The node's heartbeats stop, until it next reports. */
void nomad_server_lose_contact(NomadServer *server, const SimNode *node);

/* What a client says and asks once it has reached the server. None of these waits. */
void nomad_server_report_node(NomadServer *server, const SimNode *node, NomadHealth plugin,
                              NomadHealth controller);
/* A heartbeat after a silence. Returns FALSE if the node has been collected, and must register. */
gboolean nomad_server_report_alive(NomadServer *server, const SimNode *node);
void nomad_server_report_plugin_end(NomadServer *server, const SimNode *node, SimPluginPart part);
void nomad_server_report_status(NomadServer *server, NomadAlloc *alloc, NomadStatus status);
gboolean nomad_server_next_order(NomadServer *server, const SimNode *node, NomadOrder *out_order);
guint nomad_server_plugin_alloc(const NomadServer *server, const SimNode *node, SimPluginPart part);

/* Waits until the server knows that the allocation has ended. Returns FALSE if cancelled. */
gboolean nomad_server_wait_for_end(NomadServer *server, NomadAlloc *alloc);
