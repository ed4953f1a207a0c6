/* The requests that find, make and remove names. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "fusefs/access.h"
#include "fusefs/file.h"
#include "fusefs/request.h"

/* If the lookup of a name that exists fails, the kernel silently drops the mounts beneath it. So
 * only that of a missing name meets faults. */
static void on_lookup(fuse_req_t req, fuse_ino_t parent, const char *name) {
  FusefsRequest dir = fusefs_request(req, parent);
  FusefsNode *node = NULL;
  int errnum = fusefs_lookup(dir.node, name, &node);
  if (errnum == 0 || fusefs_admit(&dir, name, 0, X_OK))
    fusefs_reply_entry(&dir, errnum, node, NULL);
}

static void on_forget(fuse_req_t req, fuse_ino_t id, uint64_t count) {
  FusefsRequest request = fusefs_request(req, id);
  fusefs_tree_unref(request.tree, request.node, count);
  fuse_reply_none(req);
}

static void make(fuse_req_t req, fuse_ino_t parent, const char *name, guint ops, FusefsSpec spec,
                 const struct fuse_file_info *file) {
  FusefsRequest dir = fusefs_request(req, parent);
  if (!fusefs_admit(&dir, name, ops, W_OK | X_OK))
    return;
  spec.uid = fuse_req_ctx(req)->uid;
  spec.gid = fuse_req_ctx(req)->gid;
  FusefsNode *node = NULL;
  int errnum = S_ISREG(spec.mode)
                   ? fusefs_file_create(dir.tree, dir.node, name, &spec, dir.view->machine, &node)
                   : fusefs_make(dir.tree, dir.node, name, &spec, &node);
  fusefs_reply_entry(&dir, errnum, node, file);
}

static void on_mkdir(fuse_req_t req, fuse_ino_t parent, const char *name, mode_t mode) {
  make(req, parent, name, OP(MKDIR), (FusefsSpec){.mode = S_IFDIR | mode}, NULL);
}

static void on_mknod(fuse_req_t req, fuse_ino_t parent, const char *name, mode_t mode, dev_t rdev) {
  make(req, parent, name, OP(WRITE), (FusefsSpec){.mode = mode, .rdev = (guint32)rdev}, NULL);
}

static void on_symlink(fuse_req_t req, const char *target, fuse_ino_t parent, const char *name) {
  make(req, parent, name, OP(WRITE), (FusefsSpec){.mode = S_IFLNK | 0777, .target = target}, NULL);
}

static void on_create(fuse_req_t req, fuse_ino_t parent, const char *name, mode_t mode,
                      struct fuse_file_info *file) {
  file->direct_io = 1;
  make(req, parent, name, OP(OPEN), (FusefsSpec){.mode = mode}, file);
}

static gboolean admit_removal(const FusefsRequest *dir, const char *name) {
  return fusefs_admit(dir, name, OP(REMOVE), W_OK | X_OK) &&
         fusefs_proceed(dir, fusefs_access_entry(dir->req, dir->node, name));
}

static void on_unlink(fuse_req_t req, fuse_ino_t parent, const char *name) {
  FusefsRequest dir = fusefs_request(req, parent);
  if (admit_removal(&dir, name))
    fuse_reply_err(req, fusefs_unlink(dir.tree, dir.node, name));
}

static void on_rmdir(fuse_req_t req, fuse_ino_t parent, const char *name) {
  FusefsRequest dir = fusefs_request(req, parent);
  if (admit_removal(&dir, name))
    fuse_reply_err(req, fusefs_rmdir(dir.tree, dir.node, name));
}

/* Whether `name` in `dir` may become, or stop being, a name for something in the view of `other`.
 */
static int check_end(const FusefsRequest *dir, const char *name, const FusefsRequest *other) {
  if (dir->view != other->view)
    return EXDEV;
  if (dir->view->id == 0)
    return EROFS;
  int errnum = fusefs_access(dir->req, dir->node, W_OK | X_OK);
  return errnum != 0 ? errnum : fusefs_access_entry(dir->req, dir->node, name);
}

static void on_rename(fuse_req_t req, fuse_ino_t parent, const char *name, fuse_ino_t new_parent,
                      const char *new_name, unsigned flags) {
  FusefsRequest from = fusefs_request(req, parent);
  FusefsRequest to = fusefs_request(req, new_parent);
  FusefsTarget target = {from.view, from.node, name, to.node, new_name};
  if (fusefs_proceed(&from, check_end(&from, name, &to)) &&
      fusefs_proceed(&from, check_end(&to, new_name, &from)) &&
      fusefs_admit_target(&from, &target, OP(RENAME)))
    fuse_reply_err(req, fusefs_rename(from.tree, from.node, name, to.node, new_name, flags));
}

static void on_link(fuse_req_t req, fuse_ino_t id, fuse_ino_t new_parent, const char *new_name) {
  FusefsRequest from = fusefs_request(req, id);
  FusefsRequest to = fusefs_request(req, new_parent);
  if (fusefs_proceed(&to, check_end(&to, new_name, &from)) &&
      fusefs_admit(&to, new_name, OP(WRITE), 0))
    fusefs_reply_entry(&to, fusefs_link(to.tree, from.node, to.node, new_name), from.node, NULL);
}

/* It is a part of looking up a path, so it meets no fault. */
static void on_readlink(fuse_req_t req, fuse_ino_t id) {
  fuse_reply_readlink(req, fusefs_request(req, id).node->file.bytes);
}

void fusefs_add_name_ops(struct fuse_lowlevel_ops *ops) {
  ops->lookup = on_lookup;
  ops->forget = on_forget;
  ops->mkdir = on_mkdir;
  ops->mknod = on_mknod;
  ops->symlink = on_symlink;
  ops->create = on_create;
  ops->unlink = on_unlink;
  ops->rmdir = on_rmdir;
  ops->rename = on_rename;
  ops->link = on_link;
  ops->readlink = on_readlink;
}
