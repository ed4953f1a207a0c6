#include "fusefs/file.h"

#include <errno.h>

/* What a file held at its last sync. It is copied at the first change after that. */
struct FusefsUnsynced {
  gboolean existed;
  char *bytes;
  gsize size;
  GQueue *queue; /* The tree's, for the machine that made the last change. */
  GList link;    /* Its data is the node. */
};

/* Counts the file as `size` bytes long. */
static void account(FusefsTree *tree, FusefsNode *node, guint64 size) {
  guint64 change = size - node->file.size;
  if (node->nlink > 0) {
    tree->used.bytes += change;
    node->space->used += change;
  } else {
    tree->removed_bytes += change;
  }
  node->file.size = size;
}

static guint64 available_to(const FusefsTree *tree, const FusefsNode *node) {
  if (node->nlink > 0)
    return fusefs_available(tree, node->space);
  return tree->limits.bytes - MIN(tree->removed_bytes, tree->limits.bytes);
}

static GHashTable *find_queues(const FusefsTree *tree, guint machine) {
  return tree->unsynced ? g_hash_table_lookup(tree->unsynced, GUINT_TO_POINTER(machine)) : NULL;
}

static GQueue *find_queue(const FusefsTree *tree, guint machine, const FusefsSpace *space) {
  GHashTable *queues = find_queues(tree, machine);
  return queues != NULL ? g_hash_table_lookup(queues, space) : NULL;
}

static GQueue *ensure_queue(FusefsTree *tree, guint machine, FusefsSpace *space) {
  if (tree->unsynced == NULL)
    tree->unsynced = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
  if (find_queues(tree, machine) == NULL)
    g_hash_table_insert(tree->unsynced, GUINT_TO_POINTER(machine),
                        g_hash_table_new_full(NULL, NULL, NULL, g_free));
  if (find_queue(tree, machine, space) == NULL)
    g_hash_table_insert(find_queues(tree, machine), space, g_new0(GQueue, 1));
  return find_queue(tree, machine, space);
}

static void begin_change(FusefsTree *tree, FusefsNode *node, guint machine) {
  FusefsUnsynced *unsynced = node->file.unsynced;
  if (unsynced == NULL) {
    unsynced = node->file.unsynced = g_new(FusefsUnsynced, 1);
    *unsynced = (FusefsUnsynced){.existed = TRUE,
                                 .bytes = g_memdup2(node->file.bytes, node->file.size),
                                 .size = node->file.size,
                                 .link.data = node};
  } else {
    g_queue_unlink(unsynced->queue, &unsynced->link);
  }
  unsynced->queue = ensure_queue(tree, machine, node->space);
  g_queue_push_tail_link(unsynced->queue, &unsynced->link);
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
  if (size > node->file.size && size - node->file.size > available_to(tree, node))
    return ENOSPC;
  begin_change(tree, node, machine);
  if (size > node->file.room || size < node->file.room / 2) {
    node->file.room = size + size / 4;
    node->file.bytes = g_realloc(node->file.bytes, node->file.room);
  }
  if (size > node->file.size)
    memset(node->file.bytes + node->file.size, 0, size - node->file.size);
  account(tree, node, size);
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

void fusefs_file_sync(FusefsNode *node) {
  FusefsUnsynced *unsynced = g_steal_pointer(&node->file.unsynced);
  if (unsynced == NULL)
    return;
  g_queue_unlink(unsynced->queue, &unsynced->link);
  g_free(unsynced->bytes);
  g_free(unsynced);
}

static void revert(FusefsTree *tree, FusefsNode *node) {
  FusefsUnsynced *unsynced = node->file.unsynced;
  gboolean existed = unsynced->existed;
  account(tree, node, unsynced->size);
  g_free(node->file.bytes);
  node->file.bytes = g_steal_pointer(&unsynced->bytes);
  node->file.room = unsynced->size;
  fusefs_file_sync(node);

  node->refs++;
  while (!existed && node->names != NULL)
    fusefs_unlink(tree, node->names->dir, node->names->name);
  fusefs_tree_unref(tree, node, 1);
}

void fusefs_flush(FusefsTree *tree, guint machine, const FusefsSpace *space) {
  GQueue *queue = find_queue(tree, machine, space);
  while (queue != NULL && queue->head != NULL)
    fusefs_file_sync(queue->head->data);
}

gboolean fusefs_drop_unsynced(FusefsTree *tree, guint machine, const FusefsSpace *space) {
  GQueue *queue = find_queue(tree, machine, space);
  gboolean lost = FALSE;
  while (queue != NULL && queue->head != NULL) {
    FusefsNode *node = queue->head->data;
    lost |= node->nlink > 0;
    revert(tree, node);
  }
  return lost;
}

void fusefs_lose_power(FusefsTree *tree, guint machine) {
  GHashTable *queues = find_queues(tree, machine);
  if (queues == NULL)
    return;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, queues);
  for (gpointer space; g_hash_table_iter_next(&iter, &space, NULL);)
    fusefs_drop_unsynced(tree, machine, space);
  g_hash_table_remove(tree->unsynced, GUINT_TO_POINTER(machine));
}

void fusefs_file_discard(FusefsTree *tree, FusefsNode *node) {
  fusefs_file_sync(node);
  account(tree, node, 0);
  g_free(node->file.bytes);
}
