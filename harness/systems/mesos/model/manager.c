#include "systems/mesos/model/manager.h"

#include "systems/mesos/model/checkpoint.h"
#include "systems/mesos/model/paths.h"
#include "systems/mesos/model/rpc.h"

/* A volume whose turn the holder has. */
typedef MesosVolume Turn;

static void end_turn(Turn *volume) {
  sim_mutex_unlock(&volume->turn);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Turn, end_turn)

/* Sets `*out` to NULL if the volume is not tracked by then. */
static gboolean await_turn(MesosManager *manager, const MesosEntry *entry, Turn **out,
                           GError **error) {
  for (MesosVolume *volume; (volume = mesos_manager_find(manager, entry)) != NULL;) {
    if (sim_mutex_lock(manager->host->sched, &volume->turn, SIM_FOREVER) != SIM_WOKEN)
      return mesos_cancelled(error);
    if (!volume->forgotten) {
      *out = volume;
      return TRUE;
    }
    end_turn(volume);
  }
  *out = NULL;
  return TRUE;
}

void mesos_manager_init(MesosManager *manager, MesosHost *host) {
  *manager = (MesosManager){host, g_hash_table_new(NULL, NULL)};
}

void mesos_manager_clear(MesosManager *manager) {
  g_clear_pointer(&manager->volumes, g_hash_table_unref);
}

MesosVolume *mesos_manager_find(const MesosManager *manager, const MesosEntry *entry) {
  return g_hash_table_lookup(manager->volumes, entry);
}

MesosVolume *mesos_manager_track(MesosManager *manager, MesosEntry *entry,
                                 const MesosVolumeRecord *record) {
  MesosVolume *volume = sim_arena_array(manager->host->world->arena, MesosVolume, 1);
  *volume = (MesosVolume){.host = manager->host, .entry = entry, .record = *record};
  g_hash_table_insert(manager->volumes, entry, volume);
  return volume;
}

gboolean mesos_manager_create(MesosManager *manager, MesosEntry *entry,
                              const MesosOperation *operation, GError **error) {
  MesosHost *host = manager->host;
  if (!host->world->plugin.create)
    return sim_fail(error, SIM_ERROR_REFUSED, "the plugin lacks CREATE_DELETE_VOLUME");

  MesosVolumeRecord record = {
      .state = MESOS_CREATED,
      .attachment_mode = mesos_attachment_mode(operation->type),
      .profile = operation->profile,
      .context = entry->context,
  };
  SimPair parameter;
  SimRequest request = {
      .call = SIM_CALL_CREATE_VOLUME,
      .name = operation->uuid, /* So that a replay finds the volume instead of making another. */
      .capability = mesos_capability(record.attachment_mode),
      .required_bytes = operation->size,
      .limit_bytes = operation->size,
      .parameters = mesos_parameters(record.profile, &parameter),
  };
  SimResponse response = {0};
  if (!mesos_call(host, &request, &response, error))
    return FALSE;
  if (g_strcmp0(response.volume_id, entry->id) != 0)
    return sim_fail(error, SIM_ERROR_REFUSED, "CreateVolume did not give volume %s", entry->id);
  if (mesos_manager_find(manager, entry) != NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "volume %s is tracked already", entry->id);
  return mesos_volume_save(mesos_manager_track(manager, entry, &record), error);
}

gboolean mesos_manager_validate(MesosManager *manager, MesosEntry *entry,
                                const MesosVolumeRecord *record, GError **error) {
  const MesosVolume *tracked = mesos_manager_find(manager, entry);
  if (tracked != NULL) {
    if (tracked->record.attachment_mode != record->attachment_mode)
      return sim_fail(error, SIM_ERROR_REFUSED, "the volume was saved with another capability");
    if (g_strcmp0(tracked->record.profile, record->profile) != 0)
      return sim_fail(error, SIM_ERROR_REFUSED, "the volume was saved with other parameters");
    return TRUE;
  }

  SimPair parameter;
  SimRequest request = {
      .call = SIM_CALL_VALIDATE_CAPABILITIES,
      .volume_id = entry->id,
      .capability = mesos_capability(record->attachment_mode),
      .volume_context = record->context,
  };
  if (mesos_has(manager->host, MESOS_CSI_V1))
    request.parameters = mesos_parameters(record->profile, &parameter);
  SimResponse response = {0};
  if (!mesos_call(manager->host, &request, &response, error))
    return FALSE;
  if (!response.confirmed)
    return sim_fail(error, SIM_ERROR_REFUSED, "the plugin did not confirm the capability");
  return mesos_volume_save(mesos_manager_track(manager, entry, record), error);
}

