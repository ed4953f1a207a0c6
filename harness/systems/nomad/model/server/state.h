/* What the server knows. Unless a comment says otherwise it is in the replicated log, and so
 * outlasts a leader. Records live in the world's arena. */
#pragma once

#include "fiber/mutex.h"
#include "systems/nomad/keys.h"
#include "systems/nomad/model/protocol.h"

typedef struct NomadJob NomadJob;
typedef struct NomadVolume NomadVolume;
typedef struct NomadUser NomadUser; /* server/users.h */

typedef enum {
  NOMAD_NODE_READY,
  NOMAD_NODE_DISCONNECTED, /* Silent, with an allocation that is not to be given up yet. */
  NOMAD_NODE_DOWN,
  NOMAD_NODE_COLLECTED,
} NomadNodeStatus;

/* One part of the plugin on one node. Each is a system job of its own. */
typedef struct {
  gboolean wanted;
  gboolean outdated;    /* It is to be replaced once the node takes work. */
  guint alloc;          /* The allocation that should run, from 1; 0 for none. */
  guint n_allocs;       /* How many there have been. */
  SimTime ends_at;      /* When the last one that was stopped is reported to have ended. */
  NomadHealth reported; /* In the node's record, as its client last said. */
  NomadHealth serving;  /* In the plugin's record, which drops a stopped allocation at once. */
} NomadPluginJob;

/* The rest of the plugin's record; see server/plugin_record.h. */
typedef struct {
  /* Without it no volume is attached or detached. The last controller to be reported decides it,
   * even one that is not taken into the record. */
  gboolean requires_controller;
  gboolean has_provider;  /* Any report gives that name. */
  gboolean has_only_jobs; /* A job has made the record, and no allocation has joined it. */
} NomadPluginRecord;

struct NomadNode {
  NomadServer *server;
  SimNode *sim;
  NomadClient *client;
  const NomadClientCalls *calls;
  NomadLink link;
  NomadNodeStatus status;
  SimTime down_at;     /* When its heartbeat will be missed, or SIM_FOREVER. */
  SimTime connects_at; /* Until then a new leader has no path to it. */

  gboolean ineligible;
  gboolean draining;
  gboolean drain_spares_plugin;
  SimTime drain_deadline;

  NomadPluginJob plugin;     /* The node plugin, or the monolith. */
  NomadPluginJob controller; /* Never wanted, unless the controller runs here on its own. */

  GQueue allocs;
  guint n_unfinished; /* Those whose status is not final, but for system jobs. */
  GQueue news;        /* Those that changed since the client last looked. */
  GHashTable *users;  /* NomadVolume to a GQueue of NomadUser; NULL until there is one. */
};

struct NomadAlloc {
  SimAlloc *sim;
  NomadJob *job;
  NomadNode *node;
  guint job_version;
  NomadAlloc *previous; /* The one that it replaces and waits for, or NULL. */
  gboolean rescheduled; /* It replaces that one because it failed. */
  gboolean stop;        /* The server wants it stopped. */
  NomadStatus status;
  gboolean migrate;
  SimTime failed_at;
  SimTime missed_at;    /* When the server last missed its node. */
  NomadAlloc *stand_in; /* What took its place while it was unknown, or NULL. */
  gboolean collected;
  gboolean is_news;
  GQueue holders; /* Of NomadHolder: one for each volume that it has a claim on. */
  GList link, job_link, news_link;
  SimCond ended;
};

/* One of the `count` allocations that a job asks for. */
typedef struct {
  NomadAlloc *current; /* Or NULL. */
  NomadAlloc *canary;  /* Its successor, while that waits to be promoted. */
} NomadPlace;

struct NomadJob {
  NomadServer *server;
  const SimRunSpec *run; /* NULL until it is submitted. */
  guint version;
  gboolean stopped;
  gboolean purged;
  gboolean awaits_promotion; /* This version has called for canaries, placed or not. */
  SIM_LIST(NomadPlace) places;
  GQueue allocs; /* All that have not been collected. */
  gboolean evaluation_due;
  gboolean blocked; /* It has an allocation that no node could take. */
  GList blocked_link, system_link;
};

