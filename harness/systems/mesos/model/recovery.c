#include "systems/mesos/model/recovery.h"

#include "systems/mesos/model/checkpoint.h"
#include "systems/mesos/model/paths.h"

static gboolean is_undone_by_reboot(const MesosHost *host, MesosState state) {
  return state >= MESOS_VOL_READY ||
         (state == MESOS_NODE_UNSTAGE && mesos_has(host, MESOS_REPUBLISH));
}

static gboolean allow_for_reboot(MesosVolume *volume, GError **error) {
  MesosHost *host = volume->host;
  MesosVolumeRecord *record = &volume->record;
  if (!is_undone_by_reboot(host, record->state) || g_strcmp0(record->boot_id, host->boot_id) == 0)
    return TRUE;

  mesos_note(host, volume->entry, "%s was saved with %s boot ID, so Mesos takes it as NODE_READY",
             sim_name_of(&mesos_state_names, record->state),
             record->boot_id != NULL ? "another" : "no");
  record->state = MESOS_NODE_READY;
  record->boot_id = NULL;
  return mesos_has(host, MESOS_LAZY_RECOVERY) || mesos_volume_save(volume, error);
}

/* Adds the volume to `unfinished` if recovery has calls to make for it. */
static gboolean load(MesosManager *manager, const char *id, GPtrArray *unfinished, GError **error) {
  MesosHost *host = manager->host;
  MesosEntry *entry = mesos_catalog_entry(host->catalog, id);
  g_autofree char *path = mesos_volume_state_path(id);
  g_autofree char *text = NULL;
  if (!mesos_checkpoint_read(host, path, &text, error))
    return FALSE;
  if (text == NULL) {
    mesos_note(host, entry, "%s is missing or empty, so the volume is not tracked", path);
    return TRUE;
  }

  MesosVolumeRecord record;
  if (!mesos_volume_record_parse(text, host->world->arena, &record, error)) {
    g_prefix_error(error, "cannot read %s: ", path);
    return FALSE;
  }
  MesosVolume *volume = mesos_manager_track(manager, entry, &record);
  if (!allow_for_reboot(volume, error))
    return FALSE;
  if (record.publish_required || !mesos_has(host, MESOS_LAZY_RECOVERY))
    g_ptr_array_add(unfinished, volume);
  return TRUE;
}

static void show_states(const MesosManager *manager) {
  MESOS_EACH_ENTRY_ON (entry, manager->host->catalog, manager->host->node) {
    const MesosVolume *volume = mesos_manager_find(manager, entry);
    mesos_entry_show_state(entry, volume != NULL ? &volume->record : NULL);
  }
}

static gboolean remove_stray_mount_dirs(MesosManager *manager, GError **error) {
  MesosHost *host = manager->host;
  if (!mesos_has(host, MESOS_REMOVE_MOUNT_DIRS))
    return TRUE;
  g_autoptr(GPtrArray) ids = mesos_list_ids(host, MESOS_MOUNTS_DIR, "", error);
  if (ids == NULL)
    return FALSE;
  for (guint i = 0; i < ids->len; i++) {
    const MesosEntry *entry = mesos_catalog_entry(host->catalog, ids->pdata[i]);
    if (mesos_manager_find(manager, entry) == NULL) {
      mesos_note(host, entry, "removing all that is in the mount directory of untracked volume %s",
                 entry->id);
      mesos_manager_remove_mount_dir(manager, entry);
    }
  }
  return TRUE;
}

/* Nothing else uses a volume until recovery ends, so this takes no turn. */
static gboolean finish(gpointer item, gpointer data G_GNUC_UNUSED, GError **error) {
  MesosVolume *volume = item;
  MesosHost *host = volume->host;
  gboolean republishes = mesos_has(host, MESOS_REPUBLISH);
  gboolean required = republishes && volume->record.publish_required;

  g_autoptr(GError) failure = NULL;
  if ((mesos_has(host, MESOS_LAZY_RECOVERY) || mesos_volume_resume(volume, &failure)) &&
      (!required || mesos_volume_climb(volume, &failure)))
    return TRUE;

  /* Once recovery knew which volumes may hold data, only those could make it fail. */
  if (republishes && !required) {
    mesos_note(host, volume->entry, "recovery goes on after a failure: %s", failure->message);
    return TRUE;
  }
  g_propagate_prefixed_error(error, g_steal_pointer(&failure),
                             "cannot recover volume %s: ", volume->entry->id);
  return FALSE;
}

gboolean mesos_manager_recover(MesosManager *manager, GError **error) {
  g_autoptr(GPtrArray) ids = mesos_list_ids(manager->host, MESOS_VOLUMES_DIR, "", error);
  if (ids == NULL)
    return FALSE;
  g_autoptr(GPtrArray) unfinished = g_ptr_array_new();
  for (guint i = 0; i < ids->len; i++)
    if (!load(manager, ids->pdata[i], unfinished, error))
      return FALSE;

  show_states(manager);
  return remove_stray_mount_dirs(manager, error) &&
         mesos_for_all(manager->host, unfinished, finish, NULL, error);
}
