/* The server's record of allocations. Each change reaches the world and the client. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* `previous` is the one that it replaces, or NULL. */
NomadAlloc *nomad_alloc_new(NomadJob *job, guint index, NomadNode *node, NomadAlloc *previous);

void nomad_alloc_stop(NomadAlloc *alloc);

/* Its node is down. */
void nomad_alloc_lose(NomadAlloc *alloc);

/* Its node is silent, but its job says to wait for it. */
void nomad_alloc_disconnect(NomadAlloc *alloc);

/* Whether that wait is over. */
gboolean nomad_alloc_has_expired(const NomadAlloc *alloc);

/* The server forgets it, though claims may still name it. */
void nomad_alloc_collect(NomadAlloc *alloc);

/* Sets what is known of it, as of old: nothing follows from the change. */
void nomad_alloc_load(NomadAlloc *alloc, gboolean stop, NomadStatus status);

NomadOrder nomad_alloc_order(NomadAlloc *alloc);
