/* What an orchestrator says of its allocations, volumes and nodes. Each document that a user gives
 * adds to it. Whatever none has said is zero. */
#pragma once

#include "base/arena.h"

typedef enum {
  SIM_RECORDED_UNKNOWN,
  SIM_RECORDED_STARTING,
  SIM_RECORDED_RUNNING,
  SIM_RECORDED_ENDED,
  SIM_RECORDED_LOST, /* The servers have given it up, but its task may still run. */
} SimRecordedState;

typedef struct {
  const char *id;
  const char *namespace;
  const char *job;
  const char *node; /* Its ID. */
  SimRecordedState state;
} SimRecordedAlloc;

typedef struct {
  const char *id;
  const char *namespace;
  const char *external_id;
  gboolean claims_known;
  GQueue claims; /* Of SimRecordedAlloc. */
} SimRecordedVolume;

typedef struct {
  SimArena *arena;
  GHashTable *allocs;    /* ID to SimRecordedAlloc. */
  GQueue volumes;        /* Of SimRecordedVolume, in the order that they were first named. */
  GHashTable *by_ref;    /* "NAMESPACE/ID" to SimRecordedVolume. */
  GHashTable *namesakes; /* ID to the GQueue of SimRecordedVolume that have it. */
  GHashTable *claims;    /* The set of "NAMESPACE/ID/ALLOCATION". */
  GHashTable *releases;  /* A node's ID to the release that it runs. */
} SimClusterRecords;

/* All strings are interned in `arena`. */
SimClusterRecords *sim_cluster_records_new(SimArena *arena);
void sim_cluster_records_free(SimClusterRecords *records);

/* Each returns the record, which it adds if need be. */
SimRecordedAlloc *sim_cluster_records_add_alloc(SimClusterRecords *records, const char *id);
SimRecordedVolume *sim_cluster_records_add_volume(SimClusterRecords *records, const char *namespace,
                                                  const char *id);

void sim_cluster_records_add_claim(SimClusterRecords *records, SimRecordedVolume *volume,
                                   const char *alloc_id);

/* NULL if there is no such record, or `namespace` is NULL. */
const SimRecordedVolume *sim_cluster_records_volume(const SimClusterRecords *records,
                                                    const char *namespace, const char *id);

gboolean sim_cluster_records_has_claim(const SimClusterRecords *records,
                                       const SimRecordedVolume *volume, const char *alloc_id);
