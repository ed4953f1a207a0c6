#include "nomad/client/tracker.h"

typedef struct {
  NomadTrackerKey key;
  GQueue allocs;
} Entry;

static guint hash_key(gconstpointer data) {
  const NomadTrackerKey *key = data;
  guint namespace = key->namespace != NULL ? g_str_hash(key->namespace) : 0;
  return g_str_hash(key->id) + 31 * namespace + g_direct_hash(key->usage.options);
}

static gboolean keys_are_equal(gconstpointer first, gconstpointer second) {
  const NomadTrackerKey *a = first;
  const NomadTrackerKey *b = second;
  return g_str_equal(a->id, b->id) && g_strcmp0(a->namespace, b->namespace) == 0 &&
         a->usage.read_only == b->usage.read_only && a->usage.options == b->usage.options &&
         a->usage.modes.access == b->usage.modes.access &&
         a->usage.modes.attachment == b->usage.modes.attachment;
}

static void free_entry(gpointer data) {
  Entry *entry = data;
  g_queue_clear(&entry->allocs);
  g_free(entry);
}

void nomad_tracker_clear(NomadTracker *tracker) {
  g_clear_pointer(&tracker->entries, g_hash_table_unref);
}

void nomad_tracker_add(NomadTracker *tracker, const NomadTrackerKey *key, const SimAlloc *alloc) {
  if (tracker->entries == NULL)
    tracker->entries = g_hash_table_new_full(hash_key, keys_are_equal, free_entry, NULL);
  Entry *entry = g_hash_table_lookup(tracker->entries, key);
  if (entry == NULL) {
    entry = g_new0(Entry, 1);
    entry->key = *key;
    g_hash_table_add(tracker->entries, entry);
  }
  g_queue_push_tail(&entry->allocs, (gpointer)alloc);
}

guint nomad_tracker_remove(NomadTracker *tracker, const NomadTrackerKey *key,
                           const SimAlloc *alloc) {
  Entry *entry = tracker->entries != NULL ? g_hash_table_lookup(tracker->entries, key) : NULL;
  if (entry == NULL)
    return 0;
  g_queue_remove_all(&entry->allocs, alloc);
  guint remaining = entry->allocs.length;
  if (remaining == 0)
    g_hash_table_remove(tracker->entries, key);
  return remaining;
}
