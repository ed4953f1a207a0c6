#include "systems/mesos/model/isolator.h"

#include "systems/mesos/model/checkpoint.h"
#include "systems/mesos/model/paths.h"
#include "systems/mesos/model/rpc.h"

void mesos_isolator_init(MesosIsolator *isolator, MesosManager *manager) {
  *isolator = (MesosIsolator){
      .manager = manager,
      .containers = g_hash_table_new(g_str_hash, g_str_equal),
      .n_users = g_hash_table_new(NULL, NULL),
  };
}

void mesos_isolator_clear(MesosIsolator *isolator) {
  g_clear_pointer(&isolator->containers, g_hash_table_unref);
  g_clear_pointer(&isolator->n_users, g_hash_table_unref);
}

static char *record_path(const char *container) {
  return mesos_path(MESOS_CONTAINERS_DIR, container, MESOS_STATE_SUFFIX);
}

static int add_users(MesosIsolator *isolator, MesosEntry *entry, int change) {
  int count = GPOINTER_TO_INT(g_hash_table_lookup(isolator->n_users, entry)) + change;
  g_hash_table_insert(isolator->n_users, entry, GINT_TO_POINTER(count));
  return count;
}

static void remember(MesosIsolator *isolator, const char *container,
                     const MesosContainerRecord *record) {
  MesosHost *host = isolator->manager->host;
  SimArena *arena = host->world->arena;
  g_hash_table_insert(isolator->containers, (gpointer)sim_arena_intern(arena, container),
                      sim_arena_copy(arena, record, sizeof *record));
  SIM_EACH (id, record->volumes)
    add_users(isolator, mesos_catalog_entry(host->catalog, *id), 1);
}

static gboolean publish(gpointer item, gpointer data, GError **error) {
  MesosEntry *entry = item;
  /* Attaching is left to whoever provisioned the volume. */
  MesosVolumeRecord record = {
      .state = MESOS_NODE_READY,
      .attachment_mode = mesos_attachment_mode(mesos_volume_keys(entry->volume->spec)->disk),
      .context = entry->context,
  };
  return mesos_manager_publish(data, entry, &record, error);
}

gboolean mesos_isolator_prepare(MesosIsolator *isolator, const SimAlloc *alloc,
                                const GPtrArray *entries, GError **error) {
  MesosHost *host = isolator->manager->host;
  MesosContainerRecord record = {
      .boot_id = host->boot_id,
      .volumes = {sim_arena_array(host->world->arena, const char *, entries->len), entries->len},
  };
  for (guint i = 0; i < entries->len; i++)
    record.volumes.items[i] = ((const MesosEntry *)entries->pdata[i])->id;
  remember(isolator, alloc->id, &record);

  g_autofree char *path = record_path(alloc->id);
  g_autofree char *text = mesos_container_record_format(&record);
  return mesos_checkpoint(host, path, text, error) &&
         mesos_for_all(host, entries, publish, isolator->manager, error);
}

void mesos_isolator_clean_up(MesosIsolator *isolator, const char *container) {
  MesosHost *host = isolator->manager->host;
  const MesosContainerRecord *record = g_hash_table_lookup(isolator->containers, container);
  if (record == NULL)
    return;
  g_hash_table_remove(isolator->containers, container);

  gboolean clean = TRUE;
  SIM_EACH (id, record->volumes) {
    MesosEntry *entry = mesos_catalog_entry(host->catalog, *id);
    g_autoptr(GError) error = NULL;
    if (add_users(isolator, entry, -1) == 0 &&
        !mesos_manager_release(isolator->manager, entry, &error)) {
      mesos_note(host, entry, "the isolator cannot unpublish the volume: %s", error->message);
      clean = FALSE;
    }
  }
  g_autofree char *path = record_path(container);
  if (clean)
    mesos_checkpoint_remove(host, path, path, NULL);
}

static gboolean load(MesosIsolator *isolator, const char *container, GError **error) {
  MesosHost *host = isolator->manager->host;
  g_autofree char *path = record_path(container);
  g_autofree char *text = NULL;
  MesosContainerRecord record = {.boot_id = host->boot_id};
  if (!mesos_checkpoint_read(host, path, &text, error))
    return FALSE;
  if (text != NULL && !mesos_container_record_parse(text, host->world->arena, &record, error)) {
    g_prefix_error(error, "cannot read %s: ", path);
    return FALSE;
  }

  /* The node has one disk, so the boot ID stands in for a directory under /run. */
  if (!mesos_has(host, MESOS_DURABLE_USERS) && g_strcmp0(record.boot_id, host->boot_id) != 0) {
    mesos_note(host, NULL, "the reboot erased the isolator's record of %s", container);
    return mesos_checkpoint_remove(host, path, path, error);
  }
  remember(isolator, container, &record);
  return TRUE;
}

gboolean mesos_isolator_recover(MesosIsolator *isolator, GError **error) {
  MesosHost *host = isolator->manager->host;
  if (!mesos_has(host, MESOS_CSI_ISOLATOR))
    return TRUE;
  g_autoptr(GPtrArray) ids = mesos_list_ids(host, MESOS_CONTAINERS_DIR, MESOS_STATE_SUFFIX, error);
  if (ids == NULL)
    return FALSE;
  for (guint i = 0; i < ids->len; i++)
    if (!load(isolator, ids->pdata[i], error))
      return FALSE;

  for (guint i = 0; i < ids->len; i++) {
    const SimAlloc *alloc = sim_world_find_alloc(host->world, ids->pdata[i]);
    if (alloc == NULL || !alloc->task_running)
      mesos_isolator_clean_up(isolator, ids->pdata[i]);
  }
  return !sim_cancelled(host->sched) || mesos_cancelled(error);
}
