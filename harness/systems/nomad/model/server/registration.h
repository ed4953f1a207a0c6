/* What an operator's description of a volume comes to. */
#pragma once

#include "systems/nomad/model/server/state.h"

NomadRegistration nomad_registration_of(const SimVolumeSpec *spec);

/* The first modes that it is registered with. */
NomadModes nomad_registration_modes(const NomadRegistration *registration);

/* The capability for a call to the controller, which never hears of a job's mount flags. */
SimCapability nomad_registration_capability(const NomadServer *server,
                                            const NomadRegistration *registration,
                                            NomadModes modes);

/* Takes the mount options of `spec`, and fails where it changes what cannot change. */
gboolean nomad_registration_update_options(NomadRegistration *registration,
                                           const SimVolumeSpec *spec, gboolean in_use,
                                           GError **error);

/* Whether the scheduler takes it that the volume can be reached from the node. */
gboolean nomad_registration_reaches(const NomadRegistration *registration, const NomadNode *node);
