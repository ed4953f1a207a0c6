#include "systems/mesos/model/provider.h"

#include "systems/mesos/model/operations.h"
#include "systems/mesos/model/reconcile.h"
#include "systems/mesos/model/recovery.h"

MesosProvider *mesos_provider_new(MesosHost *host) {
  MesosProvider *provider = g_new0(MesosProvider, 1);
  provider->host = host;
  mesos_manager_init(&provider->manager, host);
  mesos_isolator_init(&provider->isolator, &provider->manager);
  mesos_disks_init(&provider->disks, host);
  return provider;
}

void mesos_provider_free(MesosProvider *provider) {
  if (provider == NULL)
    return;
  mesos_disks_clear(&provider->disks);
  mesos_isolator_clear(&provider->isolator);
  mesos_manager_clear(&provider->manager);
  g_free(provider);
}

/* The master learns that an operation which it sent was never saved. */
static void drop_lost_operations(MesosProvider *provider) {
  MesosHost *host = provider->host;
  MESOS_EACH_ENTRY_ON (entry, host->catalog, host->node) {
    if (entry->answer == NULL)
      continue;
    const MesosDisk *disk = mesos_disks_get(&provider->disks, entry);
    if (g_strcmp0(disk->record.pending.uuid, entry->answer->uuid) != 0) {
      sim_world_count(host->world, "operations_dropped", 1);
      mesos_entry_answer(entry, "was dropped: the provider has no record of it");
    }
  }
}

static gboolean replay(gpointer item, gpointer data, GError **error) {
  MesosProvider *provider = data;
  MesosDisk *disk = item;
  mesos_note(provider->host, disk->entry, "replaying %s",
             sim_name_of(&mesos_operation_names, disk->record.pending.kind));
  return mesos_operation_apply(provider, disk, error);
}

gboolean mesos_provider_recover(MesosProvider *provider, GError **error) {
  if (!mesos_manager_recover(&provider->manager, error) ||
      !mesos_isolator_recover(&provider->isolator, error))
    return FALSE;
  g_autoptr(GPtrArray) pending = mesos_disks_load(&provider->disks, error);
  if (pending == NULL)
    return FALSE;

  drop_lost_operations(provider);
  if (!mesos_for_all(provider->host, pending, replay, provider, error) ||
      !mesos_reconcile_first(provider, error))
    return FALSE;
  provider->ready = TRUE;
  return TRUE;
}

typedef struct {
  MesosProvider *provider;
  MesosDisk *disk;
} Submission;

static void carry_out(gpointer data) {
  const Submission *submission = data;
  MesosProvider *provider = submission->provider;
  gboolean converts = submission->disk->record.pending.kind != MESOS_DESTROY;
  if (!mesos_disks_save(&provider->disks, submission->disk, NULL) ||
      !mesos_operation_apply(provider, submission->disk, NULL))
    return;
  if (converts && --provider->n_converting == 0)
    sim_cond_broadcast(&provider->converted);
}

static const char *reason_to_drop(const MesosProvider *provider, const MesosOperation *operation,
                                  guint version) {
  if (!provider->ready)
    return "the provider is not ready";
  if (provider->reconciling && operation->kind != MESOS_DESTROY)
    return "the provider is reconciling";
  if (version != provider->version)
    return "the offer has a stale resource version";
  return NULL;
}

gboolean mesos_provider_submit(MesosProvider *provider, MesosEntry *entry,
                               const MesosOperation *operation, guint version, GError **error) {
  const char *reason = reason_to_drop(provider, operation, version);
  if (reason != NULL) {
    sim_world_count(provider->host->world, "operations_dropped", 1);
    return sim_fail(error, SIM_ERROR_REFUSED, "was dropped: %s", reason);
  }

  Submission submission = {provider, mesos_disks_get(&provider->disks, entry)};
  if (!mesos_operation_admit(provider, submission.disk, operation, error))
    return FALSE;
  if (operation->kind != MESOS_DESTROY)
    provider->n_converting++;
  sim_spawn(provider->host->process, carry_out, g_memdup2(&submission, sizeof submission), g_free);
  return TRUE;
}
