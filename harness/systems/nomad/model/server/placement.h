/* Which node gets an allocation. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* How a job's allocations lie over the nodes, during one evaluation. */
typedef struct {
  guint *load; /* For each node's index. */
  guint floor; /* No feasible node has less. */
  guint next;  /* Each feasible node before this one has more. */
} NomadSpread;

NomadSpread nomad_spread_new(const NomadJob *job);
void nomad_spread_clear(NomadSpread *spread);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NomadSpread, nomad_spread_clear)

void nomad_spread_add(NomadSpread *spread, const NomadNode *node);

/* Returns a node for place `index` of the job, or NULL with the reason in `out_why`.
 *
 * `spread` has the number of the job's allocations on each node. `old` is the one to be replaced,
 * or NULL; nodes on which it and its predecessors failed come last. */
NomadNode *nomad_placement_choose(const NomadJob *job, guint index, NomadSpread *spread,
                                  const NomadAlloc *old, const char **out_why);

/* Why a system job cannot be placed on the node, or NULL if it can. */
const char *nomad_placement_objection(const NomadJob *job, const NomadNode *node);

/* Whether its job has changed in a way that it cannot follow in place. A change of any kind has it
 * placed anew if it no longer fits, as while its node's plugin is unhealthy. */
gboolean nomad_placement_is_outdated(const NomadAlloc *alloc);
