/* The kinds of operation that a fault can strike. */
#pragma once

typedef enum {
  FUSEFS_OP_STAT,
  FUSEFS_OP_OPEN,
  FUSEFS_OP_READ,
  FUSEFS_OP_WRITE,
  FUSEFS_OP_SYNC,
  FUSEFS_OP_MKDIR,
  FUSEFS_OP_REMOVE,
  FUSEFS_OP_RENAME,
  FUSEFS_OP_LIST,
  FUSEFS_N_OPS,
} FusefsOp;

/* A set of operations has bit `1 << op` for each. */
enum {
  FUSEFS_ALL_OPS = (1 << FUSEFS_N_OPS) - 1,
};
