#include "systems/mesos/model/reconcile.h"

#include "systems/mesos/model/rpc.h"

static void note_duplicate(MesosProvider *provider, MesosDisk *disk) {
  if (disk->duplicated)
    return;
  disk->duplicated = TRUE;
  provider->version++;
  sim_world_count(provider->host->world, "duplicate_disks", 1);
  mesos_note(provider->host, disk->entry,
             "the volume has a new context, so it is offered again as a RAW disk");
}

/* Returns whether the disk's resource changed. */
static gboolean compare(MesosProvider *provider, MesosDisk *disk) {
  MesosHost *host = provider->host;
  const MesosEntry *entry = disk->entry;
  MesosResource *resource = &disk->record.resource;
  const SimBacking *backing = sim_world_find_backing(host->world, entry->id);
  gboolean converted = resource->type != MESOS_DISK_RAW;

  if (backing == NULL || !backing->exists) {
    /* A framework may have data on a converted disk, and the plugin may be wrong. */
    if (resource->id == NULL || converted)
      return FALSE;
    mesos_note(host, entry, "the plugin no longer lists the volume, so its RAW disk is dropped");
    *resource = (MesosResource){0};
  } else if (resource->id == NULL) {
    mesos_note(host, entry, "the plugin lists a new volume, which becomes a RAW disk");
    *resource = (MesosResource){.type = MESOS_DISK_RAW,
                                .id = entry->id,
                                .size = backing->capacity,
                                .context = entry->context};
  } else if (sim_maps_equal(resource->context, entry->context)) {
    return FALSE;
  } else if (converted && !mesos_has(host, MESOS_CONTEXT_CHANGES)) {
    note_duplicate(provider, disk);
    return FALSE;
  } else {
    mesos_note(host, entry, "the disk takes the volume's new context");
    resource->context = entry->context;
  }
  return TRUE;
}

static gboolean reconcile_volumes(MesosProvider *provider, GError **error) {
  MesosHost *host = provider->host;
  if (!mesos_call(host, &(SimRequest){.call = SIM_CALL_LIST_VOLUMES}, NULL, error))
    return FALSE;
  MESOS_EACH_ENTRY_ON (entry, host->catalog, host->node) {
    MesosDisk *disk = mesos_disks_get(&provider->disks, entry);
    if (!compare(provider, disk))
      continue;
    provider->version++;
    if (!mesos_disks_save(&provider->disks, disk, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean reconcile_pools(MesosProvider *provider, GError **error) {
  MesosHost *host = provider->host;
  for (guint i = 0; i < host->catalog->profiles->len; i++) {
    const MesosProfile *profile = host->catalog->profiles->pdata[i];
    guint64 *pool = mesos_disks_pool(&provider->disks, profile->name);
    if (pool == NULL)
      continue;

    SimPair parameter;
    SimRequest request = {
        .call = SIM_CALL_GET_CAPACITY,
        .capability = mesos_capability(mesos_attachment_mode(profile->type)),
        .parameters = mesos_parameters(profile->name, &parameter),
    };
    SimResponse response = {0};
    if (!mesos_call(host, &request, &response, error))
      return FALSE;
    if (*pool != response.capacity) {
      *pool = response.capacity;
      provider->version++;
      g_autofree char *size = sim_size_format(*pool);
      if (provider->ready)
        mesos_note(host, NULL, "the pool of profile %s is now %s", profile->name, size);
    }
  }
  return TRUE;
}

static gboolean reconcile(MesosProvider *provider, GError **error) {
  MesosHost *host = provider->host;
  /* Until there were periodic reconciliations, only recovery listed volumes. */
  gboolean lists = !provider->ready || mesos_has(host, MESOS_PERIODIC_RECONCILE);
  do {
    while (provider->n_converting > 0)
      if (sim_cond_wait(host->sched, &provider->converted, SIM_FOREVER) == SIM_CANCELLED)
        return mesos_cancelled(error);
    provider->reconcile_again = FALSE;
    mesos_disks_learn_profiles(&provider->disks);
    if ((lists && !reconcile_volumes(provider, error)) || !reconcile_pools(provider, error))
      return FALSE;
    sim_world_count(host->world, "reconciliations", 1);
  } while (provider->reconcile_again);
  return TRUE;
}

static void on_timer(gpointer data);

static void set_timer(MesosProvider *provider) {
  if (mesos_has(provider->host, MESOS_PERIODIC_RECONCILE))
    sim_spawn_after(provider->host->process, MESOS_RECONCILE_INTERVAL, on_timer, provider, NULL);
}

static gboolean reconcile_or_note(MesosProvider *provider) {
  g_autoptr(GError) error = NULL;
  gboolean done = reconcile(provider, &error);
  if (!done)
    mesos_note(provider->host, NULL, "reconciliation failed: %s", error->message);
  provider->reconciling = FALSE;
  provider->polling = FALSE;
  return done;
}

static void on_timer(gpointer data) {
  MesosProvider *provider = data;
  MesosHost *host = provider->host;
  /* A scenario cannot see this timer, so a step must not lose a race against it. */
  while (provider->n_incoming > 0)
    if (!sim_work(host->sched, SIM_MILLISECOND))
      return;

  if (!provider->reconciling) {
    provider->reconciling = TRUE;
    provider->polling = TRUE;
    if (!reconcile_or_note(provider)) {
      mesos_note(host, NULL, "there are no more periodic reconciliations until a restart");
      return;
    }
  }
  set_timer(provider);
}

gboolean mesos_reconcile_first(MesosProvider *provider, GError **error) {
  if (!reconcile(provider, error))
    return FALSE;
  set_timer(provider);
  return TRUE;
}

static void on_request(gpointer data) {
  reconcile_or_note(data);
}

void mesos_reconcile_soon(MesosProvider *provider) {
  provider->reconcile_again = TRUE;
  provider->polling = FALSE;
  if (provider->ready && !provider->reconciling) {
    provider->reconciling = TRUE;
    sim_spawn(provider->host->process, on_request, provider, NULL);
  }
}
