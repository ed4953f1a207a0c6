/* A volume's claims: who is admitted, and how far each release has come. Nothing here waits. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* Whether a job could ever claim it that way: there is a healthy node plugin and controller, and a
 * mode that allows it.
 */
gboolean nomad_volume_is_schedulable(const NomadVolume *volume, gboolean read_only);

/* Whether the volume's current mode has room for one more writer. */
gboolean nomad_volume_has_write_slot(const NomadVolume *volume);

static inline gboolean nomad_volume_is_claimed(const NomadVolume *volume) {
  return volume->n_readers + volume->n_writers > 0;
}

/* What a client needs to find the volume's mounts. */
NomadVolumeRef nomad_volume_ref(const NomadVolume *volume);

/* Stores a claim in the state SIM_CLAIM_TAKEN if it is admitted, and otherwise changes nothing.
 * An occupied slot gives NOMAD_ERROR_RETRY. */
gboolean nomad_claims_take(NomadVolume *volume, const NomadClaim *claim, GError **error);

/* Stores `claim`, less its modes, as its allocation's past claim. SIM_CLAIM_READY_TO_FREE frees the
 * allocation's claims instead. Without an allocation this is just a write to the volume. */
void nomad_claims_checkpoint(NomadVolume *volume, const NomadClaim *claim);

/* Returns a new array of NomadClaim: the stored past claims, and one with the live claim's modes
 * for each allocation that is over but has none. Any write to the volume stores those too. */
GArray *nomad_claims_list_past(const NomadVolume *volume);
gboolean nomad_claims_have_past(const NomadVolume *volume);

/* Must follow each change to an allocation, which may make it over or no longer so. */
void nomad_claims_alloc_changed(const NomadAlloc *alloc);

/* Call it when the server's release has changed: releases differ on which claims are past. */
void nomad_claims_server_changed(const NomadVolume *volume);

/* Stores a claim in any state, with no questions asked. */
void nomad_claims_load(NomadVolume *volume, const NomadClaim *claim);

/* Drops every claim. Only the first tells the world. */
void nomad_claims_free_all(NomadVolume *volume);
void nomad_claims_clear(NomadVolume *volume);
