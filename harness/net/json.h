/* Short ways to read and build JSON objects. */
#pragma once

#include <json-glib/json-glib.h>

#include "base/list.h"

/* A missing object, or a member that is missing or of another type, reads as NULL, "", 0 or FALSE:
 * releases differ in what they leave out. The results are borrowed. */
JsonObject *sim_json_as_object(JsonNode *node);
JsonObject *sim_json_get_object(JsonObject *object, const char *name);
const char *sim_json_get_text(JsonObject *object, const char *name);
gint64 sim_json_get_int(JsonObject *object, const char *name);
gboolean sim_json_get_flag(JsonObject *object, const char *name);

gboolean sim_json_is(JsonObject *object, const char *name, const char *text);

/* Returns a new array of the JsonObject in the list `node`, which it borrows from. */
GPtrArray *sim_json_items(JsonNode *node);

/* The same for the list that is the object's member `name`. */
GPtrArray *sim_json_list(JsonObject *object, const char *name);

/* Each adds an empty object and returns it, borrowed: as the member `name`, or to that list. */
JsonObject *sim_json_add(JsonObject *object, const char *name);
JsonObject *sim_json_append(JsonObject *object, const char *name);

void sim_json_set_strings(JsonObject *object, const char *name, SimStrings strings);
void sim_json_set_map(JsonObject *object, const char *name, SimMap map);

/* Returns a new object, or NULL if `text` is anything else. */
JsonObject *sim_json_parse(const char *text);

/* Returns a new string. */
char *sim_json_format(JsonObject *object);
