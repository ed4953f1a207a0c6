/* The usage tracker: which allocations use a staged volume, so that the last one unstages it.
 * It lives only in memory. */
#pragma once

#include "systems/nomad/model/protocol.h"

/* All zero is a valid, empty one. */
typedef struct {
  GHashTable *entries;
} NomadTracker;

/* Uses count together only if all of this is equal, down to the address of their mount options. */
typedef struct {
  const char *namespace; /* NULL where namespaces are not told apart. */
  const char *id;
  NomadUsage usage;
} NomadTrackerKey;

void nomad_tracker_clear(NomadTracker *tracker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NomadTracker, nomad_tracker_clear)

/* The key's strings must outlive the tracker. */
void nomad_tracker_add(NomadTracker *tracker, const NomadTrackerKey *key, const SimAlloc *alloc);

/* Forgets the allocation however often it was added, and returns how many uses remain. An unknown
 * key has none. */
guint nomad_tracker_remove(NomadTracker *tracker, const NomadTrackerKey *key,
                           const SimAlloc *alloc);
