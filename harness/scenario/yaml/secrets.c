#include "scenario/yaml/secrets.h"

static gboolean holds_secrets(const char *parent, const char *key, const SimYaml *value) {
  if (g_str_equal(key, "secrets"))
    return value->kind == SIM_YAML_MAP;
  return g_str_equal(parent, "request") && g_str_has_prefix(key, "secrets.");
}

/* In `{token:abc}`, with no space, YAML sees a key with no value. */
static gboolean has_value_in_key(const SimYaml *map, guint index) {
  return sim_yaml_is_null(sim_yaml_value(map, index)) &&
         strpbrk(sim_yaml_key(map, index)->text, ":=") != NULL;
}

typedef struct {
  GPtrArray *values;
  GHashTable *public;
} Search;

static void search_under(Search *search, const char *key, const SimYaml *node, gboolean secret) {
  static const char *const naming_keys[] = {"id",    "namespace", "external_id", "job",
                                            "nodes", "node",      "volumes",     NULL};
  if (node->kind == SIM_YAML_SCALAR && secret)
    g_ptr_array_add(search->values, (gpointer)node->text);
  else if (node->kind == SIM_YAML_SCALAR && g_strv_contains(naming_keys, key))
    g_hash_table_add(search->public, (gpointer)node->text);

  for (guint i = 0; node->kind == SIM_YAML_LIST && i < node->len; i++)
    search_under(search, key, node->items[i], secret);
  for (guint i = 0; node->kind == SIM_YAML_MAP && i < node->len; i++) {
    const char *name = sim_yaml_key(node, i)->text;
    const SimYaml *value = sim_yaml_value(node, i);
    gboolean inside = secret || holds_secrets(key, name, value);
    if (inside && has_value_in_key(node, i))
      g_ptr_array_add(search->values, strpbrk(name, ":=") + 1);
    /* The keys of these maps are the author's own, and declare nothing. */
    gboolean is_free_form = g_str_has_suffix(key, "context") || g_str_has_prefix(key, "x-");
    search_under(search, is_free_form && value->text != NULL ? "" : name, value, inside);
  }
}

SimSecrets sim_find_secrets(SimArena *arena, const SimYaml *root) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  g_autoptr(GHashTable) public = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(public, (gpointer) "true");
  g_hash_table_add(public, (gpointer) "false");
  search_under(&(Search){found, public}, "", root, FALSE);

  g_autoptr(GPtrArray) values = g_ptr_array_new();
  for (guint i = 0; i < found->len; i++)
    if (g_hash_table_add(public, found->pdata[i]))
      g_ptr_array_add(values, found->pdata[i]);
  return sim_secrets_new(arena, values);
}

static const SimYaml *hide_under(SimArena *arena, SimSecrets secrets, const char *key,
                                 const SimYaml *node, gboolean secret) {
  if (node->kind == SIM_YAML_SCALAR) {
    const char *text = secret ? SIM_REDACTED : sim_redact(arena, secrets, node->text);
    return text != node->text ? sim_yaml_scalar(arena, text) : node;
  }
  gboolean is_map = node->kind == SIM_YAML_MAP;
  gsize count = is_map ? (gsize)2 * node->len : node->len;
  SimYaml *copy = NULL;
  for (gsize i = 0; i < count; i++) {
    const SimYaml *item = node->items[i];
    const char *name = is_map && i % 2 == 1 ? node->items[i - 1]->text : key;
    gboolean inside =
        is_map && i % 2 == 0 ? FALSE : secret || (is_map && holds_secrets(key, name, item));
    const SimYaml *hidden = hide_under(arena, secrets, name, item, inside);
    if (hidden == item)
      continue;
    if (copy == NULL) {
      copy = sim_arena_copy(arena, node, sizeof *node);
      copy->items = sim_arena_copy(arena, node->items, count * sizeof(gpointer));
    }
    copy->items[i] = hidden;
  }
  return copy != NULL ? copy : node;
}

const SimYaml *sim_hide_secrets(SimArena *arena, SimSecrets secrets, const SimYaml *node) {
  return hide_under(arena, secrets, "", node, FALSE);
}
