/* Private to the server: a request from the kernel, and what each handler does first with it. */
#pragma once

#include <fuse_lowlevel.h>

#include "fusefs/fs.h"
#include "fusefs/held.h"
#include "fusefs/server.h"

#define OP(name) (1U << FUSEFS_OP_##name)

/* The last ESTALE that was given. The kernel tries once more after that errno, and the second try
 * must not count as an operation of its own. */
typedef struct {
  pid_t pid;
  const FusefsNode *node;
  guint ops;
} FusefsRetry;

struct FusefsServer {
  Fusefs *fs;
  /* The directories above the views, which are view 0. An entry that stands for a view has that
   * view as its user_data. */
  FusefsTree *lobby;
  FusefsView lobby_view;

  struct fuse_session *session;
  struct fuse_buf buffer;
  int channel; /* Or -1. */
  pid_t director;

  const struct fuse_buf *current; /* The request being handled, */
  guint after;                    /* and the last fault that it has waited out. */
  FusefsHeld held;
  FusefsRetry retry;
  GHashTable *listings; /* Of the directories that are open. */
};

typedef struct {
  fuse_req_t req;
  FusefsServer *server;
  FusefsTree *tree;
  const FusefsView *view;
  FusefsNode *node;
} FusefsRequest;

FusefsRequest fusefs_request(fuse_req_t req, fuse_ino_t id);

/* Each returns TRUE if the handler is to go on. Otherwise the request is answered or held. */

/* For `ops` on the node, or on `name` in it, by a caller who needs `access` (R_OK, W_OK, X_OK) to
 * the node. With 0 no permission is needed, not even to reach it. */
gboolean fusefs_admit(const FusefsRequest *request, const char *name, guint ops, int access);

/* For a rename or link from `target`, which names both ends. Checks only faults. */
gboolean fusefs_admit_target(const FusefsRequest *request, const FusefsTarget *target, guint ops);

/* Answers with `errnum` unless it is 0. */
gboolean fusefs_proceed(const FusefsRequest *request, int errnum);

/* The ID of a node in the request's view. For an entry of the lobby, that of the view behind it. */
FusefsId fusefs_request_id(const FusefsRequest *request, const FusefsNode *node);

struct stat fusefs_stat(FusefsId id, const FusefsNode *node);

/* Answers with `node`, or with `errnum` unless it is 0. With `file`, it answers a create. */
void fusefs_reply_entry(const FusefsRequest *request, int errnum, const FusefsNode *node,
                        const struct fuse_file_info *file);

/* Each adds its handlers. */
void fusefs_add_name_ops(struct fuse_lowlevel_ops *ops);
void fusefs_add_file_ops(struct fuse_lowlevel_ops *ops);
void fusefs_add_listing_ops(struct fuse_lowlevel_ops *ops);
