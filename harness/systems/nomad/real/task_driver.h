/* A task driver for one boot of one client, speaking Nomad's public plugin protocol.
 *
 * Nomad gives CSI volumes only to drivers that isolate tasks, and its own need root and cgroups.
 * The program that it starts as this driver is a script that names a socket served here. */
#pragma once

#include "systems/nomad/real/tasks.h"

typedef struct NomadRealTaskDriver NomadRealTaskDriver;

typedef struct {
  SimSched *sched;
  NomadRealTasks *tasks;
  const char *dir;         /* The client's folder. */
  const char *plugin_root; /* As that client sees it. */
  guint boot;              /* Counts the client's starts. */

  /* Returns the world's allocation with that ID, or NULL if it has none. It may wait. */
  SimAlloc *(*find_alloc)(const char *id, gpointer data);
  gpointer data;
} NomadRealTaskDriverOptions;

/* Installs the script and listens. What `options` points to must outlive the driver. */
NomadRealTaskDriver *nomad_real_task_driver_new(const NomadRealTaskDriverOptions *options,
                                                GError **error);
void nomad_real_task_driver_free(NomadRealTaskDriver *task_driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NomadRealTaskDriver, nomad_real_task_driver_free)
