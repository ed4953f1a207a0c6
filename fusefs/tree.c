#include "fusefs/tree.h"

#include <errno.h>
#include <stdio.h>

#include "fusefs/file.h"

/* Most directories hold a name or two, and a scan of those beats making a hash table. */
enum {
  MAX_UNINDEXED = 8,
};

gint64 fusefs_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now.tv_sec * G_GINT64_CONSTANT(1000000000) + now.tv_nsec;
}

FusefsTree *fusefs_tree_new(FusefsLimits limits) {
  FusefsTree *tree = g_new(FusefsTree, 1);
  *tree = (FusefsTree){.limits = limits, .nodes = g_ptr_array_sized_new(32)};
  tree->spaces = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(tree->nodes, NULL);
  return tree;
}

static void free_node(FusefsTree *tree, FusefsNode *node) {
  if (!S_ISDIR(node->mode))
    fusefs_file_discard(tree, node);
  else if (node->dir.index != NULL)
    g_hash_table_unref(node->dir.index);
  for (FusefsEntry *entry = node->names, *next; entry != NULL; entry = next) {
    next = entry->next_alias;
    g_free(entry);
  }
  g_free(node);
}

void fusefs_tree_free(FusefsTree *tree) {
  if (tree == NULL)
    return;
  for (guint ino = 1; ino < tree->nodes->len; ino++)
    if (tree->nodes->pdata[ino] != NULL)
      free_node(tree, tree->nodes->pdata[ino]);
  g_ptr_array_unref(tree->nodes);
  g_ptr_array_unref(tree->spaces);
  g_clear_pointer(&tree->unsynced, g_hash_table_unref);
  g_clear_pointer(&tree->free_inos, g_array_unref);
  g_free(tree);
}

static FusefsNode *add_node(FusefsTree *tree, const FusefsSpec *spec) {
  gint64 now = fusefs_now();
  FusefsNode *node = g_new(FusefsNode, 1);
  *node = (FusefsNode){.mode = spec->mode, .uid = spec->uid, .gid = spec->gid, .rdev = spec->rdev};
  node->atime = node->mtime = node->ctime = now;
  if (tree->free_inos != NULL && tree->free_inos->len > 0) {
    node->ino = g_array_index(tree->free_inos, guint32, tree->free_inos->len - 1);
    g_array_set_size(tree->free_inos, tree->free_inos->len - 1);
    tree->nodes->pdata[node->ino] = node;
  } else {
    node->ino = tree->nodes->len;
    g_ptr_array_add(tree->nodes, node);
  }
  return node;
}

FusefsNode *fusefs_tree_add_top(FusefsTree *tree) {
  FusefsNode *top = add_node(tree, &(FusefsSpec){.mode = S_IFDIR | 0755});
  top->nlink = 2;
  top->space = g_new0(FusefsSpace, 1);
  g_ptr_array_add(tree->spaces, top->space);
  return top;
}

FusefsNode *fusefs_tree_node(const FusefsTree *tree, guint32 ino) {
  return ino < tree->nodes->len ? tree->nodes->pdata[ino] : NULL;
}

void fusefs_tree_unref(FusefsTree *tree, FusefsNode *node, guint64 count) {
  node->refs -= count;
  if (node->refs > 0 || node->nlink > 0)
    return;
  if (tree->free_inos == NULL)
    tree->free_inos = g_array_sized_new(FALSE, FALSE, sizeof(guint32), 16);
  g_array_append_val(tree->free_inos, node->ino);
  tree->nodes->pdata[node->ino] = NULL;
  free_node(tree, node);
}

guint64 fusefs_available(const FusefsTree *tree, const FusefsSpace *space) {
  guint64 in_tree = tree->limits.bytes - MIN(tree->used.bytes, tree->limits.bytes);
  if (space->capacity == 0)
    return in_tree;
  return MIN(in_tree, space->capacity - MIN(space->used, space->capacity));
}

static int find(const FusefsNode *dir, const char *name, FusefsEntry **out_entry) {
  *out_entry = NULL;
  if (!S_ISDIR(dir->mode))
    return ENOTDIR;
  if (dir->dir.index != NULL) {
    *out_entry = g_hash_table_lookup(dir->dir.index, name);
  } else {
    for (GList *link = dir->dir.entries.head; link != NULL && *out_entry == NULL; link = link->next)
      if (strcmp(((FusefsEntry *)link->data)->name, name) == 0)
        *out_entry = link->data;
  }
  if (*out_entry != NULL)
    return 0;
  return dir->nlink > 0 && strlen(name) > NAME_MAX ? ENAMETOOLONG : ENOENT;
}

