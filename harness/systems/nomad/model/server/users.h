/* Which allocations use a volume on a node.
 *
 * A release decides on detaching late, but from the claims as they were when it began. A moment in
 * a volume's history stands for that copy, so a release costs the same however many claims it has.
 */
#pragma once

#include "systems/nomad/model/server/state.h"

/* The holder's live claim has come, or is about to go. */
void nomad_users_add(NomadHolder *holder);
void nomad_users_remove(NomadHolder *holder);

static inline guint nomad_users_moment(const NomadVolume *volume) {
  return volume->user_changes;
}

/* Of the allocations with a live claim on `node` at `moment`, the newest holder that is not
 * terminal now; or NULL. `ignored` does not count, and may be NULL. */
const NomadAlloc *nomad_users_find(const NomadVolume *volume, const NomadNode *node, guint moment,
                                   const NomadAlloc *ignored);

void nomad_users_clear(NomadNode *node);
