/* The requests about one node's attributes and contents. */
#include <errno.h>
#include <unistd.h>

#include "fusefs/access.h"
#include "fusefs/file.h"
#include "fusefs/request.h"

enum {
  BLOCK_SIZE = 4096,
  NANOSECONDS = 1000000000,
};

static void reply_attributes(const FusefsRequest *request, fuse_ino_t id) {
  struct stat attributes = fusefs_stat(id, request->node);
  fuse_reply_attr(request->req, &attributes, 0);
}

static void on_getattr(fuse_req_t req, fuse_ino_t id, struct fuse_file_info *file) {
  FusefsRequest request = fusefs_request(req, id);
  if (fusefs_admit(&request, NULL, OP(STAT), file != NULL ? 0 : FUSEFS_REACH))
    reply_attributes(&request, id);
}

static gint64 from_timespec(struct timespec time) {
  gint64 most = G_MAXINT64 / NANOSECONDS - 1;
  return CLAMP(time.tv_sec, -most, most) * NANOSECONDS + time.tv_nsec;
}

static void set_attributes(FusefsNode *node, const struct stat *wanted, int to_set) {
  node->ctime = fusefs_now();
  if (to_set & FUSE_SET_ATTR_MODE)
    node->mode = (node->mode & S_IFMT) | (wanted->st_mode & ALLPERMS);
  if (to_set & FUSE_SET_ATTR_UID)
    node->uid = wanted->st_uid;
  if (to_set & FUSE_SET_ATTR_GID)
    node->gid = wanted->st_gid;
  if (to_set & FUSE_SET_ATTR_ATIME)
    node->atime = to_set & FUSE_SET_ATTR_ATIME_NOW ? node->ctime : from_timespec(wanted->st_atim);
  if (to_set & FUSE_SET_ATTR_MTIME)
    node->mtime = to_set & FUSE_SET_ATTR_MTIME_NOW ? node->ctime : from_timespec(wanted->st_mtim);
}

static int resize(const FusefsRequest *request, off_t size) {
  return fusefs_file_resize(request->tree, request->node, (guint64)size, request->view->machine);
}

static void on_setattr(fuse_req_t req, fuse_ino_t id, struct stat *wanted, int to_set,
                       struct fuse_file_info *file) {
  FusefsRequest request = fusefs_request(req, id);
  gboolean resizes = (to_set & FUSE_SET_ATTR_SIZE) != 0;
  int access = resizes ? W_OK : FUSEFS_REACH;
  if (!fusefs_admit(&request, NULL, OP(WRITE), file != NULL ? 0 : access) ||
      !fusefs_proceed(&request, fusefs_access_attributes(req, request.node, wanted, to_set)) ||
      !fusefs_proceed(&request, resizes ? resize(&request, wanted->st_size) : 0))
    return;
  set_attributes(request.node, wanted, to_set);
  reply_attributes(&request, id);
}

