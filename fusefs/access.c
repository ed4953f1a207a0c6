#include "fusefs/access.h"

#include <errno.h>
#include <unistd.h>

enum {
  MAX_GROUPS = 256,
};

static gboolean in_group(fuse_req_t req, gid_t gid) {
  if (fuse_req_ctx(req)->gid == gid)
    return TRUE;
  gid_t groups[MAX_GROUPS];
  int count = fuse_req_getgroups(req, MAX_GROUPS, groups);
  for (int i = 0; i < MIN(count, MAX_GROUPS); i++)
    if (groups[i] == gid)
      return TRUE;
  return FALSE;
}

static gboolean permits(fuse_req_t req, const FusefsNode *node, mode_t access) {
  mode_t group = node->mode >> 3 & access;
  mode_t others = node->mode & access;
  if (fuse_req_ctx(req)->uid == node->uid)
    return (node->mode >> 6 & access) == access;
  return (group != others && in_group(req, node->gid) ? group : others) == access;
}

int fusefs_access(fuse_req_t req, const FusefsNode *node, int access) {
  if (fuse_req_ctx(req)->uid == 0)
    return 0;
  for (const FusefsNode *dir = fusefs_parent(node); dir != NULL; dir = fusefs_parent(dir))
    if (!permits(req, dir, X_OK))
      return EACCES;
  return permits(req, node, access & (R_OK | W_OK | X_OK)) ? 0 : EACCES;
}

int fusefs_access_entry(fuse_req_t req, const FusefsNode *dir, const char *name) {
  uid_t uid = fuse_req_ctx(req)->uid;
  FusefsNode *node = NULL;
  if (uid == 0 || uid == dir->uid || (dir->mode & S_ISVTX) == 0 ||
      fusefs_lookup(dir, name, &node) != 0)
    return 0;
  return uid == node->uid ? 0 : EPERM;
}

int fusefs_access_attributes(fuse_req_t req, const FusefsNode *node, const struct stat *wanted,
                             int to_set) {
  uid_t uid = fuse_req_ctx(req)->uid;
  if (uid == 0)
    return 0;
  if ((to_set & FUSE_SET_ATTR_UID) && (wanted->st_uid != node->uid || uid != node->uid))
    return EPERM;
  if ((to_set & FUSE_SET_ATTR_GID) && wanted->st_gid != node->gid && !in_group(req, wanted->st_gid))
    return EPERM;
  if (uid == node->uid)
    return 0;
  if (to_set & (FUSE_SET_ATTR_MODE | FUSE_SET_ATTR_GID))
    return EPERM;
  if ((to_set & FUSE_SET_ATTR_SIZE) || !(to_set & (FUSE_SET_ATTR_ATIME | FUSE_SET_ATTR_MTIME)))
    return 0;
  /* Whoever may write a file may touch it. */
  gboolean now = (to_set & FUSE_SET_ATTR_ATIME_NOW) && (to_set & FUSE_SET_ATTR_MTIME_NOW);
  return now ? fusefs_access(req, node, W_OK) : EPERM;
}
