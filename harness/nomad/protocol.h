/* What clients and the server say to each other. */
#pragma once

#include "nomad/switches.h"
#include "plugin/plugin.h"
#include "world/job.h"
#include "world/node.h"
#include "world/volume.h"

typedef struct NomadServer NomadServer; /* server/state.h */
typedef struct NomadNode NomadNode;     /* server/state.h */
typedef struct NomadAlloc NomadAlloc;   /* server/state.h */
typedef struct NomadClient NomadClient; /* client/client.h */
typedef struct NomadRunner NomadRunner; /* client/runner.h */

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

/* The answer to a claim: all that it takes to mount the volume. */
typedef struct {
  NomadVolumeRef ref;
  NomadModes modes;
  SimMap context;
  SimMap secrets;
  SimMap publish_context;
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
  gboolean collected;
} NomadOrder;

typedef enum {
  NOMAD_PLUGIN_ABSENT,
  NOMAD_PLUGIN_UNHEALTHY,
  NOMAD_PLUGIN_HEALTHY,
} NomadHealth;
