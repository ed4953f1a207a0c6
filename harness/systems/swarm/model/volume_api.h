/* `docker volume create`, `update` and `rm`. Each only changes the store, or is refused; the CSI
 * calls follow in the background. */
#pragma once

#include "systems/swarm/model/store.h"

gboolean swarm_volume_create(SwarmStore *store, const SimVolumeSpec *spec, GError **error);

gboolean swarm_volume_update(SwarmStore *store, SimSwitches switches,
                             const SimVolumeSpec *submitted, GError **error);

gboolean swarm_volume_remove(SwarmStore *store, const SimVolumeSpec *spec, gboolean force,
                             GError **error);
