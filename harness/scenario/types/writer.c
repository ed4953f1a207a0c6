#include "scenario/types/writer.h"

const SimVolumeSpec *sim_writer_latest(const SimWriter *writer, const SimVolumeSpec *volume) {
  const SimVolumeSpec *latest = g_hash_table_lookup(writer->latest, volume);
  return latest == NULL && volume->initial ? volume : latest;
}

void sim_writer_note_step(SimWriter *writer, const SimStep *step) {
  const SimVolumeSpec *volume = step->select.volume;
  if (step->submitted != NULL && (!step->refused || sim_writer_latest(writer, volume) == NULL))
    g_hash_table_insert(writer->latest, (gpointer)volume, (gpointer)step->submitted);
}

const SimYaml *sim_write_take(SimWriter *writer, char *text) {
  g_autofree char *owned = text;
  return sim_yaml_scalar(writer->arena, sim_arena_strdup(writer->arena, owned));
}

const SimYaml *sim_write_text(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                              gconstpointer value) {
  return sim_yaml_scalar(writer->arena, *(const char *const *)value);
}

const SimYaml *sim_write_list(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimAnyList list;
  memcpy(&list, value, sizeof list);
  SimYaml *node = sim_yaml_collection(writer->arena, SIM_YAML_LIST, list.len);
  for (guint i = 0; i < list.len; i++) {
    const SimYaml *item = type->item->write(writer, type->item, list.items + i * type->item->size);
    if (item != NULL)
      sim_yaml_append(node, item);
  }
  return node->len > 0 || (list.given && list.len == 0) ? node : NULL;
}

const SimYaml *sim_write_map(SimWriter *writer, const SimType *type, gconstpointer value) {
  SimAnyList list;
  memcpy(&list, value, sizeof list);
  if (list.len == 0 && !list.given)
    return NULL;
  SimYaml *map = sim_yaml_collection(writer->arena, SIM_YAML_MAP, list.len);
  SimYaml *keys = sim_yaml_collection(writer->arena, SIM_YAML_LIST, list.len);
  for (guint i = 0; i < list.len; i++) {
    const char *entry = list.items + i * type->size;
    const SimYaml *key = type->key->write(writer, type->key, entry);
    const SimYaml *item = type->item->write(writer, type->item, entry + type->value_offset);
    sim_yaml_append(keys, key);
    if (item != NULL)
      sim_yaml_put(map, key, item);
  }
  return type->bare_keys && map->len == 0 ? keys : map;
}

static const SimYaml *write_key(SimWriter *writer, const SimKey *key, gconstpointer base) {
  const char *field = (const char *)base + key->offset;
  if (key->own_size == 0)
    return key->type->write(writer, key->type, field);
  const char *own = *(gconstpointer const *)field;
  return own != NULL ? key->type->write(writer, key->type, own + key->own_offset) : NULL;
}

static gboolean is_default(const SimKey *key, const SimYaml *node) {
  if (key->type->kind == SIM_KIND_RECORD)
    return node->kind == SIM_YAML_MAP && node->len == 0;
  return key->fallback != NULL && sim_yaml_count(node) == 1 &&
         g_strcmp0(sim_yaml_item(node, 0)->text, key->fallback) == 0;
}

const SimYaml *sim_write_changes(SimWriter *writer, const SimType *type, gconstpointer value,
                                 gconstpointer baseline) {
  SimKeys keys;
  sim_type_keys(type, writer->scenario->dialect, &keys);
  SimYaml *map = sim_yaml_collection(writer->arena, SIM_YAML_MAP, keys.len);
  for (const SimKey *key = keys.items; key < keys.items + keys.len; key++) {
    const SimYaml *node = write_key(writer, key, value);
    if (node == NULL)
      continue;
    gboolean implied = baseline != NULL ? sim_yaml_equal(node, write_key(writer, key, baseline))
                                        : is_default(key, node);
    if (key->required || !implied)
      sim_yaml_put(map, sim_yaml_scalar(writer->arena, key->name), node);
  }
  return map;
}

const SimYaml *sim_write_record(SimWriter *writer, const SimType *type, gconstpointer value) {
  return sim_write_changes(writer, type, value, NULL);
}
