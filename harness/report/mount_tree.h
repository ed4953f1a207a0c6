/* Draws mounts as a tree, in which a target hangs from the stage that it was published from. */
#pragma once

#include "report/terminal_writer.h"

typedef struct {
  const char *heading; /* A node or a plugin's root. It is written where it changes. */
  const char *path;
  const char *volume; /* What really shows there. */
  gboolean hangs;     /* From the nearest row above it that does not. */
  gboolean faint;
  const char *fault;  /* Such as "✗ not data", or NULL. */
  const char *remark; /* Such as "(covered)", or NULL. */
} SimMountTreeRow;

/* Writes `rows`, an array of those, then a line for the mounts that were left out or for none. */
void sim_mount_tree_write(SimTerminalWriter *writer, const GArray *rows, guint left_out);