/* One allocation's claims on a volume. A claim that is absent has the state SIM_CLAIM_NONE. */
typedef struct {
  NomadVolume *volume;
  NomadAlloc *alloc;
  guint serial;    /* Older holders have lower ones. */
  NomadUser *user; /* For the live claim, or NULL. */
  NomadClaim live; /* Holds its slot until it is freed. */
  NomadClaim past; /* How far its release has come. */
  GList link, alloc_link;
} NomadHolder;

/* The leader's worker for one volume. */
typedef struct {
  gboolean at_work;
  gboolean woken;   /* It has another pass to make. */
  gboolean dormant; /* The next write to any volume wakes it. */
  guint64 writes_seen;
  SimTime rested_at; /* When its rate limit allows a full burst again. */
  GList link;
} NomadWatch;

/* What an operator has said of a volume, and the plugin has answered. */
typedef struct {
  const char *name;
  const char *external_id;
  guint access_modes; /* The registered capabilities, as in SimVolumeSpec. */
  guint64 requested_capacity;
  guint64 capacity;
  SimMap context;
  SimMap secrets;
  NomadMountOptions mount_options;
  SimMap parameters;
  NomadTopology topology;
} NomadRegistration;

struct NomadVolume {
  NomadServer *server;
  SimVolume *sim;
  gboolean registered;
  SimTime created_at;
  NomadRegistration info;
  gboolean lacks_provider; /* Each write of a claim copies that from the plugin's record. */

  NomadModes modes; /* Those of the first claim, for as long as there is any. */
  GQueue holders;   /* Oldest first. */
  guint n_holders_made;
  /* By serial, the holders that have a past claim, and those of them whose past claim is not stored
   * yet. NULL until there is a holder. */
  GTree *past, *unstored;
  guint user_changes; /* How often a live claim has come or gone. */
  guint n_readers, n_writers;

  NomadWatch watch;
};

typedef struct NomadBatcher NomadBatcher; /* server/batcher.h */

struct NomadServer {
  SimWorld *world;
  SimSched *sched;
  SimSwitches switches;

  /* As in the world, so a spec's `index` leads here. */
  SIM_LIST(NomadNode) nodes;
  SIM_LIST(NomadVolume) volumes;
  SIM_LIST(NomadJob) jobs;
  GQueue blocked; /* Of NomadJob. */
  GQueue system_jobs;
  guint n_pending; /* Allocations with that status, unless they have been collected. */
  NomadPluginRecord plugin;

  SimScope *durable; /* Evaluations and deadlines, which any leader would take up. */
  SimCond changed;   /* A node's record changed, or a leader stepped up. */

  /* The leader's own. */
  gboolean leading;
  SimTime listens_from;
  gboolean has_no_quorum; /* No leader is about to step up. */
  SimCond restarted;
  SimTime all_connect_by;
  SimScope *leader;
  SimMutex controller_turn;
  GQueue dormant;     /* Of NomadVolume. */
  guint n_backed_up;  /* Workers that are at work with another pass to make. */
  gboolean held_back; /* A write has yet to wake the dormant ones. */
  guint64 n_writes;   /* To any volume. */
  NomadWatch idle_watch;
  NomadBatcher *batcher;
};

static inline NomadNode *nomad_server_node(const NomadServer *server, const SimNodeSpec *spec) {
  return &server->nodes.items[spec->index];
}

/* The job that serves that part on the node. A monolith serves both. */
static inline NomadPluginJob *nomad_node_plugin(NomadNode *node, SimPluginPart part) {
  gboolean apart = node->server->world->plugin.controllers.len > 0;
  return part == SIM_PART_CONTROLLER && apart ? &node->controller : &node->plugin;
}

static inline NomadJob *nomad_server_job(const NomadServer *server, const SimJobSpec *spec) {
  return &server->jobs.items[spec->index];
}

/* Returns NULL unless `volume` is registered. It may be NULL. */
static inline NomadVolume *nomad_server_volume(const NomadServer *server, const SimVolume *volume) {
  NomadVolume *found = volume != NULL ? &server->volumes.items[volume->spec->index] : NULL;
  return found != NULL && found->registered ? found : NULL;
}

/* Whether it should not run, or does not. Its task may still be running. */
static inline gboolean nomad_alloc_is_terminal(const NomadAlloc *alloc) {
  return alloc->stop || alloc->collected || nomad_status_is_final(alloc->status);
}
