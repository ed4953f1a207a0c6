/* The volume manager: the volumes that one life of an agent tracks, and all that is done to them.
 */
#pragma once

#include "systems/mesos/model/volume.h"

typedef struct {
  MesosHost *host;
  GHashTable *volumes; /* MesosEntry to MesosVolume. */
} MesosManager;

void mesos_manager_init(MesosManager *manager, MesosHost *host);
void mesos_manager_clear(MesosManager *manager);

/* Returns NULL if the volume is not tracked. */
MesosVolume *mesos_manager_find(const MesosManager *manager, const MesosEntry *entry);

/* Tracks a volume, in memory only. It lives as long as the world. */
MesosVolume *mesos_manager_track(MesosManager *manager, MesosEntry *entry,
                                 const MesosVolumeRecord *record);

/* Creates and tracks the volume that `operation` asks for. */
gboolean mesos_manager_create(MesosManager *manager, MesosEntry *entry,
                              const MesosOperation *operation, GError **error);

/* Takes on a volume that exists already, if it can be used as `record` says. */
gboolean mesos_manager_validate(MesosManager *manager, MesosEntry *entry,
                                const MesosVolumeRecord *record, GError **error);

/* An untracked volume is taken on as `untracked` says. If that is NULL, it is a failure. */
gboolean mesos_manager_publish(MesosManager *manager, MesosEntry *entry,
                               const MesosVolumeRecord *untracked, GError **error);

/* Unmounts a volume that Mesos did not attach, and forgets it. */
gboolean mesos_manager_release(MesosManager *manager, MesosEntry *entry, GError **error);

/* Wipes the volume if it was used, brings it down, and forgets it. With `deprovision`, the plugin
 * deletes it too. */
gboolean mesos_manager_delete(MesosManager *manager, MesosEntry *entry, gboolean deprovision,
                              GError **error);

/* Empties the volume's target, whatever is mounted there. */
gboolean mesos_manager_wipe(MesosManager *manager, const MesosEntry *entry, GError **error);

/* Removes the mount directory of an untracked volume. A failure is only noted. */
void mesos_manager_remove_mount_dir(MesosManager *manager, const MesosEntry *entry);
