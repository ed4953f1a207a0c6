/* The files that real programs start from. Both functions make missing folders. */
#pragma once

#include <glib.h>

/* Replaces the file in one step. */
gboolean sim_write_file(const char *path, const char *text, int mode, GError **error);

gboolean sim_write_link(const char *path, const char *target, GError **error);
