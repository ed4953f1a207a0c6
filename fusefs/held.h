/* Private to the server: requests whose replies a hang or a delay withholds. */
#pragma once

#include <fuse_lowlevel.h>

#include "fusefs/fault.h"

/* All zero is a valid, empty set. */
typedef struct {
  GQueue requests;
  gint64 next_look;  /* When to see whether the director is stuck, */
  guint stuck_looks; /* and how many times in a row it was. */
} FusefsHeld;

/* Handles a request afresh, sparing it the faults up to `after`. */
typedef void (*FusefsResumeFunc)(const struct fuse_buf *message, guint after, gpointer data);

/* Answers all with ECONNABORTED. */
void fusefs_held_clear(FusefsHeld *held);

/* Copies `message`. `locks` says that the caller holds a lock in the kernel while it waits. */
void fusefs_held_add(FusefsHeld *held, fuse_req_t req, const struct fuse_buf *message,
                     FusefsStrike strike, gboolean locks);

/* Ends the hangs of one fault, at the next tending. */
void fusefs_held_heal(FusefsHeld *held, guint fault);

/* Resumes those whose wait is over, and gives EINTR to those that a signal interrupted. Returns the
 * milliseconds until it must be called again, or -1. */
int fusefs_held_tend(FusefsHeld *held, pid_t director, FusefsResumeFunc resume, gpointer data);
