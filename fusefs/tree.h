/* Directories, files and their names, in memory. For one thread.
 *
 * Functions that can fail return 0 or the errno that Linux gives. A name is one path component,
 * and neither "." nor "..". Permissions are stored here and checked in access.h. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

typedef struct FusefsTree FusefsTree;
typedef struct FusefsNode FusefsNode;
typedef struct FusefsEntry FusefsEntry;
typedef struct FusefsUnsynced FusefsUnsynced;

typedef struct {
  guint64 bytes;  /* In all files together. Holes count. */
  guint64 inodes; /* As on tmpfs, each hard link counts as one. */
} FusefsLimits;

/* What a top and all beneath it hold, as one filesystem. */
typedef struct {
  guint64 capacity; /* In bytes, or 0 for only the tree's limit. */
  guint64 used;
} FusefsSpace;

/* One name of a node. */
struct FusefsEntry {
  FusefsNode *dir;
  FusefsNode *node;
  FusefsEntry *next_alias; /* The node's next name. */
  GList link;              /* In the directory's entries. */
  char name[];
};

/* A node lives while it has a name or a reference. */
struct FusefsNode {
  guint32 ino; /* From 1. Used again once the node is freed. */
  mode_t mode;
  uid_t uid;
  gid_t gid;
  guint32 rdev;
  guint32 nlink;      /* 0 once it is removed. */
  gint64 atime;       /* In nanoseconds since 1970, */
  gint64 mtime;       /* as is this, */
  gint64 ctime;       /* and this. */
  guint64 refs;       /* Besides its names. */
  FusefsEntry *names; /* NULL for a top, and once it is removed. */
  FusefsSpace *space; /* Its top's. */
  gpointer user_data;
  union {
    struct {
      GQueue entries;    /* Of FusefsEntry, oldest first. */
      GHashTable *index; /* The same by name, once there are many. */
    } dir;
    struct {
      char *bytes; /* Of a regular file, or a symlink's target with a NUL after it. */
      gsize size;
      gsize room;
      FusefsUnsynced *unsynced;
    } file;
  };
};

struct FusefsTree {
  FusefsLimits limits;
  FusefsLimits used;
  guint64 removed_bytes; /* In files that only a reference keeps. These have a limit apart. */
  GPtrArray *nodes;      /* By inode number. */
  GArray *free_inos;
  GPtrArray *spaces;
  GHashTable *unsynced; /* By machine, then by FusefsSpace, a GQueue of FusefsNode. Or NULL. */
};

/* What a new node is to be. */
typedef struct {
  mode_t mode; /* With its type. */
  uid_t uid;
  gid_t gid;
  guint32 rdev;
  const char *target; /* Of a symlink. */
} FusefsSpec;

FusefsTree *fusefs_tree_new(FusefsLimits limits);

/* Frees every node, whatever references remain. */
void fusefs_tree_free(FusefsTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FusefsTree, fusefs_tree_free)

/* Adds a directory that has no parent and lasts as long as the tree. */
FusefsNode *fusefs_tree_add_top(FusefsTree *tree);

/* Returns the node with this number, or NULL. */
FusefsNode *fusefs_tree_node(const FusefsTree *tree, guint32 ino);

void fusefs_tree_unref(FusefsTree *tree, FusefsNode *node, guint64 count);

/* How many more bytes a filesystem can take. */
guint64 fusefs_available(const FusefsTree *tree, const FusefsSpace *space);

int fusefs_lookup(const FusefsNode *dir, const char *name, FusefsNode **out_node);

/* `out_node` may be NULL. */
int fusefs_make(FusefsTree *tree, FusefsNode *dir, const char *name, const FusefsSpec *spec,
                FusefsNode **out_node);
int fusefs_link(FusefsTree *tree, FusefsNode *node, FusefsNode *dir, const char *name);
int fusefs_unlink(FusefsTree *tree, FusefsNode *dir, const char *name);
int fusefs_rmdir(FusefsTree *tree, FusefsNode *dir, const char *name);

/* `flags` is 0, RENAME_NOREPLACE or RENAME_EXCHANGE. */
int fusefs_rename(FusefsTree *tree, FusefsNode *from_dir, const char *from, FusefsNode *to_dir,
                  const char *to, guint flags);

/* Removes all that a directory holds. */
void fusefs_clear(FusefsTree *tree, FusefsNode *dir);

/* The directory that holds the node's first name, or NULL. */
FusefsNode *fusefs_parent(const FusefsNode *node);

/* Whether `node` is `ancestor` or lies beneath it. */
gboolean fusefs_is_within(const FusefsNode *node, const FusefsNode *ancestor);

/* Puts "/a/b" in front of `path` for a node at a/b beneath `ancestor`, or beneath its top if that
 * is NULL. Returns FALSE if the node is not there. */
gboolean fusefs_prepend_path(const FusefsNode *node, const FusefsNode *ancestor, GString *path);

/* The time, as nodes keep it. */
gint64 fusefs_now(void);
