#include "systems/mesos/model/disks.h"

#include "systems/mesos/model/checkpoint.h"
#include "systems/mesos/model/paths.h"
#include "systems/mesos/model/rpc.h"
#include "systems/mesos/model/volume.h"

void mesos_disks_init(MesosDisks *disks, MesosHost *host) {
  *disks = (MesosDisks){
      .host = host,
      .by_entry = g_hash_table_new(NULL, NULL),
      .pools = g_hash_table_new_full(NULL, NULL, NULL, g_free),
  };
  mesos_disks_learn_profiles(disks);
}

void mesos_disks_clear(MesosDisks *disks) {
  g_clear_pointer(&disks->by_entry, g_hash_table_unref);
  g_clear_pointer(&disks->pools, g_hash_table_unref);
}

MesosDisk *mesos_disks_get(MesosDisks *disks, MesosEntry *entry) {
  MesosDisk *disk = g_hash_table_lookup(disks->by_entry, entry);
  if (disk == NULL) {
    disk = sim_arena_array(disks->host->world->arena, MesosDisk, 1);
    disk->entry = entry;
    g_hash_table_insert(disks->by_entry, entry, disk);
  }
  return disk;
}

guint64 *mesos_disks_pool(const MesosDisks *disks, const char *profile) {
  if (profile == NULL)
    return NULL;
  return g_hash_table_lookup(disks->pools, mesos_catalog_profile(disks->host->catalog, profile));
}

void mesos_disks_learn_profiles(MesosDisks *disks) {
  const GPtrArray *profiles = disks->host->catalog->profiles;
  for (guint i = 0; i < profiles->len; i++) {
    MesosProfile *profile = profiles->pdata[i];
    if (!profile->exists)
      g_hash_table_remove(disks->pools, profile);
    else if (!g_hash_table_contains(disks->pools, profile))
      g_hash_table_insert(disks->pools, profile, g_new0(guint64, 1));
  }
}

static char *disk_path(const MesosEntry *entry) {
  return mesos_path(MESOS_PROVIDER_DIR, entry->id, MESOS_STATE_SUFFIX);
}

gboolean mesos_disks_save(MesosDisks *disks, const MesosDisk *disk, GError **error) {
  g_autofree char *path = disk_path(disk->entry);
  g_autofree char *text = mesos_disk_record_format(&disk->record);
  if (!mesos_checkpoint(disks->host, path, text, error))
    return FALSE;
  mesos_entry_show_resource(disk->entry, &disk->record.resource);
  return TRUE;
}

static gboolean load(MesosDisks *disks, MesosDisk *disk, GError **error) {
  g_autofree char *path = disk_path(disk->entry);
  g_autofree char *text = NULL;
  if (!mesos_checkpoint_read(disks->host, path, &text, error))
    return FALSE;
  if (text == NULL ||
      mesos_disk_record_parse(text, disks->host->world->arena, &disk->record, error))
    return TRUE;
  g_prefix_error(error, "cannot read %s: ", path);
  return FALSE;
}

GPtrArray *mesos_disks_load(MesosDisks *disks, GError **error) {
  MesosHost *host = disks->host;
  g_autoptr(GPtrArray) ids = mesos_list_ids(host, MESOS_PROVIDER_DIR, MESOS_STATE_SUFFIX, error);
  if (ids == NULL)
    return NULL;

  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  for (guint i = 0; i < ids->len; i++) {
    MesosDisk *disk = mesos_disks_get(disks, mesos_catalog_entry(host->catalog, ids->pdata[i]));
    if (!load(disks, disk, error))
      return NULL;
    if (disk->record.pending.kind != MESOS_NO_OPERATION)
      g_ptr_array_add(pending, disk);
  }

  MESOS_EACH_ENTRY_ON (entry, host->catalog, host->node)
    mesos_entry_show_resource(entry, &mesos_disks_get(disks, entry)->record.resource);
  return g_steal_pointer(&pending);
}

gboolean mesos_disk_seed(MesosHost *host, const MesosEntry *entry, GError **error) {
  const SimVolumeSpec *spec = entry->volume->spec;
  MesosVolumeRecord volume = {
      .state = MESOS_CREATED,
      .attachment_mode = mesos_attachment_mode(mesos_volume_keys(spec)->disk),
      .profile = mesos_volume_keys(spec)->profile,
      .context = entry->context,
  };
  MesosDiskRecord disk = {
      .resource = {mesos_volume_keys(spec)->disk, entry->id, mesos_volume_keys(spec)->profile,
                   spec->capacity, entry->context},
  };
  g_autofree char *volume_file = mesos_volume_state_path(entry->id);
  g_autofree char *volume_text = mesos_volume_record_format(&volume);
  g_autofree char *disk_file = disk_path(entry);
  g_autofree char *disk_text = mesos_disk_record_format(&disk);
  return mesos_checkpoint_seed(host, volume_file, volume_text, error) &&
         mesos_checkpoint_seed(host, disk_file, disk_text, error);
}
