/* Reads a volume over the server's msgpack RPC, because its HTTP API leaves claims out. */
#pragma once

#include "fiber/sched.h"
#include "scenario/cluster.h"

typedef struct {
  guint64 capacity;
  GHashTable *claims; /* Allocation ID to SimClaimState. */
} RealVolumeState;

void real_volume_state_free(RealVolumeState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RealVolumeState, real_volume_state_free)

/* Asks the server at `port` on loopback. A volume that it does not know has no claims. */
RealVolumeState *real_rpc_get_volume(SimSched *sched, guint port, const SimVolumeSpec *volume,
                                     SimDuration timeout, GError **error);
