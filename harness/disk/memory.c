/* The memory disk. Where a call has several things wrong with it, the checks come in the kernel's
 * order, so that it gives the same errno. */
#include <errno.h>

#include "base/list.h"
#include "disk/backend.h"
#include "disk/vfs.h"
#include "fusefs/file.h"

static FusefsTree *tree_of(const SimRoot *root) {
  return ((Fusefs *)root->disk->state)->tree;
}

static void memory_free(SimDisk *disk) {
  fusefs_free(disk->state);
}

static FusefsReply memory_execute(SimDisk *disk, const FusefsCommand *command) {
  return fusefs_execute(disk->state, command);
}

static int memory_open_root(SimRoot *root) {
  const FusefsView *view = fusefs_view(root->disk->state, root->top);
  root->state = sim_vfs_mount_new(tree_of(root), view, view->top, FALSE);
  return 0;
}

static int memory_open_private_root(SimRoot *bind, const char *path, gboolean read_only) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(bind->node->state, path, TRUE, &walk);
  if (errnum == 0)
    bind->state = sim_vfs_mount_new(tree_of(bind), walk.end.mount->view, walk.end.node,
                                    read_only || walk.end.mount->read_only);
  return errnum;
}

static void memory_close_root(SimRoot *root) {
  sim_vfs_detach(root->state);
}

static FusefsId id_of(SimVfsPlace place) {
  return place.node != NULL ? fusefs_id(place.mount->view->id, place.node->ino) : 0;
}

static SimSpot memory_locate(SimRoot *root, const char *path, gboolean follow) {
  SimVfsWalk walk;
  if (sim_vfs_walk_parent(root->state, path, &walk) != 0)
    return (SimSpot){0};
  SimSpot spot = {.dir = id_of(walk.dir), .read_only = walk.dir.mount->read_only};
  if (sim_vfs_walk(root->state, path, follow, &walk) != 0)
    return spot;
  spot.node = id_of(walk.end);
  spot.is_dir = S_ISDIR(walk.end.node->mode);
  spot.mounted = sim_vfs_is_mount_root(walk.end);
  spot.read_only = walk.end.mount->read_only;
  return spot;
}

static int memory_stat(SimRoot *root, const char *path, gboolean follow, mode_t *out_mode,
                       gboolean *out_mounted) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(root->state, path, follow, &walk);
  if (errnum != 0)
    return errnum;
  *out_mode = walk.end.node->mode;
  *out_mounted = sim_vfs_is_mount_root(walk.end);
  return 0;
}

static int memory_lstat(SimRoot *root, const char *path, struct stat *out) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(root->state, path, FALSE, &walk);
  if (errnum != 0)
    return errnum;
  const FusefsNode *node = walk.end.node;
  out->st_mode = node->mode;
  out->st_size = S_ISDIR(node->mode) ? 0 : (off_t)node->file.size;
  return 0;
}

static int make(SimRoot *root, const char *path, const FusefsSpec *spec) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk_parent(root->state, path, &walk);
  if (errnum != 0)
    return errnum;
  if (sim_vfs_is_dots(walk.name))
    return EEXIST;
  if (!walk.dir.mount->read_only)
    return fusefs_make(tree_of(root), walk.dir.node, walk.name, spec, NULL);
  FusefsNode *node = NULL;
  errnum = fusefs_lookup(walk.dir.node, walk.name, &node);
  if (errnum == 0)
    return EEXIST;
  return errnum == ENOENT && walk.dir.node->nlink > 0 ? EROFS : errnum;
}

static int memory_mkdir(SimRoot *root, const char *path, mode_t mode) {
  return make(root, path, &(FusefsSpec){.mode = S_IFDIR | mode});
}

static int memory_symlink(SimRoot *root, const char *target, const char *path) {
  return make(root, path, &(FusefsSpec){.mode = S_IFLNK | 0777, .target = target});
}

