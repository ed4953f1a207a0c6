#include "net/json.h"

static JsonNode *member(JsonObject *object, const char *name) {
  return object != NULL ? json_object_get_member(object, name) : NULL;
}

static JsonNode *value(JsonObject *object, const char *name, GType type) {
  JsonNode *node = member(object, name);
  return node != NULL && json_node_get_value_type(node) == type ? node : NULL;
}

JsonObject *sim_json_as_object(JsonNode *node) {
  return node != NULL && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

JsonObject *sim_json_get_object(JsonObject *object, const char *name) {
  return sim_json_as_object(member(object, name));
}

const char *sim_json_get_text(JsonObject *object, const char *name) {
  JsonNode *node = value(object, name, G_TYPE_STRING);
  return node != NULL ? json_node_get_string(node) : "";
}

gint64 sim_json_get_int(JsonObject *object, const char *name) {
  JsonNode *node = value(object, name, G_TYPE_INT64);
  return node != NULL ? json_node_get_int(node) : 0;
}

gboolean sim_json_get_flag(JsonObject *object, const char *name) {
  JsonNode *node = value(object, name, G_TYPE_BOOLEAN);
  return node != NULL && json_node_get_boolean(node);
}

gboolean sim_json_is(JsonObject *object, const char *name, const char *text) {
  return g_str_equal(sim_json_get_text(object, name), text);
}

GPtrArray *sim_json_items(JsonNode *node) {
  GPtrArray *items = g_ptr_array_new();
  JsonArray *array = node != NULL && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
  for (guint i = 0; array != NULL && i < json_array_get_length(array); i++)
    g_ptr_array_add(items, sim_json_as_object(json_array_get_element(array, i)));
  return items;
}

GPtrArray *sim_json_list(JsonObject *object, const char *name) {
  return sim_json_items(member(object, name));
}

JsonObject *sim_json_add(JsonObject *object, const char *name) {
  JsonObject *child = json_object_new();
  json_object_set_object_member(object, name, child);
  return child;
}

JsonObject *sim_json_append(JsonObject *object, const char *name) {
  if (!json_object_has_member(object, name))
    json_object_set_array_member(object, name, json_array_new());
  JsonObject *child = json_object_new();
  json_array_add_object_element(json_object_get_array_member(object, name), child);
  return child;
}

void sim_json_set_strings(JsonObject *object, const char *name, SimStrings strings) {
  JsonArray *array = json_array_new();
  SIM_EACH (text, strings)
    json_array_add_string_element(array, *text);
  json_object_set_array_member(object, name, array);
}

void sim_json_set_map(JsonObject *object, const char *name, SimMap map) {
  JsonObject *child = sim_json_add(object, name);
  SIM_EACH (pair, map)
    json_object_set_string_member(child, pair->key, pair->value);
}

JsonObject *sim_json_parse(const char *text) {
  g_autoptr(JsonNode) node = json_from_string(text, NULL);
  return sim_json_as_object(node) != NULL ? json_node_dup_object(node) : NULL;
}

char *sim_json_format(JsonObject *object) {
  g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), object);
  return json_to_string(node, FALSE);
}
