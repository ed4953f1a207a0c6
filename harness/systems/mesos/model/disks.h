/* A provider's resources: its disks and pools.
 *
 * Mesos saves them all in one file. Here each disk has its own, so that the cost of an operation
 * does not grow with their number. Pools are not saved, since recovery asks for them anyway. */
#pragma once

#include "systems/mesos/model/host.h"

/* What has become of one volume ID. After DESTROY_DISK, that can be space with no ID. */
typedef struct {
  MesosEntry *entry;
  MesosDiskRecord record;
  gboolean duplicated; /* The volume is also on offer as a RAW disk. */
} MesosDisk;

typedef struct {
  MesosHost *host;
  GHashTable *by_entry; /* MesosEntry to MesosDisk. */
  GHashTable *pools;    /* Each MesosProfile that the provider knows, to its free guint64 bytes. */
} MesosDisks;

void mesos_disks_init(MesosDisks *disks, MesosHost *host);
void mesos_disks_clear(MesosDisks *disks);

/* Finds a disk, or adds one with no resource. It lives as long as the world. */
MesosDisk *mesos_disks_get(MesosDisks *disks, MesosEntry *entry);

/* Returns the free bytes of a profile's pool, or NULL if the provider does not know the profile. */
guint64 *mesos_disks_pool(const MesosDisks *disks, const char *profile);

/* Makes the provider know just the profiles that exist now. A new one's pool is empty. */
void mesos_disks_learn_profiles(MesosDisks *disks);

gboolean mesos_disks_save(MesosDisks *disks, const MesosDisk *disk, GError **error);

/* Loads the saved disks, and returns a new array of those with an operation under way. */
GPtrArray *mesos_disks_load(MesosDisks *disks, GError **error);

/* Writes the checkpoints of a disk that CREATE_DISK made before the scenario began. */
gboolean mesos_disk_seed(MesosHost *host, const MesosEntry *entry, GError **error);