static int memory_remove(SimRoot *root, const char *path) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk_parent(root->state, path, &walk);
  if (errnum != 0)
    return errnum;
  if (sim_vfs_is_dots(walk.name))
    return walk.name[1] == '.' ? ENOTEMPTY : EINVAL;
  if (walk.dir.mount->read_only)
    return EROFS;
  FusefsNode *node = NULL;
  errnum = fusefs_lookup(walk.dir.node, walk.name, &node);
  if (errnum != 0)
    return errnum;
  if (sim_vfs_is_covered(walk.dir.mount->view, node))
    return EBUSY;
  if (S_ISDIR(node->mode))
    return fusefs_rmdir(tree_of(root), walk.dir.node, walk.name);
  return fusefs_unlink(tree_of(root), walk.dir.node, walk.name);
}

/* Whether a rename that is sound in itself would move or replace a mount point. */
static gboolean moves_mount_point(const SimVfsWalk *from, const SimVfsWalk *to) {
  const FusefsView *view = from->dir.mount->view;
  FusefsNode *source = NULL;
  FusefsNode *target = NULL;
  if (fusefs_lookup(from->dir.node, from->name, &source) != 0 ||
      fusefs_is_within(to->dir.node, source))
    return FALSE;
  int errnum = fusefs_lookup(to->dir.node, to->name, &target);
  if (errnum != 0)
    return errnum == ENOENT && sim_vfs_is_covered(view, source);
  if (source == target || fusefs_is_within(from->dir.node, target) ||
      S_ISDIR(source->mode) != S_ISDIR(target->mode))
    return FALSE;
  return sim_vfs_is_covered(view, source) || sim_vfs_is_covered(view, target);
}

static int memory_rename(SimRoot *root, const char *from, const char *to) {
  SimVfsWalk source;
  SimVfsWalk target;
  int errnum = sim_vfs_walk_parent(root->state, from, &source);
  if (errnum == 0)
    errnum = sim_vfs_walk_parent(root->state, to, &target);
  if (errnum != 0)
    return errnum;
  if (source.dir.mount != target.dir.mount)
    return EXDEV;
  if (sim_vfs_is_dots(source.name) || sim_vfs_is_dots(target.name))
    return EBUSY;
  if (source.dir.mount->read_only)
    return EROFS;
  if (moves_mount_point(&source, &target))
    return EBUSY;
  return fusefs_rename(tree_of(root), source.dir.node, source.name, target.dir.node, target.name,
                       0);
}

static int memory_list(SimRoot *root, const char *path, GPtrArray *names) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(root->state, path, TRUE, &walk);
  if (errnum != 0)
    return errnum;
  if (!S_ISDIR(walk.end.node->mode))
    return ENOTDIR;
  SIM_EACH_LINK (FusefsEntry, entry, walk.end.node->dir.entries)
    g_ptr_array_add(names, g_strdup(entry->name));
  return 0;
}

static int memory_write(SimRoot *root, const char *path, SimWrite write) {
  FusefsTree *tree = tree_of(root);
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(root->state, path, TRUE, &walk);
  FusefsNode *node = walk.end.node;
  if (errnum == 0 && S_ISDIR(node->mode))
    return EISDIR;
  if (errnum == 0 && walk.end.mount->read_only)
    return EROFS;
  if (errnum == ENOENT && walk.dir.node != NULL && walk.dir.node->nlink > 0) {
    if (walk.dir.mount->read_only)
      return EROFS;
    FusefsSpec spec = {.mode = S_IFREG | 0644};
    errnum = fusefs_file_create(tree, walk.dir.node, walk.name, &spec, root->machine, &node);
  }
  if (errnum == 0 && write.data != NULL)
    errnum = fusefs_file_replace(tree, node, write.data, root->machine);
  if (errnum == 0 && write.sync)
    fusefs_file_sync(node);
  return errnum;
}

static int memory_read(SimRoot *root, const char *path, char **out_data) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(root->state, path, TRUE, &walk);
  if (errnum != 0)
    return errnum;
  if (S_ISDIR(walk.end.node->mode))
    return EISDIR;
  *out_data = fusefs_file_text(walk.end.node);
  return 0;
}

