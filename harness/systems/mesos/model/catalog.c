#include "systems/mesos/model/catalog.h"

#include "base/error.h"

static void entry_clear(gpointer data) {
  MesosEntry *entry = data;
  g_slist_free(entry->aliases);
}

static int compare_ages(gconstpointer a, gconstpointer b) {
  return (int)((const MesosEntry *)a)->serial - (int)((const MesosEntry *)b)->serial;
}

MesosCatalog *mesos_catalog_new(SimWorld *world) {
  MesosCatalog *catalog = g_new(MesosCatalog, 1);
  *catalog = (MesosCatalog){
      .world = world,
      .entries_by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_clear),
      .entries_by_home = g_ptr_array_new_with_free_func((GDestroyNotify)g_tree_unref),
      .profiles = g_ptr_array_new(),
      .profiles_by_name = g_hash_table_new(g_str_hash, g_str_equal),
  };
  for (guint i = 0; i < world->nodes.len; i++)
    g_ptr_array_add(catalog->entries_by_home, g_tree_new(compare_ages));
  mesos_catalog_profile(catalog, MESOS_DEFAULT_PROFILE)->exists = TRUE;

  SIM_EACH (volume, world->volumes) {
    const SimVolumeSpec *spec = volume->spec;
    MesosEntry *entry = mesos_catalog_entry_of(catalog, spec);
    if (entry->volume != NULL) {
      entry->aliases = g_slist_prepend(entry->aliases, volume);
      continue;
    }
    entry->volume = volume;
    if (!spec->initial)
      continue;
    entry->context = spec->context;
    if (mesos_volume_keys(spec)->preprovisioned)
      continue;
    MesosProfile *profile = mesos_catalog_profile(catalog, mesos_volume_keys(spec)->profile);
    profile->exists = TRUE;
    mesos_profile_use(profile, mesos_volume_keys(spec)->disk);
  }
  return catalog;
}

void mesos_catalog_free(MesosCatalog *catalog) {
  if (catalog == NULL)
    return;
  g_ptr_array_unref(catalog->entries_by_home);
  g_hash_table_unref(catalog->entries_by_id);
  g_ptr_array_unref(catalog->profiles);
  g_hash_table_unref(catalog->profiles_by_name);
  g_free(catalog);
}

MesosEntry *mesos_catalog_entry(MesosCatalog *catalog, const char *id) {
  MesosEntry *entry = g_hash_table_lookup(catalog->entries_by_id, id);
  if (entry == NULL) {
    entry = sim_arena_array(catalog->world->arena, MesosEntry, 1);
    entry->id = sim_arena_intern(catalog->world->arena, id);
    entry->serial = g_hash_table_size(catalog->entries_by_id);
    g_hash_table_insert(catalog->entries_by_id, (gpointer)entry->id, entry);
  }
  return entry;
}

MesosEntry *mesos_catalog_entry_of(MesosCatalog *catalog, const SimVolumeSpec *volume) {
  return mesos_catalog_entry(catalog, volume->external_id);
}

MesosProfile *mesos_catalog_profile(MesosCatalog *catalog, const char *name) {
  MesosProfile *profile = g_hash_table_lookup(catalog->profiles_by_name, name);
  if (profile == NULL) {
    profile = sim_arena_array(catalog->world->arena, MesosProfile, 1);
    profile->name = sim_arena_intern(catalog->world->arena, name);
    g_ptr_array_add(catalog->profiles, profile);
    g_hash_table_insert(catalog->profiles_by_name, (gpointer)profile->name, profile);
  }
  return profile;
}

static GTree *entries_on(const MesosCatalog *catalog, const SimNode *node) {
  return catalog->entries_by_home->pdata[node->spec->index];
}

void mesos_catalog_set_home(MesosCatalog *catalog, MesosEntry *entry, const SimNode *home) {
  if (entry->home != NULL)
    g_tree_remove(entries_on(catalog, entry->home), entry);
  entry->home = home;
  g_tree_insert(entries_on(catalog, home), entry, NULL);
}

MesosEntry *mesos_catalog_next_on(const MesosCatalog *catalog, const SimNode *node,
                                  const MesosEntry *after) {
  GTree *entries = entries_on(catalog, node);
  GTreeNode *next = after != NULL ? g_tree_upper_bound(entries, after) : g_tree_node_first(entries);
  return next != NULL ? g_tree_node_key(next) : NULL;
}

void mesos_profile_use(MesosProfile *profile, MesosDiskType type) {
  if (profile->type == MESOS_DISK_NONE && !g_str_equal(profile->name, MESOS_DEFAULT_PROFILE))
    profile->type = type;
}

gboolean mesos_entry_update(MesosEntry *entry, const SimVolumeSpec *wanted, GError **error) {
  if (!entry->volume->declared->exists)
    return sim_fail(error, SIM_ERROR_REFUSED, "the volume does not exist");
  const SimVolumeSpec *known = entry->submitted != NULL ? entry->submitted : entry->volume->spec;
  if (wanted->capacity != known->capacity ||
      mesos_volume_keys(wanted)->disk != mesos_volume_keys(known)->disk ||
      !g_str_equal(mesos_volume_keys(wanted)->profile, mesos_volume_keys(known)->profile) ||
      !g_str_equal(wanted->external_id, entry->id))
    return sim_fail(error, SIM_ERROR_REFUSED, "only the context of a volume can change");
  entry->context = wanted->context;
  return TRUE;
}

static void show(const MesosEntry *entry, const char *key, const char *value) {
  if (entry->volume != NULL)
    sim_volume_set_fact(entry->volume, key, value);
  for (const GSList *alias = entry->aliases; alias != NULL; alias = alias->next)
    sim_volume_set_fact(alias->data, key, value);
}

void mesos_entry_show_state(const MesosEntry *entry, const MesosVolumeRecord *record) {
  show(entry, "state", record != NULL ? sim_name_of(&mesos_state_names, record->state) : NULL);
}

void mesos_entry_show_resource(const MesosEntry *entry, const MesosResource *resource) {
  static const MesosResource none = {0};
  if (resource == NULL)
    resource = &none;
  g_autofree char *size =
      resource->type != MESOS_DISK_NONE ? sim_size_format(resource->size) : NULL;
  show(entry, "resource.type", sim_name_of(&mesos_disk_type_names, resource->type));
  show(entry, "resource.id", resource->id);
  show(entry, "resource.profile", resource->profile);
  show(entry, "resource.size", size);
}

void mesos_entry_answer(MesosEntry *entry, const char *failure) {
  MesosAnswer *answer = g_steal_pointer(&entry->answer);
  if (answer == NULL)
    return;
  answer->failure = g_strdup(failure);
  sim_cond_broadcast(&answer->cond);
}
