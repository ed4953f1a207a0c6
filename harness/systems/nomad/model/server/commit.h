/* Writes of claims to the server's log. Each takes its time, and wakes the watcher if it succeeds.
 */
#pragma once

#include "systems/nomad/model/server/state.h"

/* As nomad_claims_take() and nomad_claims_checkpoint(). Both fail if the volume has gone. */
gboolean nomad_commit_claim(NomadVolume *volume, const NomadClaim *claim, GError **error);
gboolean nomad_commit_checkpoint(NomadVolume *volume, const NomadClaim *claim, GError **error);

/* Writes a claim with no allocation and no mode, which serves only to wake the watcher. */
gboolean nomad_commit_empty_claim(NomadVolume *volume, GError **error);

gboolean nomad_fail_no_volume(GError **error, const SimVolume *volume);
