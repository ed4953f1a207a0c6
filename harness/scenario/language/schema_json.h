/* Shorthands for building a JSON Schema. For a string or an object, a NULL `member` adds it to the
 * open array. */
#pragma once

#include <json-glib/json-glib.h>

#include "base/names.h"

void sim_schema_string(JsonBuilder *json, const char *member, const char *text);
void sim_schema_int(JsonBuilder *json, const char *member, guint64 value);
void sim_schema_false(JsonBuilder *json, const char *member);
void sim_schema_object(JsonBuilder *json, const char *member);
void sim_schema_array(JsonBuilder *json, const char *member);

/* `types` has spaces between JSON's types. */
void sim_schema_types(JsonBuilder *json, const char *types);

/* Returns a new pattern for the usual spellings that sim_names_find() accepts. */
char *sim_schema_pattern(const SimNames *names);

/* Two alternatives: the names, for an editor to offer, and their other spellings. The first adds
 * them to the open "anyOf", and the second puts one. */
void sim_schema_add_names(JsonBuilder *json, const SimNames *names);
void sim_schema_names(JsonBuilder *json, const SimNames *names);
