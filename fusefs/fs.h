/* A whole filesystem: a tree, its views and its faults, with the commands that direct them.
 *
 * Commands are plain data, so that they run alike here and in a server process (channel.h). */
#pragma once

#include "fusefs/fault.h"

typedef struct {
  FusefsTree *tree;
  GPtrArray *views;         /* By ID. */
  GHashTable *newest_views; /* By machine; see FusefsView.older. */
  FusefsFaults faults;
} Fusefs;

/* A top is named by its ID in view 0, which belongs to no machine. A server's reply about a new
 * view also has, as its `data`, the view's path in the mount. */
typedef enum {
  FUSEFS_ADD_TOP,    /* Gives the `id` of a new top. */
  FUSEFS_ADD_LOCAL,  /* Gives the `id` of a new top in a new view, `machine`'s own, named `path`. */
  FUSEFS_ADD_VIEW,   /* Gives the `id` of the top `at` in a new view for `machine`, labelled `path`.
                      */
  FUSEFS_KILL_VIEWS, /* Kills the views of `machine`, but for its local one. */
  FUSEFS_LOSE_POWER, /* Drops what `machine` has not synced. */
  FUSEFS_FLUSH,      /* Syncs what `machine` wrote under the top `at`. */
  FUSEFS_DETACH,     /* Detaches the view of `at`, and drops what its machine has not synced there.
                      * The `count` is 1 if there was any. */
  FUSEFS_RESIZE,     /* Sets the `capacity` of the top `at`. */
  FUSEFS_ARM,        /* Arms `rule` on `path` beneath `at`, and gives the fault's `id`. */
  FUSEFS_HEAL,       /* Heals `fault`. */
  FUSEFS_COUNT,      /* Gives the `count` of the strikes of `fault`, healed or not. */
  FUSEFS_CHECK,      /* Gives the `strike` for an `attempt` on `at`, or on the name `path` in it. */
  FUSEFS_PUT,        /* Writes and syncs `data` at `path` beneath `at`, making directories. */
  FUSEFS_GET,        /* Gives the `data` at `path` beneath `at`. Neither follows symlinks. */
  FUSEFS_CLEAR,      /* Empties the directory `at`. */
} FusefsVerb;

typedef struct {
  FusefsVerb verb;
  guint machine;
  FusefsId at;
  FusefsId to; /* In the check of a rename, where it goes; `data` is the new name. */
  guint fault;
  guint64 capacity;
  FusefsAttempt attempt;
  FusefsRule rule;
  const char *path;
  const char *data;
} FusefsCommand;

typedef struct {
  int errnum;
  guint64 id;
  guint64 count;
  FusefsStrike strike;
  char *data; /* The caller frees it. */
} FusefsReply;

Fusefs *fusefs_new(FusefsLimits limits);
void fusefs_free(Fusefs *fs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fusefs, fusefs_free)

/* Returns the view that an ID lies in, or NULL. */
FusefsView *fusefs_view(const Fusefs *fs, FusefsId id);

FusefsReply fusefs_execute(Fusefs *fs, const FusefsCommand *command);
