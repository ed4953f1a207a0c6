/* What a mount shows, as far as its row tells. */
#pragma once

#include "evidence/mount_row.h"

typedef struct {
  /* Interned: the filesystem, then the directory in it. Mounts with one key show the same files.
   * NULL if the row cannot tell this filesystem from others, as with two named "tmpfs". */
  const char *key;
  gsize top;         /* The length of the filesystem's part of `key`. */
  gboolean exact;    /* The directory is known. `mount` does not print it. */
  gboolean is_disk;  /* On a block device. */
  gboolean is_share; /* On a file server, where several volumes may well name one export. */
} SimStorage;

SimStorage sim_storage_of(SimArena *arena, const SimMountRow *row);

/* Whether `inner` is `outer` or a directory in it. */
gboolean sim_storage_contains(const SimStorage *outer, const SimStorage *inner);

gboolean sim_storage_same_filesystem(const SimStorage *a, const SimStorage *b);

/* Shortens `key`, a copy of the storage's, to that of the directory above. FALSE at the top. */
gboolean sim_storage_go_up(const SimStorage *storage, char *key);
