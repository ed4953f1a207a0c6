/* The scheduler's own picture of the volumes, and of which tasks have reserved them.
 *
 * It decides which volume a mount gets on a node. It holds a copy of each volume's availability,
 * and otherwise touches neither the store nor the world. */
#pragma once

#include "systems/swarm/model/records.h"

typedef struct SwarmVolumeSet SwarmVolumeSet;

/* `sched` supplies the order in which the members of a group are tried. */
SwarmVolumeSet *swarm_volume_set_new(SimSched *sched, SimSwitches switches);
void swarm_volume_set_free(SwarmVolumeSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SwarmVolumeSet, swarm_volume_set_free)

/* Adds a volume. For one that is known already, only `track_updates` makes a difference. */
void swarm_volume_set_add(SwarmVolumeSet *set, SwarmVolume *volume);

/* No mount is given the volume from now on. */
void swarm_volume_set_forget(SwarmVolumeSet *set, SwarmVolume *volume);

/* A volume that `mount` could have on `node`, or NULL. */
SwarmVolume *swarm_volume_set_find(SwarmVolumeSet *set, const SimMountSpec *mount,
                                   const SwarmNode *node);

/* The scheduler's quick test of a node. It does not promise that choosing will succeed. */
gboolean swarm_volume_set_admits(SwarmVolumeSet *set, const SimRunSpec *run, const SwarmNode *node);

/* Fills in the task's `volumes`, or leaves it empty and returns FALSE if a mount can have none. */
gboolean swarm_volume_set_choose(SwarmVolumeSet *set, SwarmTask *task, const SwarmNode *node);

/* Reserve and release each of the task's `volumes`. */
void swarm_volume_set_reserve(SwarmVolumeSet *set, const SwarmTask *task, const SwarmNode *node);
void swarm_volume_set_release(SwarmVolumeSet *set, const SwarmTask *task);

/* The count that must be 0 before the volume is unpublished from `node`. */
guint swarm_volume_set_count(const SwarmVolumeSet *set, const SwarmVolume *volume,
                             const SwarmNode *node);
