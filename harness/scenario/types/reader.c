#include "scenario/types/reader.h"

#include "scenario/types/words.h"

gboolean sim_need_scalar(SimReader *reader, const SimType *type, const SimYaml *node) {
  return (node->kind == SIM_YAML_SCALAR && node->text[0] != '\0') ||
         sim_refuse_kind(reader, node, type->what);
}

/* A system's struct is copied before it changes, because earlier submissions may share it. */
static gpointer field_of(SimReader *reader, const SimKey *key, gpointer base) {
  gpointer field = G_STRUCT_MEMBER_P(base, key->offset);
  if (key->own_size == 0)
    return field;
  gconstpointer *own = field;
  char *copy = *own != NULL ? sim_arena_copy(reader->arena, *own, key->own_size)
                            : sim_arena_alloc(reader->arena, key->own_size);
  *own = copy;
  return copy + key->own_offset;
}

gboolean sim_read_key(SimReader *reader, const SimKey *key, const SimYaml *node, gpointer base) {
  const char *outer = reader->key;
  reader->key = key->name;
  gboolean ok = key->type->read(reader, key->type, node, field_of(reader, key, base));
  reader->key = outer;
  return ok;
}

/* Lists and maps */

static gboolean check_length(SimReader *reader, const SimType *type, const SimYaml *node,
                             guint len) {
  if (len < type->min)
    return sim_refuse(reader, node, "\"%s\" cannot be empty", reader->key);
  if (type->max != 0 && len > type->max)
    return sim_refuse(reader, node, "\"%s\" has %u entries, more than the limit of %u", reader->key,
                      len, (guint)type->max);
  return TRUE;
}

/* `seen` is NULL where repeats are fine. */
static gboolean check_unique(SimReader *reader, GHashTable *seen, const SimYaml *node,
                             gconstpointer item) {
  return seen == NULL || g_hash_table_add(seen, *(const gpointer *)item) ||
         sim_refuse(reader, node, "\"%s\" already has \"%s\"", reader->key, node->text);
}

gboolean sim_read_list(SimReader *reader, const SimType *type, const SimYaml *node, gpointer out) {
  guint len = sim_yaml_count(node);
  if (!check_length(reader, type, node, len))
    return FALSE;
  g_autoptr(GHashTable) seen = type->unique ? g_hash_table_new(NULL, NULL) : NULL;
  SimAnyList list = {sim_arena_alloc(reader->arena, len * type->item->size), len, TRUE};
  for (guint i = 0; i < len; i++) {
    const SimYaml *item = sim_yaml_item(node, i);
    char *slot = list.items + i * type->item->size;
    if (!type->item->read(reader, type->item, item, slot) ||
        !check_unique(reader, seen, item, slot))
      return FALSE;
  }
  memcpy(out, &list, sizeof list);
  return TRUE;
}

gboolean sim_read_map(SimReader *reader, const SimType *type, const SimYaml *node, gpointer out) {
  gboolean is_map = node->kind == SIM_YAML_MAP;
  guint len = is_map ? node->len : sim_yaml_count(node);
  if (!is_map && len > 0 && !type->bare_keys)
    return sim_refuse_kind(reader, node, "a map");
  if (!check_length(reader, type, node, len))
    return FALSE;

  g_autoptr(GHashTable) seen = type->unique ? g_hash_table_new(NULL, NULL) : NULL;
  SimAnyList list = {sim_arena_alloc(reader->arena, len * type->size), len, TRUE};
  for (guint i = 0; i < len; i++) {
    const SimYaml *key = is_map ? sim_yaml_key(node, i) : sim_yaml_item(node, i);
    char *entry = list.items + i * type->size;
    if (!type->key->read(reader, type->key, key, entry) || !check_unique(reader, seen, key, entry))
      return FALSE;
    if (is_map &&
        !type->item->read(reader, type->item, sim_yaml_value(node, i), entry + type->value_offset))
      return FALSE;
  }
  memcpy(out, &list, sizeof list);
  return type->check == NULL || type->check(reader, node, out);
}

/* Records */

static gboolean refuse_unknown_key(SimReader *reader, const SimType *type, const SimKeys *keys,
                                   const SimYaml *name) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (guint i = 0; i < keys->len; i++)
    if (sim_dialect_has_key(reader->scenario->dialect, &keys->items[i]))
      g_ptr_array_add(known, (gpointer)keys->items[i].name);
  const char *hint = strchr(name->text, ':') != NULL ? "put a space after the colon"
                                                     : sim_hint_near(reader, name->text, known);
  if (type->kind == SIM_KIND_STEP)
    return sim_refuse_with_hint(reader, name, hint, "unknown verb \"%s\"", name->text);
  return sim_refuse_with_hint(reader, name, hint, "unknown key \"%s\" in %s", name->text,
                              type->what);
}

