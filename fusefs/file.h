/* The contents of regular files, and what a power loss does to them.
 *
 * Each change is made by a `machine`, which is any number but 0. A file's unsynced changes belong
 * to the machine that made the last of them. Functions that can fail return 0 or an errno. */
#pragma once

#include "fusefs/tree.h"

/* Makes an empty file, which a power loss takes away again until it is synced. */
int fusefs_file_create(FusefsTree *tree, FusefsNode *dir, const char *name, const FusefsSpec *spec,
                       guint machine, FusefsNode **out_node);

/* Writes all of `data` or nothing. */
int fusefs_file_write(FusefsTree *tree, FusefsNode *node, guint64 offset, const char *data,
                      gsize size, guint machine);
int fusefs_file_resize(FusefsTree *tree, FusefsNode *node, guint64 size, guint machine);

/* Empties the file, then writes `text`. */
int fusefs_file_replace(FusefsTree *tree, FusefsNode *node, const char *text, guint machine);

/* Returns the contents as a new string. */
char *fusefs_file_text(const FusefsNode *node);

void fusefs_file_sync(FusefsNode *node);

/* Syncs each file that the machine left unsynced in `space`. */
void fusefs_flush(FusefsTree *tree, guint machine, const FusefsSpace *space);

/* Puts each of those back as it was at its last sync, and removes those that never had one. Returns
 * whether there were any. */
gboolean fusefs_drop_unsynced(FusefsTree *tree, guint machine, const FusefsSpace *space);

/* Drops what the machine left unsynced anywhere. */
void fusefs_lose_power(FusefsTree *tree, guint machine);

/* Frees the contents of a node that the tree is about to free. */
void fusefs_file_discard(FusefsTree *tree, FusefsNode *node);
