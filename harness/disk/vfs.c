#include "disk/vfs.h"

#include <errno.h>

enum {
  MAX_SYMLINKS = 40, /* In one walk, as on Linux. */
};

SimVfsMount *sim_vfs_mount_new(FusefsTree *tree, const FusefsView *view, FusefsNode *top,
                               gboolean read_only) {
  SimVfsMount *mount = g_new(SimVfsMount, 1);
  *mount = (SimVfsMount){tree, view, top, read_only, .link.data = mount};
  top->refs++;
  return mount;
}

void sim_vfs_attach(SimVfsMount *mount, SimVfsPlace point) {
  mount->point = point;
  mount->next = point.node->user_data;
  point.node->user_data = mount;
  point.node->refs++;
  g_queue_push_tail_link(&point.mount->children, &mount->link);
}

static void free_unless_pinned(SimVfsMount *mount) {
  if (mount->pins > 0)
    return;
  fusefs_tree_unref(mount->tree, mount->top, 1);
  g_free(mount);
}

static void unhook(SimVfsMount *mount) {
  FusefsNode *node = mount->point.node;
  if (node->user_data == mount) {
    node->user_data = mount->next;
  } else {
    SimVfsMount *before = node->user_data;
    while (before->next != mount)
      before = before->next;
    before->next = mount->next;
  }
  g_queue_unlink(&mount->point.mount->children, &mount->link);
  fusefs_tree_unref(mount->tree, node, 1);
  mount->point = (SimVfsPlace){0};
}

/* Without recursion, since mounts stack without limit. */
void sim_vfs_detach(SimVfsMount *mount) {
  for (SimVfsMount *current = mount; current != NULL;) {
    if (current->children.tail != NULL) {
      current = current->children.tail->data;
      continue;
    }
    SimVfsMount *parent = current != mount ? current->point.mount : NULL;
    if (current->point.mount != NULL)
      unhook(current);
    current->view = NULL;
    free_unless_pinned(current);
    current = parent;
  }
}

void sim_vfs_unpin(SimVfsMount *mount) {
  mount->pins--;
  if (mount->view == NULL)
    free_unless_pinned(mount);
}

gboolean sim_vfs_is_busy(SimVfsMount *mount) {
  /* The kernel drops a mount whose mount point was removed from elsewhere. */
  for (GList *link = mount->children.head, *next; link != NULL; link = next) {
    next = link->next;
    SimVfsMount *child = link->data;
    if (child->point.node->nlink == 0)
      sim_vfs_detach(child);
  }
  return mount->pins > 0 || mount->children.length > 0;
}

gboolean sim_vfs_is_covered(const FusefsView *view, const FusefsNode *node) {
  for (const SimVfsMount *mount = node->user_data; mount != NULL; mount = mount->next)
    if (mount->point.mount->view == view)
      return TRUE;
  return FALSE;
}

gboolean sim_vfs_is_mount_root(SimVfsPlace place) {
  return place.node == place.mount->top && place.mount->point.mount != NULL;
}

gboolean sim_vfs_is_dots(const char *name) {
  return name[0] == '.' && (name[1] == '\0' || (name[1] == '.' && name[2] == '\0'));
}

static SimVfsPlace enter_mounts(SimVfsPlace place) {
  for (SimVfsMount *mount = place.node->user_data; mount != NULL;) {
    if (mount->point.mount == place.mount) {
      place = (SimVfsPlace){mount, mount->top};
      mount = place.node->user_data;
    } else {
      mount = mount->next;
    }
  }
  return place;
}

static int go_up(SimVfsPlace place, SimVfsPlace *out) {
  while (sim_vfs_is_mount_root(place))
    place = place.mount->point;
  if (place.node != place.mount->top)
    place.node = fusefs_parent(place.node);
  if (!fusefs_is_within(place.node, place.mount->top))
    return ENOENT;
  *out = enter_mounts(place);
  return 0;
}

/* Looks up the walk's name in its directory. */
static int step(SimVfsWalk *walk) {
  walk->end = (SimVfsPlace){0};
  if (sim_vfs_is_dots(walk->name)) {
    if (walk->name[1] == '.')
      return go_up(walk->dir, &walk->end);
    walk->end = walk->dir;
    return 0;
  }
  FusefsNode *node = NULL;
  int errnum = fusefs_lookup(walk->dir.node, walk->name, &node);
  if (errnum == 0)
    walk->end = enter_mounts((SimVfsPlace){walk->dir.mount, node});
  return errnum;
}

/* Copies the first name of a path, and returns what follows it. */
static const char *take_name(const char *path, SimVfsWalk *walk) {
  const char *end = strchrnul(path, '/');
  gsize length = MIN((gsize)(end - path), sizeof walk->name - 1);
  memcpy(walk->name, path, length);
  walk->name[length] = '\0';
  return end;
}

typedef enum {
  STOP_AT_PARENT,
  STOP_AT_SYMLINK,
  STOP_AT_END,
} Stop;

static int walk_path(SimVfsMount *root, const char *path, Stop stop, SimVfsWalk *walk) {
  g_autofree char *expanded = NULL;
  SimVfsPlace dir = {root, root->top};
  for (guint symlinks = 0;;) {
    while (*path == '/')
      path++;
    path = take_name(*path != '\0' ? path : ".", walk);
    gboolean last = *path == '\0';
    walk->dir = dir;
    if (last && stop == STOP_AT_PARENT)
      return 0;
    int errnum = step(walk);
    if (last && (errnum != 0 || stop == STOP_AT_SYMLINK || !S_ISLNK(walk->end.node->mode)))
      return errnum;

    SimVfsPlace found = walk->end;
    walk->dir = walk->end = (SimVfsPlace){0};
    if (errnum != 0)
      return errnum;
    if (S_ISDIR(found.node->mode)) {
      dir = found;
      continue;
    }
    if (!S_ISLNK(found.node->mode))
      return ENOTDIR;
    if (++symlinks > MAX_SYMLINKS)
      return ELOOP;
    char *joined = g_strconcat(found.node->file.bytes, path, NULL);
    g_free(expanded);
    path = expanded = joined;
    if (*path == '/')
      dir = (SimVfsPlace){root, root->top};
  }
}

int sim_vfs_walk_parent(SimVfsMount *root, const char *path, SimVfsWalk *walk) {
  walk->end = (SimVfsPlace){0};
  return walk_path(root, path, STOP_AT_PARENT, walk);
}

int sim_vfs_walk(SimVfsMount *root, const char *path, gboolean follow, SimVfsWalk *walk) {
  return walk_path(root, path, follow ? STOP_AT_END : STOP_AT_SYMLINK, walk);
}

gboolean sim_vfs_mount_path(const SimVfsMount *mount, GString *path) {
  g_string_truncate(path, 0);
  for (; mount->point.mount != NULL; mount = mount->point.mount)
    if (!fusefs_prepend_path(mount->point.node, mount->point.mount->top, path))
      return FALSE;
  g_string_erase(path, 0, 1);
  return TRUE;
}
