#include "systems/nomad/model/client/tracker.h"

typedef struct {
  NomadTrackerKey key;
  GHashTable *uses; /* SimAlloc to how often it was added. */
  guint n_uses;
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
  g_hash_table_unref(entry->uses);
  g_free(entry);
}

void nomad_tracker_clear(NomadTracker *tracker) {
  g_clear_pointer(&tracker->entries, g_hash_table_unref);
}

static guint uses_of(const Entry *entry, const SimAlloc *alloc) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(entry->uses, alloc));
}

void nomad_tracker_add(NomadTracker *tracker, const NomadTrackerKey *key, const SimAlloc *alloc) {
  if (tracker->entries == NULL)
    tracker->entries = g_hash_table_new_full(hash_key, keys_are_equal, free_entry, NULL);
  Entry *entry = g_hash_table_lookup(tracker->entries, key);
  if (entry == NULL) {
    entry = g_new(Entry, 1);
    *entry = (Entry){*key, g_hash_table_new(NULL, NULL)};
    g_hash_table_add(tracker->entries, entry);
  }
  g_hash_table_insert(entry->uses, (gpointer)alloc, GUINT_TO_POINTER(uses_of(entry, alloc) + 1));
  entry->n_uses++;
}

guint nomad_tracker_remove(NomadTracker *tracker, const NomadTrackerKey *key,
                           const SimAlloc *alloc) {
  Entry *entry = tracker->entries != NULL ? g_hash_table_lookup(tracker->entries, key) : NULL;
  if (entry == NULL)
    return 0;
  entry->n_uses -= uses_of(entry, alloc);
  g_hash_table_remove(entry->uses, alloc);
  guint remaining = entry->n_uses;
  if (remaining == 0)
    g_hash_table_remove(tracker->entries, key);
  return remaining;
}
