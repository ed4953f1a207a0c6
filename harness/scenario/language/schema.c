#include "scenario/language/schema.h"

#include "scenario/language/driver_file.h"
#include "scenario/language/keys.h"
#include "scenario/language/schema_json.h"
#include "scenario/types/words.h"

/* The schema of each system is its own, because keys, switches and metrics differ. */
typedef struct {
  JsonBuilder *json;
  const SimDialect *const *dialects;
  const SimDialect *dialect;
  GPtrArray *words; /* The types of word that have been referred to, to be defined once. */
} Schema;

static void put_ref(Schema *schema, const char *prefix, const char *name) {
  g_autofree char *ref = g_strdup_printf("#/definitions/%s.%s", prefix, name);
  /* Draft 7 ignores whatever stands beside a reference, such as a description. */
  sim_schema_array(schema->json, "allOf");
  sim_schema_object(schema->json, NULL);
  sim_schema_string(schema->json, "$ref", ref);
  json_builder_end_object(schema->json);
  json_builder_end_array(schema->json);
}

/* Each of these puts the members of a type's schema into the open object. */

static void put_type(Schema *schema, const SimType *type);

static void add_type(Schema *schema, const char *member, const SimType *type) {
  sim_schema_object(schema->json, member);
  put_type(schema, type);
  json_builder_end_object(schema->json);
}

/* An editor has guessed a type for each scalar, where the loader would keep the text. */
static void put_text(JsonBuilder *json, const SimType *type) {
  gboolean may_be_empty = type->max == 0 && type->pattern == NULL && type->write == sim_write_text;
  sim_schema_types(json, may_be_empty ? "string number boolean null" : "string number boolean");
  if (type->pattern != NULL)
    sim_schema_string(json, "pattern", type->pattern);
  if (type->pattern != NULL && type->read == sim_type_duration.read)
    sim_schema_int(json, "maximum", 0);
  if (type->max > 0)
    sim_schema_int(json, "maxLength", type->max);
}

static void put_text_or_boolean(Schema *schema, const SimType *type) {
  sim_schema_array(schema->json, "anyOf");
  add_type(schema, NULL, type->item);
  add_type(schema, NULL, &sim_type_boolean);
  json_builder_end_array(schema->json);
}

static void put_number(JsonBuilder *json, const SimType *type) {
  sim_schema_array(json, "anyOf");
  sim_schema_object(json, NULL);
  sim_schema_types(json, "integer string");
  sim_schema_int(json, "minimum", type->min);
  sim_schema_int(json, "maximum", type->max);
  sim_schema_string(json, "pattern", "^[0-9]+$");
  json_builder_end_object(json);
  if (type->names != NULL)
    sim_schema_add_names(json, type->names);
  json_builder_end_array(json);
}

static void put_word(Schema *schema, const SimType *type) {
  guint index = 0;
  if (!g_ptr_array_find(schema->words, type->names, &index)) {
    index = schema->words->len;
    g_ptr_array_add(schema->words, (gpointer)type->names);
  }
  g_autofree char *name = g_strdup_printf("%u", index);
  put_ref(schema, "word", name);
}

static void add_list(Schema *schema, const SimType *type, const SimType *item) {
  sim_schema_object(schema->json, NULL);
  sim_schema_types(schema->json, type->min > 0 || type == &sim_type_steps ? "array" : "array null");
  add_type(schema, "items", item);
  if (type->min > 0)
    sim_schema_int(schema->json, "minItems", type->min);
  if (type->max > 0)
    sim_schema_int(schema->json, "maxItems", type->max);
  json_builder_end_object(schema->json);
  add_type(schema, NULL, item);
}

static void put_list(Schema *schema, const SimType *type) {
  sim_schema_array(schema->json, "anyOf");
  add_list(schema, type, type->item);
  if (type->names != NULL)
    sim_schema_add_names(schema->json, type->names);
  json_builder_end_array(schema->json);
}

static void put_map(Schema *schema, const SimType *type) {
  sim_schema_array(schema->json, "anyOf");
  sim_schema_object(schema->json, NULL);
  sim_schema_types(schema->json, type->min > 0 ? "object" : "object null");
  add_type(schema, "propertyNames", type->key);
  add_type(schema, "additionalProperties", type->item);
  if (type->min > 0)
    sim_schema_int(schema->json, "minProperties", type->min);
  json_builder_end_object(schema->json);
  if (type->bare_keys)
    add_list(schema, type, type->key);
  json_builder_end_array(schema->json);
}

