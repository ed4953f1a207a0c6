/* Reads a volume over the server's msgpack RPC, because its HTTP API leaves claims out. */
#pragma once

#include "fiber/sched.h"
#include "scenario/cluster.h"

typedef struct {
  guint64 capacity;
  GHashTable *claims; /* Allocation ID to SimClaimState. */
} NomadRealVolumeState;

void nomad_real_volume_state_free(NomadRealVolumeState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NomadRealVolumeState, nomad_real_volume_state_free)

/* Asks the server at `port` on loopback. A volume that it does not know has no claims. */
NomadRealVolumeState *nomad_real_rpc_get_volume(SimSched *sched, guint port,
                                                const SimVolumeSpec *volume, SimDuration timeout,
                                                GError **error);
