/* An operator's commands about volumes. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* Registers a volume with no call to the plugin, as if that had been done long ago. */
void nomad_volumes_load(NomadServer *server, const SimVolumeSpec *spec);

/* Has the leader carry out a register, create, update, expand, detach, deregister or delete. */
gboolean nomad_volumes_command(NomadServer *server, const SimStep *step, GError **error);

/* Fails if the plugin lists what it confirms. A volume is registered both as a filesystem and as a
 * block device, and Nomad never finds a block device in a list that has anything else. */
gboolean nomad_volumes_check_confirmation(const NomadServer *server, GError **error);
