/* What the keys that only Mesos has say of a volume and of a run. */
#pragma once

#include "scenario/dialect.h"

/* What a disk is offered as. */
typedef enum {
  MESOS_DISK_NONE,
  MESOS_DISK_MOUNT,
  MESOS_DISK_BLOCK,
  MESOS_DISK_RAW,
} MesosDiskType;

extern const SimNames mesos_disk_type_names;

typedef struct {
  const char *profile;
  MesosDiskType disk;
  gboolean preprovisioned;
} MesosVolumeKeys;

typedef struct {
  gboolean persistent; /* Make a persistent volume on the disk. */
} MesosRunKeys;

extern const SimOwnKeys mesos_own_volume_keys, mesos_own_initial_volume_keys, mesos_own_run_keys;

static inline const MesosVolumeKeys *mesos_volume_keys(const SimVolumeSpec *volume) {
  return volume->own;
}

static inline const MesosRunKeys *mesos_run_keys(const SimRunSpec *run) {
  return run->own;
}

gboolean mesos_is_block_device(const SimVolumeSpec *volume);
