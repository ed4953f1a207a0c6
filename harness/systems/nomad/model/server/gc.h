/* Garbage collection: of claims every five minutes, and of everything on request. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* The leader has stepped up. */
void nomad_gc_start(NomadServer *server);

/* Starts to collect ended allocations, then past claims, then nodes that are down. */
void nomad_gc_force(NomadServer *server);

/* Starts to collect the claims on the allocation's volumes. */
void nomad_gc_claims_of(NomadAlloc *alloc);
