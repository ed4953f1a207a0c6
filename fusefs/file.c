#include "fusefs/file.h"

#include <errno.h>

/* What a file held at its last sync. It is copied at the first change after that. */
struct FusefsUnsynced {
  guint machine;
  gboolean existed;
  char *bytes;
  gsize size;
  GList link; /* In the tree's list; its data is the node. */
};

static guint64 *account_of(FusefsTree *tree, const FusefsNode *node) {
  return node->nlink > 0 ? &tree->used.bytes : &tree->removed_bytes;
}

static void begin_change(FusefsTree *tree, FusefsNode *node, guint machine) {
  if (node->file.unsynced == NULL) {
    node->file.unsynced = g_new(FusefsUnsynced, 1);
    *node->file.unsynced = (FusefsUnsynced){.existed = TRUE,
                                            .bytes = g_memdup2(node->file.bytes, node->file.size),
                                            .size = node->file.size,
                                            .link.data = node};
    g_queue_push_tail_link(&tree->unsynced, &node->file.unsynced->link);
  }
  node->file.unsynced->machine = machine;
  node->mtime = node->ctime = fusefs_now();
}

int fusefs_file_create(FusefsTree *tree, FusefsNode *dir, const char *name, const FusefsSpec *spec,
                       guint machine, FusefsNode **out_node) {
  int errnum = fusefs_make(tree, dir, name, spec, out_node);
  if (errnum != 0)
    return errnum;
  begin_change(tree, *out_node, machine);
  (*out_node)->file.unsynced->existed = FALSE;
  return 0;
}

int fusefs_file_resize(FusefsTree *tree, FusefsNode *node, guint64 size, guint machine) {
  guint64 *used = account_of(tree, node);
  guint64 others = *used - node->file.size;
  if (size > node->file.size && (size > tree->limits.bytes || others > tree->limits.bytes - size))
    return ENOSPC;
  begin_change(tree, node, machine);
  if (size > node->file.room || size < node->file.room / 2) {
    node->file.room = size + size / 4;
    node->file.bytes = g_realloc(node->file.bytes, node->file.room);
  }
  if (size > node->file.size)
    memset(node->file.bytes + node->file.size, 0, size - node->file.size);
  node->file.size = size;
  *used = others + size;
  return 0;
}

int fusefs_file_write(FusefsTree *tree, FusefsNode *node, guint64 offset, const char *data,
                      gsize size, guint machine) {
  if (size == 0)
    return 0;
  if (offset > G_MAXINT64)
    return EFBIG;
  int errnum = fusefs_file_resize(tree, node, MAX(node->file.size, offset + size), machine);
  if (errnum == 0)
    memcpy(node->file.bytes + offset, data, size);
  return errnum;
}

int fusefs_file_replace(FusefsTree *tree, FusefsNode *node, const char *text, guint machine) {
  fusefs_file_resize(tree, node, 0, machine);
  return fusefs_file_write(tree, node, 0, text, strlen(text), machine);
}

char *fusefs_file_text(const FusefsNode *node) {
  return node->file.size > 0 ? g_strndup(node->file.bytes, node->file.size) : g_strdup("");
}

void fusefs_file_sync(FusefsTree *tree, FusefsNode *node) {
  FusefsUnsynced *unsynced = g_steal_pointer(&node->file.unsynced);
  if (unsynced == NULL)
    return;
  g_queue_unlink(&tree->unsynced, &unsynced->link);
  g_free(unsynced->bytes);
  g_free(unsynced);
}

static void revert(FusefsTree *tree, FusefsNode *node) {
  FusefsUnsynced *unsynced = node->file.unsynced;
  gboolean existed = unsynced->existed;
  *account_of(tree, node) += unsynced->size - node->file.size;
  g_free(node->file.bytes);
  node->file.bytes = g_steal_pointer(&unsynced->bytes);
  node->file.size = node->file.room = unsynced->size;
  fusefs_file_sync(tree, node);

  node->refs++;
  while (!existed && node->names != NULL)
    fusefs_unlink(tree, node->names->dir, node->names->name);
  fusefs_tree_unref(tree, node, 1);
}

void fusefs_lose_power(FusefsTree *tree, guint machine) {
  for (GList *link = tree->unsynced.head, *next; link != NULL; link = next) {
    next = link->next;
    FusefsNode *node = link->data;
    if (node->file.unsynced->machine == machine)
      revert(tree, node);
  }
}

void fusefs_file_discard(FusefsTree *tree, FusefsNode *node) {
  fusefs_file_sync(tree, node);
  *account_of(tree, node) -= node->file.size;
  g_free(node->file.bytes);
}