int fusefs_lookup(const FusefsNode *dir, const char *name, FusefsNode **out_node) {
  FusefsEntry *entry = NULL;
  int errnum = find(dir, name, &entry);
  *out_node = errnum == 0 ? entry->node : NULL;
  return errnum;
}

static void index_entry(gpointer entry, gpointer index) {
  g_hash_table_insert(index, ((FusefsEntry *)entry)->name, entry);
}

static void add_entry(FusefsTree *tree, FusefsNode *dir, const char *name, FusefsNode *node) {
  gsize size = strlen(name) + 1;
  FusefsEntry *entry = g_malloc(sizeof(FusefsEntry) + size);
  *entry = (FusefsEntry){.dir = dir, .node = node, .next_alias = node->names, .link.data = entry};
  memcpy(entry->name, name, size);
  node->names = entry;
  g_queue_push_tail_link(&dir->dir.entries, &entry->link);
  if (dir->dir.index != NULL) {
    index_entry(entry, dir->dir.index);
  } else if (dir->dir.entries.length > MAX_UNINDEXED) {
    dir->dir.index = g_hash_table_new(g_str_hash, g_str_equal);
    g_queue_foreach(&dir->dir.entries, index_entry, dir->dir.index);
  }
  dir->nlink += S_ISDIR(node->mode);
  dir->mtime = dir->ctime = node->ctime = fusefs_now();
  tree->used.inodes++;
}

/* Takes a name away and leaves the node's link count alone, as a rename does. */
static void drop_entry(FusefsTree *tree, FusefsEntry *entry) {
  FusefsNode *dir = entry->dir;
  FusefsEntry **alias = &entry->node->names;
  while (*alias != entry)
    alias = &(*alias)->next_alias;
  *alias = entry->next_alias;
  g_queue_unlink(&dir->dir.entries, &entry->link);
  if (dir->dir.index != NULL)
    g_hash_table_remove(dir->dir.index, entry->name);
  dir->nlink -= S_ISDIR(entry->node->mode);
  dir->mtime = dir->ctime = entry->node->ctime = fusefs_now();
  tree->used.inodes--;
  g_free(entry);
}

static void remove_entry(FusefsTree *tree, FusefsEntry *entry) {
  FusefsNode *node = entry->node;
  drop_entry(tree, entry);
  node->nlink = S_ISDIR(node->mode) ? 0 : node->nlink - 1;
  if (node->nlink == 0 && !S_ISDIR(node->mode)) {
    tree->used.bytes -= node->file.size;
    node->space->used -= node->file.size;
    tree->removed_bytes += node->file.size;
  }
  fusefs_tree_unref(tree, node, 0);
}

static int check_vacant(const FusefsTree *tree, const FusefsNode *dir, const char *name) {
  FusefsEntry *entry = NULL;
  int errnum = find(dir, name, &entry);
  if (errnum == 0)
    return EEXIST;
  if (errnum != ENOENT || dir->nlink == 0)
    return errnum;
  return tree->used.inodes < tree->limits.inodes ? 0 : ENOSPC;
}

int fusefs_make(FusefsTree *tree, FusefsNode *dir, const char *name, const FusefsSpec *spec,
                FusefsNode **out_node) {
  int errnum = check_vacant(tree, dir, name);
  if (errnum != 0)
    return errnum;
  gsize size = S_ISLNK(spec->mode) ? strlen(spec->target) : 0;
  if (size > fusefs_available(tree, dir->space))
    return ENOSPC;

  FusefsNode *node = add_node(tree, spec);
  node->nlink = S_ISDIR(spec->mode) ? 2 : 1;
  node->space = dir->space;
  if (S_ISLNK(spec->mode)) {
    node->file.bytes = g_strdup(spec->target);
    node->file.size = size;
    tree->used.bytes += size;
    node->space->used += size;
  }
  if (dir->mode & S_ISGID) {
    node->gid = dir->gid;
    node->mode |= S_ISDIR(spec->mode) ? S_ISGID : 0;
  }
  add_entry(tree, dir, name, node);
  if (out_node != NULL)
    *out_node = node;
  return 0;
}

