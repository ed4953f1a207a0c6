/* Private to sandbox/: why this machine refused something, and how to mend that. */
#pragma once

#include <glib.h>

#define SIM_FUSE_DEVICE "/dev/fuse"

typedef enum {
  SIM_NEED_DEVICE,
  SIM_NEED_NAMESPACES, /* And the right to mount in them. */
  SIM_NEED_PROC,       /* A fresh one, and likewise sysfs. */
} SimNeed;

/* The kind of container that we are in, such as "Docker", or NULL. `root` is "/" but in tests. */
const char *sim_machine_container(const char *root);

/* What to do about `errnum`, in one line, or NULL if it is no matter of settings. */
const char *sim_machine_remedy(const char *root, SimNeed need, int errnum);

/* Comes between what went wrong and its remedy, in a message. */
#define SIM_REMEDY_SEPARATOR "; "

/* Sets `error` to `what`, the text of `errnum` and the remedy, and returns FALSE. */
gboolean sim_machine_refused(GError **error, int errnum, SimNeed need, const char *what);
