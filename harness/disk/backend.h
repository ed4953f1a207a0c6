/* Private to disk/: what a back end must do, and the state that both share.
 *
 * A back end makes plain system calls, or imitates them. Faults, waiting and the calls that are
 * made of several others are the same code for both, which is what keeps their results equal. */
#pragma once

#include "disk/root.h"
#include "fusefs/fs.h"

/* Where a path leads, as far as faults care. */
typedef struct {
  FusefsId dir;       /* The directory that holds the last name, or 0 if the way there is barred. */
  FusefsId node;      /* What that name shows, or 0 if nothing. */
  gboolean is_dir;    /* Of the node. */
  gboolean mounted;   /* The node is the root of a mount. */
  gboolean read_only; /* The node's mount, or the directory's if there is no node. */
} SimSpot;

/* A view of some contents. */
typedef struct {
  FusefsId top;
  char *dir; /* Its path in the FUSE mount. NULL in memory. */
} SimViewRef;

/* What a write is to do. */
typedef struct {
  const char *data; /* Replace the contents with this, unless it is NULL. */
  gboolean sync;
} SimWrite;

/* Paths have no trailing slash, and "." is the root. Unless a member says otherwise it returns 0 or
 * an errno, and treats symlinks as the system call of its name does. */
typedef struct {
  void (*free)(SimDisk *disk);
  FusefsReply (*execute)(SimDisk *disk, const FusefsCommand *command);
  int (*open_root)(SimRoot *root);
  /* Sets the state of `bind` to a mount, which hangs nowhere, of `path` in its `node`. */
  int (*open_private_root)(SimRoot *bind, const char *path, gboolean read_only);
  void (*close_root)(SimRoot *root);

  /* Leaves zero whatever does not lie on this disk. */
  SimSpot (*locate)(SimRoot *root, const char *path, gboolean follow);

  int (*stat)(SimRoot *root, const char *path, gboolean follow, mode_t *out_mode,
              gboolean *out_mounted);
  int (*lstat)(SimRoot *root, const char *path, struct stat *out); /* Only the mode and size. */
  int (*mkdir)(SimRoot *root, const char *path, mode_t mode);
  int (*symlink)(SimRoot *root, const char *target, const char *path);
  int (*remove)(SimRoot *root, const char *path);
  int (*rename)(SimRoot *root, const char *from, const char *to);
  int (*list)(SimRoot *root, const char *path, GPtrArray *names);
  int (*write)(SimRoot *root, const char *path, SimWrite write); /* Creates the file. */
  int (*read)(SimRoot *root, const char *path, char **out_data);

  /* Mounts `source`, which lies in `view`, or in the root if that is NULL. */
  int (*mount)(SimRoot *root, const SimViewRef *view, const char *source, const char *target,
               gboolean read_only);
  int (*unmount)(SimRoot *root, const char *path, gboolean lazy);
  int (*unmount_all)(SimRoot *root);
  int (*pin)(SimRoot *root, const char *path, gpointer *out_pin);
  GDestroyNotify unpin;

  /* Calls sim_disk_report_mount() for each. */
  int (*list_mounts)(SimDisk *disk, SimDiskMountFunc func, gpointer data);
} SimBackend;

struct SimDisk {
  const SimBackend *backend;
  gpointer state; /* The back end's. */
  const char *host_dir;
  SimSched *sched;
  GPtrArray *roots;
  GPtrArray *contents;
  GPtrArray *viewed;  /* By view ID, the SimContents that it shows, or NULL. */
  GHashTable *faults; /* From the ID of each that is armed to whether it hangs; or NULL. */
  SimCond healed;
};

struct SimRoot {
  SimDisk *disk;
  gpointer state; /* The back end's. */
  char *name;     /* NULL for the host's root. */
  SimRoot *node;  /* The root that a private bind was made from; else NULL. */
  guint machine;
  FusefsId top;
  guint deaths;              /* How often its mounts were killed. */
  gboolean has_failed_views; /* Dead or detached ones. */
  GHashTable *pins;          /* ID to the back end's pin, or NULL. */
  guint last_pin;
};

/* Each sets the disk's `backend` and `state`. */
void sim_memory_disk_init(SimDisk *disk);
gboolean sim_fuse_disk_init(SimDisk *disk, SimFuseLink *link, GError **error);

/* Lets go of the SimRoot's pins and its back end's state. */
void sim_root_close(gpointer data);

/* Gives the root's living view of `contents`, which own it. */
int sim_contents_view(SimContents *contents, SimRoot *root, const SimViewRef **out_view);

/* See sim_contents_adopt(). 0 takes them back. */
void sim_contents_move(SimContents *contents, FusefsId directory);

/* Tells `func` of a mount that shows a part of the view numbered `view`. */
void sim_disk_report_mount(SimRoot *root, const char *path, guint view, SimDiskMountFunc func,
                           gpointer data);
