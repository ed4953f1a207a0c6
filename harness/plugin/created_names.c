#include "plugin/created_names.h"

#include "world/volume.h"

void sim_created_names_init(SimCreatedNames *names, SimWorld *world) {
  *names = (SimCreatedNames){world, g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new(g_str_hash, g_str_equal)};
}

void sim_created_names_clear(SimCreatedNames *names) {
  g_hash_table_unref(names->created);
  g_hash_table_unref(names->expected);
}

void sim_created_names_expect(SimCreatedNames *names, const char *name, SimVolume *volume) {
  g_hash_table_insert(names->expected, (gpointer)name, volume);
}

void sim_created_names_add(SimCreatedNames *names, const char *name, SimBacking *backing) {
  g_hash_table_insert(names->created, (gpointer)name, backing);
  SimVolume *volume = g_hash_table_lookup(names->expected, name);
  if (volume != NULL)
    sim_volume_set_actual(volume, backing);
}

SimBacking *sim_created_names_resolve(const SimCreatedNames *names, const SimRequest *request) {
  if (request->call != SIM_CALL_CREATE_VOLUME)
    return sim_world_find_backing(names->world, request->volume_id);
  if (request->name == NULL)
    return NULL;
  SimBacking *backing = g_hash_table_lookup(names->created, request->name);
  if (backing != NULL && backing->exists)
    return backing;
  const SimVolume *volume = g_hash_table_lookup(names->expected, request->name);
  return volume != NULL ? volume->declared : NULL;
}
