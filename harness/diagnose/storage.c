#include "diagnose/storage.h"

/* The export of "SERVER:/EXPORT", "//SERVER/EXPORT" or Ceph's "USER@FILESYSTEM=/EXPORT". NULL for
 * another kind of source. */
static const char *find_export(const char *source) {
  if (g_str_has_prefix(source, "//"))
    return source + 2 + strcspn(source + 2, "/");
  const char *slash = strchr(source, '/');
  return slash != NULL && slash > source && strchr(":=", slash[-1]) != NULL ? slash : NULL;
}

SimStorage sim_storage_of(SimArena *arena, const SimMountRow *row) {
  const char *source = row->source != NULL ? row->source : "";
  const char *export = row->source != NULL ? find_export(row->source) : NULL;
  gboolean below_top = row->directory != NULL && !g_str_equal(row->directory, "/");
  SimStorage storage = {
      .exact = row->directory != NULL,
      .is_disk = g_str_has_prefix(source, "/dev/") && !g_str_equal(source, "/dev/fuse"),
      .is_share = export != NULL,
  };

  /* The exports of one server can have one device number, so there the source says more. */
  g_autoptr(GString) key = g_string_new(NULL);
  if (storage.is_share)
    g_string_append_len(key, source, export - source);
  else if (row->device != NULL)
    g_string_append(key, row->device);
  else if (storage.is_disk || (below_top && *source != '\0'))
    g_string_append(key, source);
  else
    return storage;
  storage.top = key->len;

  g_string_append(key, storage.is_share ? export : "");
  while (key->len > storage.top && key->str[key->len - 1] == '/')
    g_string_truncate(key, key->len - 1);
  g_string_append(key, below_top ? row->directory : "");
  storage.key = sim_arena_intern(arena, key->str);
  return storage;
}

gboolean sim_storage_contains(const SimStorage *outer, const SimStorage *inner) {
  return sim_storage_same_filesystem(outer, inner) && g_str_has_prefix(inner->key, outer->key) &&
         (inner->key == outer->key || inner->key[strlen(outer->key)] == '/');
}

gboolean sim_storage_same_filesystem(const SimStorage *a, const SimStorage *b) {
  return a->key != NULL && b->key != NULL && a->top == b->top &&
         strncmp(a->key, b->key, a->top) == 0;
}

gboolean sim_storage_go_up(const SimStorage *storage, char *key) {
  char *slash = strrchr(key + storage->top, '/');
  if (slash != NULL)
    *slash = '\0';
  return slash != NULL;
}
