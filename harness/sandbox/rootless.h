/* A sandbox for a program that expects to manage the machine, and must not get to. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* Whether this process's user owns the kernel's settings, under whatever number it has here. */
gboolean sim_is_machine_root(void);

/* The rest is private to sandbox/. */

/* Makes root in the new user namespace of the process `pid` stand for the host's "nobody". */
gboolean sim_rootless_map_user(pid_t pid, GError **error);

/* In that process: becomes that user, for good. */
gboolean sim_rootless_become_user(GError **error);

/* Adds to the new root, which is still writable, what such a program looks for. */
gboolean sim_rootless_furnish(GError **error);
