#include "systems/mesos/model/operations.h"

#include "systems/mesos/model/reconcile.h"
#include "systems/mesos/model/rpc.h"

static gboolean check_source(MesosProvider *provider, const MesosDisk *disk,
                             const MesosOperation *operation, GError **error) {
  gboolean from_pool = disk->record.resource.id == NULL;
  if (!from_pool && !mesos_has(provider->host, MESOS_IMPORT_PROFILE))
    return TRUE;

  const MesosProfile *profile = mesos_catalog_profile(provider->host->catalog, operation->profile);
  guint64 *pool = mesos_disks_pool(&provider->disks, profile->name);
  if (pool == NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "profile %s not found", profile->name);
  if (profile->type != MESOS_DISK_NONE && profile->type != operation->type)
    return sim_fail(error, SIM_ERROR_REFUSED, "profile %s is for %s disks", profile->name,
                    sim_name_of(&mesos_disk_type_names, profile->type));
  if (!from_pool)
    return TRUE;

  if (*pool < operation->size) {
    g_autofree char *left = sim_size_format(*pool);
    return sim_fail(error, SIM_ERROR_REFUSED, "the pool of profile %s has only %s", profile->name,
                    left);
  }
  *pool -= operation->size;
  return TRUE;
}

gboolean mesos_operation_admit(MesosProvider *provider, MesosDisk *disk,
                               const MesosOperation *operation, GError **error) {
  if (operation->kind == MESOS_CREATE_DISK && !check_source(provider, disk, operation, error)) {
    sim_world_count(provider->host->world, "operations_failed", 1);
    g_prefix_error(error, "failed: ");
    return FALSE;
  }
  disk->record.pending = *operation;
  return TRUE;
}

static void return_to_pool(MesosProvider *provider, const char *profile, guint64 size) {
  guint64 *pool = mesos_disks_pool(&provider->disks, profile);
  if (pool != NULL)
    *pool += size;
}

static gboolean create_from_pool(MesosProvider *provider, MesosDisk *disk, GError **error) {
  const MesosOperation *operation = &disk->record.pending;
  if (!mesos_manager_create(&provider->manager, disk->entry, operation, error)) {
    return_to_pool(provider, operation->profile, operation->size);
    return FALSE;
  }
  disk->record.resource = (MesosResource){
      .type = operation->type,
      .id = disk->entry->id,
      .profile = operation->profile,
      .size = operation->size,
      .context = disk->entry->context,
  };
  return TRUE;
}

static gboolean import(MesosProvider *provider, MesosDisk *disk, GError **error) {
  const MesosOperation *operation = &disk->record.pending;
  MesosResource *resource = &disk->record.resource;
  MesosVolumeRecord record = {
      .state = MESOS_CREATED,
      .attachment_mode = mesos_attachment_mode(operation->type),
      .profile = mesos_has(provider->host, MESOS_IMPORT_PROFILE) ? operation->profile : NULL,
      .context = disk->entry->context,
  };
  if (!mesos_manager_validate(&provider->manager, disk->entry, &record, error))
    return FALSE;
  resource->type = operation->type;
  resource->profile = record.profile;
  resource->context = record.context;
  return TRUE;
}

static gboolean create_disk(MesosProvider *provider, MesosDisk *disk, GError **error) {
  const MesosOperation *operation = &disk->record.pending;
  gboolean from_pool = disk->record.resource.id == NULL;
  if (!(from_pool ? create_from_pool : import)(provider, disk, error))
    return FALSE;
  if (disk->record.resource.profile != NULL)
    mesos_profile_use(mesos_catalog_profile(provider->host->catalog, operation->profile),
                      operation->type);
  return TRUE;
}

static void free_space(MesosProvider *provider, MesosDisk *disk) {
  MesosResource *resource = &disk->record.resource;
  resource->id = NULL;
  resource->context = (SimMap){0};
  if (mesos_disks_pool(&provider->disks, resource->profile) != NULL) {
    return_to_pool(provider, resource->profile, resource->size);
    return;
  }

  /* Offering the space would bring back a profile that is gone. Other pools may gain it. */
  mesos_note(provider->host, disk->entry,
             "the freed disk has no known profile, so its size is 0 and pools are reconciled");
  resource->size = 0;
  if (provider->ready && !provider->reconciling)
    mesos_reconcile_soon(provider);
}

