/* Seeded operations, and two ways to carry them out that share no code. */
#pragma once

#include "rig.h"

typedef enum {
  DO_STAT,
  DO_IS_MOUNT_POINT,
  DO_MKDIR,
  DO_REMOVE,
  DO_RENAME,
  DO_SYMLINK,
  DO_LIST,
  DO_TOUCH,
  DO_WRITE,
  DO_READ,
  DO_MOUNT,
  DO_BIND,
  DO_UNMOUNT,
  DO_PIN,
  DO_UNPIN,
  N_PLAIN_VERBS,
  /* tmpfs has nothing like these. */
  DO_MKDIR_ALL = N_PLAIN_VERBS,
  DO_REMOVE_ALL,
  DO_BREAK,
  DO_HEAL,
  DO_KILL,
  DO_LOSE_POWER,
  DO_CLEAR,
  DO_FLUSH,
  DO_DETACH,
  DO_RESIZE,
  N_VERBS,
} Verb;

typedef struct {
  Verb verb;
  guint root;
  guint volume;
  char path[32];
  char other[32]; /* The source, the symlink's target or the data. */
  gboolean flag;  /* Read-only, lazy or synced; for a fault, that it strikes the volume. */
  SimDiskFault fault;
} Operation;

/* A plain operation is on the first root. The others keep mount points out of volumes: when one
 * node removes a directory that another has mounted on, the kernel notices only at the next lookup.
 */
Operation operation_choose(GRand *rand, gboolean plain);
char *operation_describe(const Operation *operation);

/* What lasts between operations. */
typedef struct {
  guint pin;
  SimRoot *pinned; /* Or NULL. */
  GQueue faults;
} DiskState;

/* Each returns an errno, and appends what it found to `found`. */
int operation_on_disk(const Operation *operation, Rig *rig, DiskState *state, GString *found);

/* The process's root must be the node's, and its working directory must hold "0" and "1". */
int operation_on_kernel(const Operation *operation, int *pin, GString *found);
