/* One machine's sight of a directory tree. Several machines can see the same files, each under
 * node IDs of its own, so that a fault can strike one of them and spare the rest. */
#pragma once

#include "fusefs/tree.h"

typedef struct FusefsView {
  guint id; /* From 1. */
  guint machine;
  FusefsNode *top;
  gboolean local;           /* The machine's own disk, which no other view shows. */
  gboolean dead;            /* Every operation gives ENOTCONN. */
  gboolean detached;        /* Every operation but a stat gives EIO. */
  struct FusefsView *older; /* The machine's previous view that is neither local nor dead. */
} FusefsView;

/* A node as one view shows it. The kernel has this as its node ID and its inode number. */
typedef guint64 FusefsId;

static inline FusefsId fusefs_id(guint view, guint32 ino) {
  return (guint64)view << 32 | ino;
}

static inline guint fusefs_id_view(FusefsId id) {
  return (guint)(id >> 32);
}

static inline guint32 fusefs_id_ino(FusefsId id) {
  return (guint32)id;
}
