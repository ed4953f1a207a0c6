/* Permission checks. The kernel could make them, but only by asking for the attributes of every
 * directory on the way, and a fault on one of those would then fail an unmount beneath it.
 *
 * Root may do anything. Each function returns 0 or an errno. */
#pragma once

#include <fuse_lowlevel.h>

#include "fusefs/tree.h"

/* Asks only that the directories above the node can be searched. */
#define FUSEFS_REACH 8

/* Whether the caller can reach the node and has `access` to it: any of R_OK, W_OK and X_OK. */
int fusefs_access(fuse_req_t req, const FusefsNode *node, int access);

/* Whether a sticky bit on `dir` lets the caller remove or replace `name`. */
int fusefs_access_entry(fuse_req_t req, const FusefsNode *dir, const char *name);

/* Whether the caller may set the mode, owner and times that `to_set` names. */
int fusefs_access_attributes(fuse_req_t req, const FusefsNode *node, const struct stat *wanted,
                             int to_set);
