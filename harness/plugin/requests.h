/* Keeps one lasting copy of each distinct request, so that a call can outlive its caller, "the same
 * call" is a comparison of pointers, and a retry storm costs no memory. */
#pragma once

#include "base/arena.h"
#include "csi/csi.h"

typedef struct {
  SimArena *arena;
  GHashTable *requests;
  GHashTable *lists; /* The arrays behind lists and maps. */
} SimRequests;

void sim_requests_init(SimRequests *requests, SimArena *arena);
void sim_requests_clear(SimRequests *requests);

/* In the copy, empty strings are NULL and maps are sorted. */
const SimRequest *sim_requests_intern(SimRequests *requests, const SimRequest *request);