static int memory_mount(SimRoot *root, const SimViewRef *view, const char *source,
                        const char *target, gboolean read_only) {
  SimVfsMount *own = root->state;
  SimVfsMount volume = {0};
  if (view != NULL) {
    volume.view = fusefs_view(root->disk->state, view->top);
    volume.top = volume.view->top;
  }
  SimVfsWalk from;
  SimVfsWalk to;
  int errnum = sim_vfs_walk(own, target, TRUE, &to);
  if (errnum == 0)
    errnum = sim_vfs_walk(view != NULL ? &volume : own, source, TRUE, &from);
  if (errnum != 0)
    return errnum;
  if (to.end.mount == own && to.end.node == own->top)
    return EINVAL;
  if (from.end.node->nlink == 0 || to.end.node->nlink == 0)
    return ENOENT;
  if (S_ISDIR(from.end.node->mode) != S_ISDIR(to.end.node->mode))
    return ENOTDIR;
  read_only |= from.end.mount->read_only;
  sim_vfs_attach(sim_vfs_mount_new(tree_of(root), from.end.mount->view, from.end.node, read_only),
                 to.end);
  return 0;
}

static int memory_unmount(SimRoot *root, const char *path, gboolean lazy) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(root->state, path, TRUE, &walk);
  if (errnum != 0)
    return errnum;
  if (!sim_vfs_is_mount_root(walk.end))
    return EINVAL;
  if (!lazy && sim_vfs_is_busy(walk.end.mount))
    return EBUSY;
  sim_vfs_detach(walk.end.mount);
  return 0;
}

static int memory_unmount_all(SimRoot *root) {
  SimVfsMount *own = root->state;
  while (own->children.tail != NULL)
    sim_vfs_detach(own->children.tail->data);
  return 0;
}

static int memory_pin(SimRoot *root, const char *path, gpointer *out_pin) {
  SimVfsWalk walk;
  int errnum = sim_vfs_walk(root->state, path, TRUE, &walk);
  if (errnum != 0)
    return errnum;
  walk.end.mount->pins++;
  *out_pin = walk.end.mount;
  return 0;
}

static void memory_unpin(gpointer pin) {
  sim_vfs_unpin(pin);
}

/* The next mount of a walk in depth, or NULL. */
static const SimVfsMount *next_mount(const SimVfsMount *mount) {
  if (mount->children.head != NULL)
    return mount->children.head->data;
  while (mount != NULL && mount->link.next == NULL)
    mount = mount->point.mount;
  return mount != NULL ? mount->link.next->data : NULL;
}

static int memory_list_mounts(SimDisk *disk, SimDiskMountFunc func, gpointer data) {
  g_autoptr(GString) path = g_string_new(NULL);
  for (guint i = 0; i < disk->roots->len; i++) {
    SimRoot *root = disk->roots->pdata[i];
    for (const SimVfsMount *mount = next_mount(root->state); mount; mount = next_mount(mount))
      if (sim_vfs_mount_path(mount, path))
        sim_disk_report_mount(root, path->str, mount->view->id, func, data);
  }
  return 0;
}

static const SimBackend memory_backend = {
    .free = memory_free,
    .execute = memory_execute,
    .open_root = memory_open_root,
    .open_private_root = memory_open_private_root,
    .close_root = memory_close_root,
    .locate = memory_locate,
    .stat = memory_stat,
    .lstat = memory_lstat,
    .mkdir = memory_mkdir,
    .symlink = memory_symlink,
    .remove = memory_remove,
    .rename = memory_rename,
    .list = memory_list,
    .write = memory_write,
    .read = memory_read,
    .mount = memory_mount,
    .unmount = memory_unmount,
    .unmount_all = memory_unmount_all,
    .pin = memory_pin,
    .unpin = memory_unpin,
    .list_mounts = memory_list_mounts,
};

void sim_memory_disk_init(SimDisk *disk) {
  disk->backend = &memory_backend;
  disk->state = fusefs_new((FusefsLimits){SIM_DISK_MAX_BYTES, SIM_DISK_MAX_INODES});
}