static void put_default(JsonBuilder *json, const SimKey *key) {
  json_builder_set_member_name(json, "default");
  if (key->type->kind == SIM_KIND_BOOLEAN)
    json_builder_add_boolean_value(json, g_str_equal(key->fallback, "true"));
  else if (key->type->kind == SIM_KIND_NUMBER && g_ascii_isdigit(key->fallback[0]))
    json_builder_add_int_value(json, g_ascii_strtoll(key->fallback, NULL, 10));
  else
    json_builder_add_string_value(json, key->fallback);
}

static void put_properties(Schema *schema, const SimType *type, const SimKeys *keys) {
  JsonBuilder *json = schema->json;
  sim_schema_object(json, "properties");
  for (const SimKey *key = keys->items; key < keys->items + keys->len; key++) {
    sim_schema_object(json, key->name);
    sim_schema_string(json, "description", key->about);
    if (key->fallback != NULL)
      put_default(json, key);
    put_type(schema, key->type);
    json_builder_end_object(json);
  }
  json_builder_end_object(json);
  sim_schema_false(json, "additionalProperties");
  if (type->has_anchors) {
    sim_schema_object(json, "patternProperties");
    sim_schema_object(json, "^x-");
    json_builder_end_object(json_builder_end_object(json));
  }
}

/* `except` may be NULL. */
static gboolean has_required(const Schema *schema, const SimType *type, const char *except) {
  SimKeys keys;
  sim_dialect_keys(schema->dialect, type, &keys);
  for (guint i = 0; i < keys.len; i++)
    if (keys.items[i].required && g_strcmp0(keys.items[i].name, except) != 0)
      return TRUE;
  return FALSE;
}

static void put_record(Schema *schema, const SimType *type) {
  JsonBuilder *json = schema->json;
  SimKeys keys;
  sim_dialect_keys(schema->dialect, type, &keys);
  sim_schema_array(json, "anyOf");
  sim_schema_object(json, NULL);
  sim_schema_types(json, has_required(schema, type, NULL) ? "object" : "object null");
  put_properties(schema, type, &keys);
  sim_schema_array(json, "required");
  for (guint i = 0; i < keys.len; i++)
    if (keys.items[i].required)
      sim_schema_string(json, NULL, keys.items[i].name);
  json_builder_end_array(json);
  json_builder_end_object(json);
  for (guint i = 0; i < keys.len; i++)
    if (g_strcmp0(keys.items[i].name, type->shorthand) == 0 &&
        !has_required(schema, type, type->shorthand))
      add_type(schema, NULL, keys.items[i].type);
  json_builder_end_array(json);
}

static void put_step(Schema *schema) {
  JsonBuilder *json = schema->json;
  SimKeys verbs;
  sim_dialect_keys(schema->dialect, &sim_type_step, &verbs);
  sim_schema_array(json, "anyOf");
  sim_schema_object(json, NULL);
  sim_schema_string(json, "type", "object");
  put_properties(schema, &sim_type_step, &verbs);
  sim_schema_int(json, "minProperties", 1);
  sim_schema_int(json, "maxProperties", 1);
  json_builder_end_object(json);

  sim_schema_object(json, NULL);
  sim_schema_array(json, "enum");
  for (guint i = 0; i < verbs.len; i++)
    if (verbs.items[i].type->kind == SIM_KIND_RECORD &&
        !has_required(schema, verbs.items[i].type, NULL))
      sim_schema_string(json, NULL, verbs.items[i].name);
  json_builder_end_array(json);
  json_builder_end_object(json);
  json_builder_end_array(json);
}

static void put_subjects(Schema *schema, const SimType *type) {
  sim_schema_string(schema->json, "type", "object");
  sim_schema_int(schema->json, "minProperties", 1);
  sim_schema_array(schema->json, "anyOf");
  for (const SimKey *key = type->keys; key->name != NULL; key++)
    add_type(schema, NULL, key->type);
  json_builder_end_array(schema->json);
}

static void put_switches(Schema *schema) {
  sim_schema_types(schema->json, "object null");
  sim_schema_object(schema->json, "properties");
  SIM_EACH (item, schema->dialect->switches) {
    sim_schema_object(schema->json, item->name);
    sim_schema_string(schema->json, "description", item->about);
    put_type(schema, &sim_type_boolean);
    json_builder_end_object(schema->json);
  }
  json_builder_end_object(schema->json);
  sim_schema_false(schema->json, "additionalProperties");
}

static void put_metrics(Schema *schema) {
  sim_schema_array(schema->json, "enum");
  SIM_EACH (metric, schema->dialect->metrics)
    sim_schema_string(schema->json, NULL, metric->name);
  json_builder_end_array(schema->json);
}

static void put_systems(Schema *schema) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (const SimDialect *const *dialect = schema->dialects; *dialect != NULL; dialect++)
    g_ptr_array_add(names, (gpointer)(*dialect)->name);
  sim_schema_names(schema->json, &(SimNames){(const char *const *)names->pdata, names->len});
}

