#include "fusefs/request.h"

#include <errno.h>
#include <unistd.h>

#include "fusefs/access.h"

enum {
  NANOSECONDS = 1000000000,
  FOREVER = 1000000000, /* Seconds for which the kernel may keep a name. */
};

FusefsRequest fusefs_request(fuse_req_t req, fuse_ino_t id) {
  FusefsServer *server = fuse_req_userdata(req);
  FusefsRequest request = {req, server, server->fs->tree, fusefs_view(server->fs, id)};
  if (request.view == NULL) {
    request.view = &server->lobby_view;
    request.tree = server->lobby;
  }
  request.node = fusefs_tree_node(request.tree, fusefs_id_ino(id));
  g_assert(request.node != NULL);
  return request;
}

gboolean fusefs_proceed(const FusefsRequest *request, int errnum) {
  if (errnum != 0)
    fuse_reply_err(request->req, errnum);
  return errnum == 0;
}

gboolean fusefs_admit_target(const FusefsRequest *request, const FusefsTarget *target, guint ops) {
  FusefsServer *server = request->server;
  pid_t pid = fuse_req_ctx(request->req)->pid;
  if (pid == server->director)
    return TRUE;
  FusefsRetry *retry = &server->retry;
  if (retry->node == target->node && retry->pid == pid && retry->ops == ops) {
    *retry = (FusefsRetry){0};
    return fusefs_proceed(request, ESTALE);
  }

  FusefsAttempt attempt = {ops, .after = server->after};
  FusefsStrike strike = fusefs_faults_check(&server->fs->faults, target, attempt);
  if (strike.effect.hang || strike.effect.delay > 0) {
    gboolean locks = target->name != NULL || (ops & (OP(WRITE) | OP(SYNC))) != 0;
    fusefs_held_add(&server->held, request->req, server->current, strike, locks);
    return FALSE;
  }
  /* Calls on an open file are not tried again, and a fault without a count strikes both tries. */
  gboolean by_path = target->name != NULL || (ops & (OP(STAT) | OP(OPEN))) != 0;
  if (strike.effect.errnum == ESTALE && strike.counted && by_path)
    *retry = (FusefsRetry){pid, target->node, ops};
  return fusefs_proceed(request, strike.effect.errnum);
}

gboolean fusefs_admit(const FusefsRequest *request, const char *name, guint ops, int access) {
  if (request->view->id == 0 && (access & W_OK) != 0)
    return fusefs_proceed(request, EROFS);
  return (access == 0 ||
          fusefs_proceed(request, fusefs_access(request->req, request->node, access))) &&
         fusefs_admit_target(request, &(FusefsTarget){request->view, request->node, name}, ops);
}

FusefsId fusefs_request_id(const FusefsRequest *request, const FusefsNode *node) {
  const FusefsView *behind = request->view->id == 0 ? node->user_data : NULL;
  if (behind != NULL)
    return fusefs_id(behind->id, behind->top->ino);
  return fusefs_id(request->view->id, node->ino);
}

static struct timespec to_timespec(gint64 time) {
  gint64 fraction = (time % NANOSECONDS + NANOSECONDS) % NANOSECONDS;
  return (struct timespec){time / NANOSECONDS - (time % NANOSECONDS < 0), fraction};
}

struct stat fusefs_stat(FusefsId id, const FusefsNode *node) {
  off_t size = S_ISDIR(node->mode) ? 0 : (off_t)node->file.size;
  return (struct stat){.st_ino = id,
                       .st_mode = node->mode,
                       .st_nlink = node->nlink,
                       .st_uid = node->uid,
                       .st_gid = node->gid,
                       .st_rdev = node->rdev,
                       .st_size = size,
                       .st_blocks = (size + S_BLKSIZE - 1) / S_BLKSIZE,
                       .st_atim = to_timespec(node->atime),
                       .st_mtim = to_timespec(node->mtime),
                       .st_ctim = to_timespec(node->ctime)};
}

void fusefs_reply_entry(const FusefsRequest *request, int errnum, const FusefsNode *node,
                        const struct fuse_file_info *file) {
  if (!fusefs_proceed(request, errnum))
    return;
  FusefsId id = fusefs_request_id(request, node);
  FusefsRequest found = fusefs_request(request->req, id);
  /* The kernel may keep only names that never change behind its back. Another view can change a
   * volume, and a power loss can take a file. Attributes are never kept, or they would hide faults.
   */
  gboolean lasts = request->view->id == 0 || (request->view->local && S_ISDIR(node->mode));
  struct fuse_entry_param entry = {
      .ino = id, .attr = fusefs_stat(id, found.node), .entry_timeout = lasts ? FOREVER : 0};
  int result = file != NULL ? fuse_reply_create(request->req, &entry, file)
                            : fuse_reply_entry(request->req, &entry);
  found.node->refs += result == 0;
}