static gboolean refuse_foreign(SimReader *reader, const SimYaml *name, GPtrArray *systems) {
  return sim_refuse(reader, name, "\"%s\" means nothing here on %s; %s", name->text,
                    reader->scenario->dialect->name,
                    sim_hint_list(reader, "it needs system", systems));
}

gboolean sim_check_word(SimReader *reader, const SimYaml *node, const char *place,
                        const char *name) {
  if (sim_dialect_has_word(reader->scenario->dialect, place, name))
    return TRUE;
  g_autoptr(GPtrArray) systems = g_ptr_array_new();
  for (const SimDialect *const *dialect = reader->dialects; *dialect != NULL; dialect++)
    if (sim_dialect_has_word(*dialect, place, name))
      g_ptr_array_add(systems, (gpointer)(*dialect)->name);
  return refuse_foreign(reader, node, systems);
}

static const SimKey *look_up(const SimDialect *dialect, const SimKeys *keys, const char *name) {
  for (const SimKey *key = keys->items; key < keys->items + keys->len; key++)
    if (g_str_equal(key->name, name) && sim_dialect_has_key(dialect, key))
      return key;
  return NULL;
}

static const SimKey *find_key(SimReader *reader, const SimType *type, const SimKeys *keys,
                              const SimYaml *name) {
  const SimKey *key = look_up(reader->scenario->dialect, keys, name->text);
  if (key != NULL)
    return key;

  g_autoptr(GPtrArray) systems = g_ptr_array_new();
  for (const SimDialect *const *dialect = reader->dialects; *dialect != NULL; dialect++) {
    SimKeys theirs;
    sim_type_keys(type, *dialect, &theirs);
    if (look_up(*dialect, &theirs, name->text) != NULL)
      g_ptr_array_add(systems, (gpointer)(*dialect)->name);
  }
  if (systems->len > 0)
    refuse_foreign(reader, name, systems);
  else
    refuse_unknown_key(reader, type, keys, name);
  return NULL;
}

gboolean sim_find_key(SimReader *reader, const SimType *type, const SimYaml *name, SimKey *out) {
  SimKeys keys;
  sim_type_keys(type, reader->scenario->dialect, &keys);
  const SimKey *key = find_key(reader, type, &keys, name);
  if (key != NULL)
    *out = *key;
  return key != NULL;
}

/* Spells out a record that was written as nothing, or as its shorthand. */
static const SimYaml *as_map(SimReader *reader, const SimType *type, const SimYaml *node) {
  if (node->kind == SIM_YAML_MAP)
    return node;
  SimYaml *map = sim_yaml_collection(reader->scratch, SIM_YAML_MAP, 1);
  map->pos = node->pos;
  if (sim_yaml_is_null(node))
    return map;
  if (node->kind != SIM_YAML_SCALAR || type->shorthand == NULL) {
    sim_refuse_kind(reader, node, "a map");
    return NULL;
  }
  SimYaml *key = sim_yaml_scalar(reader->scratch, type->shorthand);
  key->pos = node->pos;
  sim_yaml_put(map, key, node);
  return map;
}

/* Stores in `values` what `map` has for each of `keys`. */
static gboolean match_keys(SimReader *reader, const SimType *type, const SimKeys *keys,
                           const SimYaml *map, const SimYaml **values) {
  for (guint i = 0; i < map->len; i++) {
    const SimYaml *name = sim_yaml_key(map, i);
    const SimYaml *value = sim_yaml_value(map, i);
    if (type->has_anchors && value->anchored && g_str_has_prefix(name->text, "x-"))
      continue;
    const SimKey *key = find_key(reader, type, keys, name);
    if (key == NULL)
      return FALSE;
    values[key - keys->items] = value;
  }
  for (guint i = 0; i < keys->len; i++)
    if (keys->items[i].required && values[i] == NULL)
      return sim_refuse(reader, map, "%s needs \"%s\"", type->what, keys->items[i].name);
  return TRUE;
}

gboolean sim_read_record(SimReader *reader, const SimType *type, const SimYaml *node,
                         gpointer out) {
  SimKeys keys;
  sim_type_keys(type, reader->scenario->dialect, &keys);
  const SimYaml *values[SIM_MAX_KEYS] = {0};
  const SimYaml *map = as_map(reader, type, node);
  if (map == NULL || !match_keys(reader, type, &keys, map, values))
    return FALSE;

  for (guint i = 0; i < keys.len; i++) {
    const SimYaml fallback = {.pos = map->pos, .text = keys.items[i].fallback};
    if (fallback.text != NULL && !sim_read_key(reader, &keys.items[i], &fallback, out))
      return FALSE;
  }
  if (type->prepare != NULL && !type->prepare(reader, map, out))
    return FALSE;
  for (guint i = 0; i < keys.len; i++)
    if (values[i] != NULL && !sim_read_key(reader, &keys.items[i], values[i], out))
      return FALSE;
  return type->check == NULL || type->check(reader, map, out);
}