static void put_type(Schema *schema, const SimType *type) {
  /* A driver's description has no dialect, and none of the kinds that need one. */
  g_assert(schema->dialect != NULL || type->kind < SIM_KIND_STEP ||
           type->kind == SIM_KIND_FREEFORM);
  switch (type->kind) {
  case SIM_KIND_TEXT:
    if (type->item != NULL)
      put_text_or_boolean(schema, type);
    else
      put_text(schema->json, type);
    break;
  case SIM_KIND_BOOLEAN:
    put_ref(schema, "word", "boolean");
    break;
  case SIM_KIND_NUMBER:
    put_number(schema->json, type);
    break;
  case SIM_KIND_WORD:
    put_word(schema, type);
    break;
  case SIM_KIND_LIST:
    put_list(schema, type);
    break;
  case SIM_KIND_MAP:
    put_map(schema, type);
    break;
  case SIM_KIND_RECORD:
    put_record(schema, type);
    break;
  case SIM_KIND_STEP:
    put_ref(schema, schema->dialect->name, "step");
    break;
  case SIM_KIND_SUBJECT:
    put_subjects(schema, type);
    break;
  case SIM_KIND_SWITCHES:
    put_switches(schema);
    break;
  case SIM_KIND_METRIC:
    put_metrics(schema);
    break;
  case SIM_KIND_SYSTEM:
    put_systems(schema);
    break;
  case SIM_KIND_FREEFORM:
    sim_schema_string(schema->json, "type", "object");
    break;
  }
}

static void begin_definition(JsonBuilder *json, const char *prefix, const char *name) {
  g_autofree char *member = g_strdup_printf("%s.%s", prefix, name);
  sim_schema_object(json, member);
}

static void put_words(Schema *schema) {
  JsonBuilder *json = schema->json;
  for (guint i = 0; i < schema->words->len; i++) {
    g_autofree char *name = g_strdup_printf("%u", i);
    begin_definition(json, "word", name);
    sim_schema_names(json, schema->words->pdata[i]);
    json_builder_end_object(json);
  }
  g_autofree char *pattern = sim_schema_pattern(&sim_boolean_names);
  begin_definition(json, "word", "boolean");
  sim_schema_types(json, "boolean string");
  sim_schema_string(json, "pattern", pattern);
  json_builder_end_object(json);
}

static void put_definitions(Schema *schema) {
  JsonBuilder *json = schema->json;
  sim_schema_object(json, "definitions");
  for (const SimDialect *const *dialect = schema->dialects; *dialect != NULL; dialect++) {
    schema->dialect = *dialect;
    begin_definition(json, (*dialect)->name, "scenario");
    put_record(schema, &sim_type_scenario);
    json_builder_end_object(json);
    begin_definition(json, (*dialect)->name, "step");
    put_step(schema);
    json_builder_end_object(json);
  }
  put_words(schema);
  json_builder_end_object(json);
}

/* A chain of if and else that picks the schema of the scenario's system, or of the default one. */
static void put_choice(Schema *schema, const SimDialect *const *rest) {
  JsonBuilder *json = schema->json;
  if (*rest == NULL) {
    put_ref(schema, schema->dialects[0]->name, "scenario");
    return;
  }
  sim_schema_object(json, "if");
  sim_schema_object(json, "properties");
  sim_schema_object(json, "system");
  sim_schema_names(json, &(SimNames){&(*rest)->name, 1});
  json_builder_end_object(json_builder_end_object(json));
  sim_schema_array(json, "required");
  sim_schema_string(json, NULL, "system");
  json_builder_end_object(json_builder_end_array(json));

  sim_schema_object(json, "then");
  put_ref(schema, (*rest)->name, "scenario");
  json_builder_end_object(json);
  sim_schema_object(json, "else");
  put_choice(schema, rest + 1);
  json_builder_end_object(json);
}

static void begin_schema(JsonBuilder *json, const char *title) {
  sim_schema_object(json, NULL);
  sim_schema_string(json, "$schema", "http://json-schema.org/draft-07/schema#");
  sim_schema_string(json, "title", title);
}

static char *end_schema(JsonBuilder *json) {
  json_builder_end_object(json);
  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree char *text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

char *sim_schema_format(const SimDialect *const *dialects) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  Schema schema = {json, dialects, dialects[0], words};
  begin_schema(json, "stagesim scenario");
  put_choice(&schema, dialects + 1);
  put_definitions(&schema);
  return end_schema(json);
}

char *sim_schema_format_driver(void) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  Schema schema = {.json = json, .words = words};
  begin_schema(json, "stagesim driver");
  put_record(&schema, &sim_type_driver);
  sim_schema_object(json, "definitions");
  put_words(&schema);
  json_builder_end_object(json);
  return end_schema(json);
}
