/* The state machine of one volume on its node.
 *
 * Each move saves a transient state, makes a CSI call, then saves the result. A move that fails or
 * is cut short leaves the transient state, from which either direction can go on. */
#pragma once

#include "fiber/mutex.h"
#include "systems/mesos/model/host.h"

typedef struct {
  MesosHost *host;
  MesosEntry *entry;
  MesosVolumeRecord record;
  SimMutex turn;      /* Held for all work on the volume. */
  gboolean forgotten; /* No longer tracked; whoever waited for a turn must look again. */
} MesosVolume;

/* Each returns a new path. */
char *mesos_volume_state_path(const char *id);
char *mesos_volume_target_path(const MesosHost *host, const char *id);

gboolean mesos_volume_save(MesosVolume *volume, GError **error);

/* Brings the volume up to PUBLISHED. */
gboolean mesos_volume_climb(MesosVolume *volume, GError **error);

/* Brings it down to the steady state `floor`, unless it is lower. */
gboolean mesos_volume_descend(MesosVolume *volume, MesosState floor, GError **error);

/* Finishes the move that a transient state was making. */
gboolean mesos_volume_resume(MesosVolume *volume, GError **error);
