/* The release of a claim: unmount, detach and free, with a checkpoint after each. */
#pragma once

#include "systems/nomad/model/server/state.h"

typedef gboolean (*NomadCheckpointFunc)(NomadVolume *volume, const NomadClaim *claim,
                                        GError **error);

/* Goes on from the state in the caller's `claim`, whatever is stored, so two callers may both do
 * the work. An error ends it at its last checkpoint. A claim with no allocation stands for every
 * past claim on its node, and frees none. */
gboolean nomad_unpublish(NomadVolume *volume, NomadClaim claim, NomadCheckpointFunc checkpoint,
                         GError **error);

/* Unpublishes each past claim in turn, going on after errors. */
void nomad_unpublish_past_claims(NomadVolume *volume, NomadCheckpointFunc checkpoint);