static void on_access(fuse_req_t req, fuse_ino_t id, int access) {
  FusefsRequest request = fusefs_request(req, id);
  mode_t mode = request.node->mode;
  gboolean runs = S_ISDIR(mode) || (mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0;
  if (fusefs_admit(&request, NULL, OP(STAT), access | FUSEFS_REACH))
    fuse_reply_err(req, (access & X_OK) && !runs ? EACCES : 0);
}

static void on_open(fuse_req_t req, fuse_ino_t id, struct fuse_file_info *file) {
  FusefsRequest request = fusefs_request(req, id);
  int mode = file->flags & O_ACCMODE;
  gboolean truncates = (file->flags & O_TRUNC) != 0;
  int access = (mode != O_WRONLY ? R_OK : 0) | (mode != O_RDONLY || truncates ? W_OK : 0);
  if (!fusefs_admit(&request, NULL, OP(OPEN), access))
    return;
  if (truncates)
    resize(&request, 0);
  /* Cached pages would hide both faults and what other views write. */
  file->direct_io = 1;
  fuse_reply_open(req, file);
}

static void on_read(fuse_req_t req, fuse_ino_t id, size_t size, off_t offset,
                    G_GNUC_UNUSED struct fuse_file_info *file) {
  FusefsRequest request = fusefs_request(req, id);
  const FusefsNode *node = request.node;
  if (!fusefs_admit(&request, NULL, OP(READ), 0))
    return;
  if ((guint64)offset >= node->file.size)
    fuse_reply_buf(req, NULL, 0);
  else
    fuse_reply_buf(req, node->file.bytes + offset, MIN(size, node->file.size - (gsize)offset));
}

static void on_write(fuse_req_t req, fuse_ino_t id, const char *data, size_t size, off_t offset,
                     struct fuse_file_info *file) {
  FusefsRequest request = fusefs_request(req, id);
  gboolean syncs = (file->flags & O_DSYNC) != 0;
  if (!fusefs_admit(&request, NULL, OP(WRITE) | (syncs ? OP(SYNC) : 0), 0))
    return;
  /* The kernel's idea of the end is out of date if another view has written since. */
  guint64 start = file->flags & O_APPEND ? request.node->file.size : (guint64)offset;
  int errnum =
      fusefs_file_write(request.tree, request.node, start, data, size, request.view->machine);
  if (!fusefs_proceed(&request, errnum))
    return;
  if (syncs)
    fusefs_file_sync(request.node);
  fuse_reply_write(req, size);
}

static void on_fallocate(fuse_req_t req, fuse_ino_t id, int mode, off_t offset, off_t length,
                         G_GNUC_UNUSED struct fuse_file_info *file) {
  FusefsRequest request = fusefs_request(req, id);
  FusefsNode *node = request.node;
  int zeroing = FALLOC_FL_PUNCH_HOLE | FALLOC_FL_ZERO_RANGE;
  if (!fusefs_proceed(&request, mode & ~(FALLOC_FL_KEEP_SIZE | zeroing) ? EOPNOTSUPP : 0) ||
      !fusefs_admit(&request, NULL, OP(WRITE), 0))
    return;
  off_t size = (off_t)node->file.size;
  size = mode & FALLOC_FL_KEEP_SIZE ? size : MAX(size, offset + length);
  int errnum = resize(&request, size);
  if (errnum == 0 && (mode & zeroing) && offset < size)
    memset(node->file.bytes + offset, 0, (gsize)MIN(length, size - offset));
  fuse_reply_err(req, errnum);
}

static void on_fsync(fuse_req_t req, fuse_ino_t id, G_GNUC_UNUSED int data_only,
                     G_GNUC_UNUSED struct fuse_file_info *file) {
  FusefsRequest request = fusefs_request(req, id);
  if (!fusefs_admit(&request, NULL, OP(SYNC), 0))
    return;
  if (S_ISREG(request.node->mode))
    fusefs_file_sync(request.node);
  fuse_reply_err(req, 0);
}

static void on_statfs(fuse_req_t req, fuse_ino_t id) {
  FusefsRequest request = fusefs_request(req, id);
  if (!fusefs_admit(&request, NULL, OP(STAT), 0))
    return;
  const FusefsTree *tree = request.server->fs->tree;
  const FusefsSpace *own = request.node->space;
  FusefsLimits limits = tree->limits;
  FusefsLimits used = tree->used;
  if (own->capacity != 0) {
    limits.bytes = own->capacity;
    used.bytes = own->used;
  }
  /* Blocks are as large as they can be while the size is a whole number of them. */
  guint64 block = MIN(BLOCK_SIZE, limits.bytes & -limits.bytes);
  struct statvfs space = {.f_bsize = block,
                          .f_frsize = block,
                          .f_blocks = limits.bytes / block,
                          .f_bfree = (limits.bytes - MIN(used.bytes, limits.bytes)) / block,
                          .f_bavail = fusefs_available(tree, own) / block,
                          .f_files = limits.inodes,
                          .f_namemax = NAME_MAX};
  space.f_ffree = space.f_favail = limits.inodes - used.inodes;
  fuse_reply_statfs(req, &space);
}

void fusefs_add_file_ops(struct fuse_lowlevel_ops *ops) {
  ops->getattr = on_getattr;
  ops->setattr = on_setattr;
  ops->access = on_access;
  ops->open = on_open;
  ops->read = on_read;
  ops->write = on_write;
  ops->fallocate = on_fallocate;
  ops->fsync = on_fsync;
  ops->fsyncdir = on_fsync;
  ops->statfs = on_statfs;
}