static gboolean destroy_disk(MesosProvider *provider, MesosDisk *disk, GError **error) {
  MesosHost *host = provider->host;
  MesosResource *resource = &disk->record.resource;
  gboolean deprovision = host->world->plugin.create;
  if (!mesos_has(host, MESOS_IMPORT_PROFILE)) {
    /* Only a disk from a pool had a profile, and only such a disk was deleted. */
    if (resource->profile != NULL && !deprovision)
      return sim_fail(error, SIM_ERROR_REFUSED, "the plugin lacks CREATE_DELETE_VOLUME");
    deprovision = resource->profile != NULL;
  }
  if (!mesos_manager_delete(&provider->manager, disk->entry, deprovision, error))
    return FALSE;

  resource->type = MESOS_DISK_RAW;
  if (deprovision)
    free_space(provider, disk);
  else
    resource->profile = NULL;
  return TRUE;
}

static gboolean destroy(MesosProvider *provider, MesosDisk *disk, GError **error) {
  MesosHost *host = provider->host;
  g_autofree char *target = mesos_volume_target_path(host, disk->entry->id);
  if (!mesos_has(host, MESOS_DESTROY_WIPES)) {
    mesos_note(host, disk->entry, "DESTROY does not wipe the volume");
  } else if (disk->record.resource.type != MESOS_DISK_MOUNT) {
    return mesos_abort(host, error, "persistent volume %s is not on a MOUNT disk", disk->entry->id);
  } else if (!mesos_exists(host, target)) {
    mesos_note(host, disk->entry, "%s does not exist, so nothing is wiped", target);
  } else if (!mesos_manager_wipe(&provider->manager, disk->entry, error)) {
    /* The master counted on success, so its offers are now wrong. */
    provider->version++;
    return FALSE;
  }
  disk->record.resource.persistent = FALSE;
  return TRUE;
}

gboolean mesos_operation_apply(MesosProvider *provider, MesosDisk *disk, GError **error) {
  static gboolean (*const apply[])(MesosProvider *, MesosDisk *, GError **) = {
      [MESOS_CREATE_DISK] = create_disk,
      [MESOS_DESTROY_DISK] = destroy_disk,
      [MESOS_DESTROY] = destroy,
  };
  MesosHost *host = provider->host;
  MesosOperationKind kind = disk->record.pending.kind;
  g_autoptr(GError) failure = NULL;
  gboolean finished = apply[kind](provider, disk, &failure);
  if (sim_cancelled(host->sched))
    return mesos_cancelled(error);

  disk->record.pending = (MesosOperation){0};
  if (!mesos_disks_save(&provider->disks, disk, error))
    return FALSE;

  g_autofree char *outcome = finished ? NULL : g_strconcat("failed: ", failure->message, NULL);
  sim_world_count(host->world, finished ? "operations_finished" : "operations_failed", 1);
  mesos_note(host, disk->entry, "%s %s", sim_name_of(&mesos_operation_names, kind),
             finished ? "finished" : outcome);
  mesos_entry_answer(disk->entry, outcome);
  return TRUE;
}

gboolean mesos_check_persistent(const MesosHost *host, MesosDiskType type, GError **error) {
  return type != MESOS_DISK_BLOCK || !mesos_has(host, MESOS_DESTROY_WIPES) ||
         sim_fail(error, SIM_ERROR_REFUSED, "a persistent volume needs a MOUNT disk, not BLOCK");
}

gboolean mesos_operation_persist(MesosProvider *provider, MesosDisk *disk, GError **error) {
  MesosResource *resource = &disk->record.resource;
  if (resource->persistent)
    return TRUE;
  if (!mesos_check_persistent(provider->host, resource->type, error))
    return FALSE;
  resource->persistent = TRUE;
  mesos_note(provider->host, disk->entry, "CREATE made a persistent volume");
  return mesos_disks_save(&provider->disks, disk, error);
}