gboolean mesos_manager_publish(MesosManager *manager, MesosEntry *entry,
                               const MesosVolumeRecord *untracked, GError **error) {
  MesosHost *host = manager->host;
  g_autoptr(Turn) volume = NULL;
  if (!await_turn(manager, entry, &volume, error))
    return FALSE;
  if (volume == NULL && untracked != NULL) {
    mesos_manager_track(manager, entry, untracked);
    if (!await_turn(manager, entry, &volume, error) || !mesos_volume_save(volume, error))
      return FALSE;
  }

  /* The volume manager proper came with lazy recovery, and changed what is asserted. */
  gboolean split = mesos_has(host, MESOS_LAZY_RECOVERY);
  if (volume == NULL)
    return split ? sim_fail(error, SIM_ERROR_REFUSED, "volume %s is not tracked", entry->id)
                 : mesos_abort(host, error, "volume %s is not tracked", entry->id);
  if (split && mesos_has(host, MESOS_REPUBLISH) && volume->record.state == MESOS_PUBLISHED &&
      !volume->record.publish_required)
    return mesos_abort(host, error, "volume %s is PUBLISHED without node_publish_required",
                       entry->id);
  return mesos_volume_climb(volume, error);
}

gboolean mesos_manager_wipe(MesosManager *manager, const MesosEntry *entry, GError **error) {
  MesosHost *host = manager->host;
  SimRoot *root = host->node->root;
  g_autofree char *target = mesos_volume_target_path(host, entry->id);
  g_auto(GStrv) names = NULL;
  int errnum = sim_root_list(root, target, &names);
  for (guint i = 0; errnum == 0 && names[i] != NULL; i++) {
    g_autofree char *path = g_build_filename(target, names[i], NULL);
    errnum = sim_root_remove_all(root, path);
  }
  if (errnum != 0)
    return mesos_fail_errno(error, errnum, "cannot wipe %s", target);

  sim_world_count(host->world, "wipes", 1);
  gboolean mounted = sim_node_mount_at(host->node, target) != NULL;
  mesos_note(host, entry, "wiped %s%s", target, mounted ? "" : ", where nothing is mounted");
  return TRUE;
}

void mesos_manager_remove_mount_dir(MesosManager *manager, const MesosEntry *entry) {
  MesosHost *host = manager->host;
  if (!mesos_has(host, MESOS_REMOVE_MOUNT_DIRS))
    return;
  g_autofree char *dir = mesos_path(MESOS_MOUNTS_DIR, entry->id, "");
  int errnum = sim_root_remove_all(host->node->root, dir);
  if (errnum != 0)
    mesos_note(host, entry, "cannot remove %s: %s", dir, g_strerror(errnum));
}

static gboolean forget(MesosManager *manager, MesosVolume *volume, GError **error) {
  MesosEntry *entry = volume->entry;
  g_autofree char *path = mesos_volume_state_path(entry->id);
  g_autofree char *dir = mesos_path(MESOS_VOLUMES_DIR, entry->id, "");
  if (!mesos_checkpoint_remove(manager->host, path, dir, error))
    return FALSE;
  mesos_entry_show_state(entry, NULL);
  mesos_manager_remove_mount_dir(manager, entry);
  volume->forgotten = TRUE;
  g_hash_table_remove(manager->volumes, entry);
  return TRUE;
}

gboolean mesos_manager_release(MesosManager *manager, MesosEntry *entry, GError **error) {
  g_autoptr(Turn) volume = NULL;
  if (!await_turn(manager, entry, &volume, error))
    return FALSE;
  return volume == NULL ||
         (mesos_volume_descend(volume, MESOS_NODE_READY, error) && forget(manager, volume, error));
}

static gboolean wipe_if_used(MesosManager *manager, MesosVolume *volume, GError **error) {
  MesosHost *host = manager->host;
  MesosVolumeRecord *record = &volume->record;
  if (!record->publish_required)
    return TRUE;

  if (!mesos_has(host, MESOS_DESTROY_RAW)) {
    mesos_note(host, volume->entry, "DESTROY_DISK does not wipe the volume");
  } else if (record->state != MESOS_PUBLISHED) {
    return mesos_abort(host, error, "volume %s must be wiped, but is %s", volume->entry->id,
                       sim_name_of(&mesos_state_names, record->state));
  } else if (record->attachment_mode == SIM_ATTACH_BLOCK_DEVICE) {
    mesos_note(host, volume->entry, "a block device is not wiped");
  } else if (!mesos_manager_wipe(manager, volume->entry, error)) {
    return FALSE;
  }
  record->publish_required = FALSE;
  return mesos_volume_save(volume, error);
}

gboolean mesos_manager_delete(MesosManager *manager, MesosEntry *entry, gboolean deprovision,
                              GError **error) {
  MesosHost *host = manager->host;
  g_autoptr(Turn) volume = NULL;
  if (!await_turn(manager, entry, &volume, error))
    return FALSE;

  if (volume != NULL) {
    if (!wipe_if_used(manager, volume, error) ||
        !mesos_volume_descend(volume, MESOS_CREATED, error))
      return FALSE;
  } else if (mesos_has(host, MESOS_DESTROY_RAW)) {
    mesos_note(host, entry, "the volume is not tracked, so it is not wiped, unmounted or detached");
  } else {
    return mesos_abort(host, error, "volume %s is not tracked", entry->id);
  }

  SimRequest request = {.call = SIM_CALL_DELETE_VOLUME, .volume_id = entry->id};
  if (deprovision && !mesos_call(host, &request, NULL, error))
    return FALSE;
  return volume == NULL || forget(manager, volume, error);
}
