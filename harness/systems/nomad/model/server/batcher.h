/* The watcher's batcher, which Nomad had from 0.11.2 to 0.12.1.
 *
 * Every 250 ms it commits one batch of at most 100 checkpoints, the latest for each volume. */
#pragma once

#include "systems/nomad/model/server/state.h"

NomadBatcher *nomad_batcher_new(NomadServer *server);

/* Discards what is queued. The leader's fibers must have unwound. */
void nomad_batcher_free(NomadBatcher *batcher);

/* Queues a checkpoint with the volume's server, and waits until its batch is written. */
gboolean nomad_batcher_checkpoint(NomadVolume *volume, const NomadClaim *claim, GError **error);
