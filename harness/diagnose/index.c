#include "diagnose/index.h"

static const char *or_empty(const char *text) {
  return text != NULL ? text : "";
}

/* Only the storage can hold a slash. */
static char *join(SimMountKey key) {
  return g_strjoin("/", or_empty(key.namespace), or_empty(key.volume), or_empty(key.mode),
                   or_empty(key.storage), NULL);
}

SimMountIndex *sim_mount_index_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

SimCsiMount *sim_mount_index_add(SimMountIndex *index, SimMountKey key, SimCsiMount *mount) {
  g_autofree char *text = join(key);
  SimCsiMount *first = g_hash_table_lookup(index, text);
  if (first == NULL)
    g_hash_table_insert(index, g_steal_pointer(&text), mount);
  return first != NULL ? first : mount;
}

void sim_mount_index_set(SimMountIndex *index, SimMountKey key, SimCsiMount *mount) {
  g_hash_table_insert(index, join(key), mount);
}

SimCsiMount *sim_mount_index_find(SimMountIndex *index, SimMountKey key) {
  g_autofree char *text = join(key);
  return g_hash_table_lookup(index, text);
}
