#include "scenario/language/schema_json.h"

void sim_schema_string(JsonBuilder *json, const char *member, const char *text) {
  if (member != NULL)
    json_builder_set_member_name(json, member);
  json_builder_add_string_value(json, text);
}

void sim_schema_int(JsonBuilder *json, const char *member, guint64 value) {
  json_builder_add_int_value(json_builder_set_member_name(json, member), (gint64)value);
}

void sim_schema_false(JsonBuilder *json, const char *member) {
  json_builder_add_boolean_value(json_builder_set_member_name(json, member), FALSE);
}

void sim_schema_object(JsonBuilder *json, const char *member) {
  if (member != NULL)
    json_builder_set_member_name(json, member);
  json_builder_begin_object(json);
}

void sim_schema_array(JsonBuilder *json, const char *member) {
  json_builder_begin_array(json_builder_set_member_name(json, member));
}

void sim_schema_types(JsonBuilder *json, const char *types) {
  g_auto(GStrv) list = g_strsplit(types, " ", -1);
  sim_schema_array(json, "type");
  for (char **type = list; *type != NULL; type++)
    sim_schema_string(json, NULL, *type);
  json_builder_end_array(json);
}

char *sim_schema_pattern(const SimNames *names) {
  GString *pattern = g_string_new(NULL);
  for (guint i = 0; i < names->len; i++) {
    if (names->names[i] == NULL)
      continue;
    g_string_append(pattern, pattern->len == 0 ? "^(" : "|");
    for (const char *at = names->names[i]; *at != '\0'; at++) {
      gboolean starts_word =
          at != names->names[i] && g_ascii_isupper(*at) && g_ascii_islower(at[-1]);
      if (starts_word || *at == '-' || *at == '_')
        g_string_append(pattern, "[-_]?");
      if (*at != '-' && *at != '_')
        g_string_append_printf(pattern, "[%c%c]", g_ascii_tolower(*at), g_ascii_toupper(*at));
    }
  }
  return g_string_free(g_string_append(pattern, ")$"), FALSE);
}

void sim_schema_add_names(JsonBuilder *json, const SimNames *names) {
  sim_schema_object(json, NULL);
  sim_schema_array(json, "enum");
  for (guint i = 0; i < names->len; i++)
    if (names->names[i] != NULL)
      sim_schema_string(json, NULL, names->names[i]);
  if (sim_names_find(names, "off") >= 0)
    json_builder_add_boolean_value(json, FALSE);
  json_builder_end_array(json);
  json_builder_end_object(json);

  g_autofree char *pattern = sim_schema_pattern(names);
  sim_schema_object(json, NULL);
  sim_schema_string(json, "type", "string");
  sim_schema_string(json, "pattern", pattern);
  json_builder_end_object(json);
}

void sim_schema_names(JsonBuilder *json, const SimNames *names) {
  sim_schema_array(json, "anyOf");
  sim_schema_add_names(json, names);
  json_builder_end_array(json);
}
