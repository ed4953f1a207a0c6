#include "evidence/cluster_records.h"

#include "base/queue.h"

static GHashTable *new_table(void) {
  return g_hash_table_new(g_str_hash, g_str_equal);
}

SimClusterRecords *sim_cluster_records_new(SimArena *arena) {
  SimClusterRecords *records = g_new(SimClusterRecords, 1);
  *records = (SimClusterRecords){.arena = arena,
                                 .allocs = new_table(),
                                 .by_ref = new_table(),
                                 .namesakes = new_table(),
                                 .claims = new_table(),
                                 .releases = new_table()};
  return records;
}

void sim_cluster_records_free(SimClusterRecords *records) {
  if (records == NULL)
    return;
  g_hash_table_unref(records->allocs);
  g_hash_table_unref(records->by_ref);
  g_hash_table_unref(records->namesakes);
  g_hash_table_unref(records->claims);
  g_hash_table_unref(records->releases);
  g_free(records);
}

SimRecordedAlloc *sim_cluster_records_add_alloc(SimClusterRecords *records, const char *id) {
  SimRecordedAlloc *alloc = g_hash_table_lookup(records->allocs, id);
  if (alloc == NULL) {
    alloc = sim_arena_array(records->arena, SimRecordedAlloc, 1);
    alloc->id = sim_arena_intern(records->arena, id);
    g_hash_table_insert(records->allocs, (gpointer)alloc->id, alloc);
  }
  return alloc;
}

SimRecordedVolume *sim_cluster_records_add_volume(SimClusterRecords *records, const char *namespace,
                                                  const char *id) {
  SimArena *arena = records->arena;
  const char *ref = sim_arena_printf(arena, "%s/%s", namespace, id);
  SimRecordedVolume *volume = g_hash_table_lookup(records->by_ref, ref);
  if (volume != NULL)
    return volume;
  volume = sim_arena_array(arena, SimRecordedVolume, 1);
  volume->id = sim_arena_intern(arena, id);
  volume->namespace = sim_arena_intern(arena, namespace);
  g_hash_table_insert(records->by_ref, (gpointer)ref, volume);
  sim_queue_append(arena, &records->volumes, volume);
  sim_queue_append(arena, sim_arena_queue_in(arena, records->namesakes, volume->id), volume);
  return volume;
}

static char *claim_key(const SimRecordedVolume *volume, const char *alloc_id) {
  return g_strjoin("/", volume->namespace, volume->id, alloc_id, NULL);
}

void sim_cluster_records_add_claim(SimClusterRecords *records, SimRecordedVolume *volume,
                                   const char *alloc_id) {
  g_autofree char *key = claim_key(volume, alloc_id);
  if (!g_hash_table_add(records->claims, (gpointer)sim_arena_intern(records->arena, key)))
    return;
  SimRecordedAlloc *alloc = sim_cluster_records_add_alloc(records, alloc_id);
  alloc->namespace = volume->namespace;
  sim_queue_append(records->arena, &volume->claims, alloc);
}

const SimRecordedVolume *sim_cluster_records_volume(const SimClusterRecords *records,
                                                    const char *namespace, const char *id) {
  if (namespace == NULL)
    return NULL;
  g_autofree char *ref = g_strjoin("/", namespace, id, NULL);
  return g_hash_table_lookup(records->by_ref, ref);
}

gboolean sim_cluster_records_has_claim(const SimClusterRecords *records,
                                       const SimRecordedVolume *volume, const char *alloc_id) {
  g_autofree char *key = claim_key(volume, alloc_id);
  return g_hash_table_contains(records->claims, key);
}
