#include "scenario/yaml/tree.h"

SimYaml *sim_yaml_scalar(SimArena *arena, const char *text) {
  if (text == NULL)
    return NULL;
  SimYaml *node = sim_arena_array(arena, SimYaml, 1);
  node->text = text;
  node->quoted = sim_yaml_is_null(node);
  return node;
}

static gsize slots(SimYamlKind kind, gsize len) {
  return kind == SIM_YAML_MAP ? 2 * len : len;
}

SimYaml *sim_yaml_collection(SimArena *arena, SimYamlKind kind, guint room) {
  SimYaml *node = sim_arena_array(arena, SimYaml, 1);
  node->kind = kind;
  node->items = sim_arena_array(arena, const SimYaml *, slots(kind, room));
  return node;
}

void sim_yaml_append(SimYaml *list, const SimYaml *item) {
  list->items[list->len++] = item;
}

void sim_yaml_put(SimYaml *map, const SimYaml *key, const SimYaml *value) {
  const SimYaml **entry = map->items + slots(SIM_YAML_MAP, map->len++);
  entry[0] = key;
  entry[1] = value;
}

static const SimYaml **find_entry(const SimYaml *map, const char *key) {
  if (map == NULL || map->kind != SIM_YAML_MAP)
    return NULL;
  for (guint i = 0; i < map->len; i++)
    if (g_str_equal(sim_yaml_key(map, i)->text, key))
      return map->items + slots(SIM_YAML_MAP, i);
  return NULL;
}

const SimYaml *sim_yaml_get(const SimYaml *map, const char *key) {
  const SimYaml **entry = find_entry(map, key);
  return entry != NULL ? entry[1] : NULL;
}

const SimYaml *sim_yaml_get_key(const SimYaml *map, const char *key) {
  const SimYaml **entry = find_entry(map, key);
  return entry != NULL ? entry[0] : NULL;
}

const char *sim_yaml_get_text(const SimYaml *map, const char *key) {
  const SimYaml *value = sim_yaml_get(map, key);
  return value != NULL ? value->text : NULL;
}

gboolean sim_yaml_is_null(const SimYaml *node) {
  static const char *const spellings[] = {"", "~", "null", "Null", "NULL", NULL};
  return node->kind == SIM_YAML_SCALAR && !node->quoted && g_strv_contains(spellings, node->text);
}

guint sim_yaml_count(const SimYaml *node) {
  if (node == NULL || sim_yaml_is_null(node))
    return 0;
  return node->kind == SIM_YAML_LIST ? node->len : 1;
}

const SimYaml *sim_yaml_item(const SimYaml *node, guint index) {
  return node->kind == SIM_YAML_LIST ? node->items[index] : node;
}

gboolean sim_yaml_equal(const SimYaml *a, const SimYaml *b) {
  if (a == NULL || b == NULL)
    return a == b;
  if (a->kind != b->kind || a->len != b->len || g_strcmp0(a->text, b->text) != 0)
    return FALSE;
  for (gsize i = 0; i < slots(a->kind, a->len); i++)
    if (!sim_yaml_equal(a->items[i], b->items[i]))
      return FALSE;
  return TRUE;
}
