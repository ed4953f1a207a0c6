/* Private to disk/: the kernel's mount tree and path walk, imitated for the memory disk.
 *
 * Functions that can fail return 0 or the errno that Linux gives. */
#pragma once

#include "fusefs/view.h"

typedef struct SimVfsMount SimVfsMount;

/* A node, and the mount through which it was reached. */
typedef struct {
  SimVfsMount *mount;
  FusefsNode *node;
} SimVfsPlace;

struct SimVfsMount {
  FusefsTree *tree;
  const FusefsView *view;
  FusefsNode *top;
  gboolean read_only;
  SimVfsPlace point; /* What it covers. All NULL for a root, and once detached. */
  SimVfsMount *next; /* Another on the same node. The first is that node's user_data. */
  GQueue children;   /* Of SimVfsMount, oldest first. */
  GList link;
  guint pins;
};

/* The end of a walk. */
typedef struct {
  SimVfsPlace dir;         /* What holds the last name. */
  char name[NAME_MAX + 2]; /* Cut short, but still too long, if it was too long. */
  SimVfsPlace end;         /* What that name shows. The node is NULL if nothing. */
} SimVfsWalk;

/* Makes a mount that hangs nowhere. */
SimVfsMount *sim_vfs_mount_new(FusefsTree *tree, const FusefsView *view, FusefsNode *top,
                               gboolean read_only);

void sim_vfs_attach(SimVfsMount *mount, SimVfsPlace point);

/* Takes away the mount and all inside it. Each is freed now, or when its last pin goes. */
void sim_vfs_detach(SimVfsMount *mount);
void sim_vfs_unpin(SimVfsMount *mount);

/* Whether the mount is pinned or has others inside it. */
gboolean sim_vfs_is_busy(SimVfsMount *mount);

/* Whether anything is mounted on the node, by whatever way it was reached in `view`. */
gboolean sim_vfs_is_covered(const FusefsView *view, const FusefsNode *node);

gboolean sim_vfs_is_mount_root(SimVfsPlace place);

/* Whether the name is "." or "..". */
gboolean sim_vfs_is_dots(const char *name);

/* Walks to the directory that holds the path's last name, and leaves `end` empty. */
int sim_vfs_walk_parent(SimVfsMount *root, const char *path, SimVfsWalk *walk);

/* Walks to the end. If only the last name is missing, gives ENOENT with `dir` set. */
int sim_vfs_walk(SimVfsMount *root, const char *path, gboolean follow, SimVfsWalk *walk);

/* Puts the path of the mount beneath its root in `path`. Returns FALSE if no path leads to it. */
gboolean sim_vfs_mount_path(const SimVfsMount *mount, GString *path);
