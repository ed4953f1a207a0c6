/* The volume watcher: the leader's workers, one for each volume, that release past claims.
 *
 * A write to any volume wakes all of them, and nothing else does: not an allocation that ends, nor
 * a node that goes down. As a worker with no past claim does nothing, only the others are kept
 * track of, and only those at work hold a fiber. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* The leader has stepped up; or has stepped down, and its fibers have unwound. */
void nomad_watcher_start(NomadServer *server);
void nomad_watcher_stop(NomadServer *server);

/* The volume may have come to have a past claim, without a write. */
void nomad_watcher_consider(NomadVolume *volume);

void nomad_watcher_written(NomadVolume *volume);
