/* The volume/csi isolator, which gives containers volumes that Mesos does not manage as disks.
 *
 * It publishes a volume for its first container and unpublishes it after the last. */
#pragma once

#include "systems/mesos/model/manager.h"
#include "world/job.h"

typedef struct {
  MesosManager *manager;
  GHashTable *containers; /* Allocation ID to MesosContainerRecord. */
  GHashTable *n_users;    /* MesosEntry to how many containers have it. */
} MesosIsolator;

void mesos_isolator_init(MesosIsolator *isolator, MesosManager *manager);
void mesos_isolator_clear(MesosIsolator *isolator);

/* Loads the records of containers, and cleans up after those that are gone. */
gboolean mesos_isolator_recover(MesosIsolator *isolator, GError **error);

/* Records that the container uses `entries`, of MesosEntry, and publishes them. */
gboolean mesos_isolator_prepare(MesosIsolator *isolator, const SimAlloc *alloc,
                                const GPtrArray *entries, GError **error);

/* Undoes that, even if it failed. A failure here is only noted, and tried again in recovery. */
void mesos_isolator_clean_up(MesosIsolator *isolator, const char *container);
