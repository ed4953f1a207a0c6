/* The system calls of one node, for models, the plugin and tasks.
 *
 * Paths are relative to the root and cannot leave it: as under chroot, ".." stops there and an
 * absolute symlink starts there. "" is the root, and a final slash is ignored. Each function
 * returns 0 or the errno that Linux gives, because callers branch on it. A hang or delay parks the
 * calling fiber, and keeps the mount busy. On a cancelled fiber nothing is done, and the result is
 * ECANCELED. */
#pragma once

#include "disk/disk.h"

typedef enum {
  SIM_FILE_REGULAR,
  SIM_FILE_DIRECTORY,
  SIM_FILE_SYMLINK,
  SIM_FILE_OTHER,
} SimFileType;

/* Does not follow a final symlink. `out_type` may be NULL. */
int sim_root_stat(SimRoot *root, const char *path, SimFileType *out_type);

typedef struct {
  SimFileType type;
  guint64 size; /* Of a regular file, else 0. */
} SimPeek;

/* The same for the harness's own bookkeeping: it meets no fault, and works on a cancelled fiber.
 * `out` may be NULL. */
int sim_root_peek(SimRoot *root, const char *path, SimPeek *out);

/* Reads a file in the same way. */
int sim_root_peek_data(SimRoot *root, const char *path, char **out_data);

/* Stats the path, then asks whether something is mounted on it. */
int sim_root_is_mount_point(SimRoot *root, const char *path, gboolean *out_mounted);

int sim_root_mkdir(SimRoot *root, const char *path, guint mode);

/* Like `mkdir -p`: stats the path, and makes it and its parents unless it is a directory. */
int sim_root_mkdir_all(SimRoot *root, const char *path, guint mode);

/* Removes a file, a symlink or an empty directory. */
int sim_root_remove(SimRoot *root, const char *path);

/* Like `rm -r`, so it does descend into mounts. A missing path is no error. */
int sim_root_remove_all(SimRoot *root, const char *path);

int sim_root_rename(SimRoot *root, const char *from, const char *to);
int sim_root_symlink(SimRoot *root, const char *target, const char *path);

/* Gives the sorted names in a directory. */
int sim_root_list(SimRoot *root, const char *path, GStrv *out_names);

/* Makes an empty file unless one is there. */
int sim_root_touch(SimRoot *root, const char *path);

/* Creates or replaces the file's contents. Its directory must exist. */
int sim_root_write(SimRoot *root, const char *path, const char *data, gboolean sync);
int sim_root_read(SimRoot *root, const char *path, char **out_data);

/* Mounts a volume's directory on `target`, or with `file` that one file of it. */
int sim_root_mount(SimRoot *root, SimContents *contents, const char *file, const char *target,
                   gboolean read_only);

/* Binds whatever is at `source` on `target`. Binding again stacks. */
int sim_root_bind(SimRoot *root, const char *source, const char *target, gboolean read_only);

/* Removes the topmost mount on `path`. With `lazy`, even a busy one, and all mounts inside it. On
 * the host's root, a mount that was not made through these functions gives EPERM. */
int sim_root_unmount(SimRoot *root, const char *path, gboolean lazy);

/* Keeps the mount that holds `path` busy until unpinned. A pin lost with the power is ignored. */
int sim_root_pin(SimRoot *root, const char *path, guint *out_pin);
void sim_root_unpin(SimRoot *root, guint pin);

/* Binds what is on `path` where no other process can see or unmount it, as a container's runtime
 * does. The result is a root whose "" is that directory or file. It meets no fault, does not keep
 * `path` busy, and must be released before the disk is freed. */
int sim_root_bind_privately(SimRoot *root, const char *path, gboolean read_only, SimRoot **out);

/* For such a root. It is unmounted with the last reference. */
SimRoot *sim_root_ref(SimRoot *root);
void sim_root_unref(SimRoot *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimRoot, sim_root_unref)
