/* Checkpoints: files that are written beside their place, then renamed into it. */
#pragma once

#include "systems/mesos/model/host.h"

/* How long an unsynced checkpoint is at the mercy of a power loss, as by Linux's default. */
#define MESOS_WRITEBACK_DELAY (30 * SIM_SECOND)

/* Saves `text`, and aborts the agent if it cannot. */
gboolean mesos_checkpoint(MesosHost *host, const char *path, const char *text, GError **error);

/* Writes a checkpoint from before the scenario began, unless a fixture has put one there. */
gboolean mesos_checkpoint_seed(MesosHost *host, const char *path, const char *text, GError **error);

/* Sets `*out_text` to NULL if the file is absent or empty. */
gboolean mesos_checkpoint_read(const MesosHost *host, const char *path, char **out_text,
                               GError **error);

/* Removes the checkpoint at `path`, as part of the file or directory `tree`. Aborts the agent if
 * it cannot. */
gboolean mesos_checkpoint_remove(MesosHost *host, const char *path, const char *tree,
                                 GError **error);