int fusefs_link(FusefsTree *tree, FusefsNode *node, FusefsNode *dir, const char *name) {
  int errnum = check_vacant(tree, dir, name);
  if (errnum != 0)
    return errnum;
  if (S_ISDIR(node->mode))
    return EPERM;
  if (node->nlink == 0)
    return ENOENT;
  node->nlink++;
  add_entry(tree, dir, name, node);
  return 0;
}

static int check_removable(const FusefsNode *node, gboolean as_directory) {
  if (!S_ISDIR(node->mode))
    return as_directory ? ENOTDIR : 0;
  if (!as_directory)
    return EISDIR;
  return node->dir.entries.length > 0 ? ENOTEMPTY : 0;
}

static int remove_name(FusefsTree *tree, FusefsNode *dir, const char *name, gboolean as_directory) {
  FusefsEntry *entry = NULL;
  int errnum = find(dir, name, &entry);
  if (errnum == 0)
    errnum = check_removable(entry->node, as_directory);
  if (errnum == 0)
    remove_entry(tree, entry);
  return errnum;
}

int fusefs_unlink(FusefsTree *tree, FusefsNode *dir, const char *name) {
  return remove_name(tree, dir, name, FALSE);
}

int fusefs_rmdir(FusefsTree *tree, FusefsNode *dir, const char *name) {
  return remove_name(tree, dir, name, TRUE);
}

static int check_replaceable(const FusefsEntry *source, const FusefsEntry *target, guint flags) {
  if (fusefs_is_within(source->dir, target->node))
    return flags == RENAME_EXCHANGE ? EINVAL : ENOTEMPTY;
  if (flags == RENAME_EXCHANGE || source->node == target->node)
    return 0;
  return check_removable(target->node, S_ISDIR(source->node->mode));
}

int fusefs_rename(FusefsTree *tree, FusefsNode *from_dir, const char *from, FusefsNode *to_dir,
                  const char *to, guint flags) {
  if (flags != 0 && flags != RENAME_NOREPLACE && flags != RENAME_EXCHANGE)
    return EINVAL;
  FusefsEntry *source = NULL;
  FusefsEntry *target = NULL;
  int errnum = find(from_dir, from, &source);
  if (errnum != 0)
    return errnum;
  errnum = find(to_dir, to, &target);
  if (errnum != 0 && (errnum != ENOENT || to_dir->nlink == 0 || flags == RENAME_EXCHANGE))
    return errnum;
  if (target != NULL && flags == RENAME_NOREPLACE)
    return EEXIST;
  FusefsNode *node = source->node;
  if (fusefs_is_within(to_dir, node))
    return EINVAL;
  errnum = target != NULL ? check_replaceable(source, target, flags) : 0;
  if (errnum != 0 || (target != NULL && target->node == node))
    return errnum;

  drop_entry(tree, source);
  if (target != NULL && flags == RENAME_EXCHANGE) {
    FusefsNode *other = target->node;
    drop_entry(tree, target);
    add_entry(tree, from_dir, from, other);
  } else if (target != NULL) {
    remove_entry(tree, target);
  }
  add_entry(tree, to_dir, to, node);
  return 0;
}

/* Without recursion, since nothing bounds the depth. */
void fusefs_clear(FusefsTree *tree, FusefsNode *dir) {
  FusefsNode *current = dir;
  while (current != dir || dir->dir.entries.head != NULL) {
    FusefsEntry *entry = g_queue_peek_head(&current->dir.entries);
    if (entry == NULL)
      current = fusefs_parent(current);
    else if (S_ISDIR(entry->node->mode) && entry->node->dir.entries.head != NULL)
      current = entry->node;
    else
      remove_entry(tree, entry);
  }
}

FusefsNode *fusefs_parent(const FusefsNode *node) {
  return node->names != NULL ? node->names->dir : NULL;
}

gboolean fusefs_is_within(const FusefsNode *node, const FusefsNode *ancestor) {
  while (node != NULL && node != ancestor)
    node = fusefs_parent(node);
  return node != NULL;
}

gboolean fusefs_prepend_path(const FusefsNode *node, const FusefsNode *ancestor, GString *path) {
  for (; node->names != NULL && node != ancestor; node = node->names->dir) {
    g_string_prepend(path, node->names->name);
    g_string_prepend_c(path, '/');
  }
  return ancestor != NULL ? node == ancestor : node->nlink > 0;
}
