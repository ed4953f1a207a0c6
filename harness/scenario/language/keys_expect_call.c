/* expect about calls, their order, and metrics. */
#include "base/lookalike.h"
#include "csi/field.h"
#include "scenario/language/keys.h"

#define FILTER(field) offsetof(SimCallFilter, field)

static gboolean read_code(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  int code = 0;
  gboolean ok = sim_read_word(reader, type, node, &code);
  *(SimNumber *)out = (SimNumber){TRUE, (guint)code};
  return ok;
}

static const SimYaml *write_code(SimWriter *writer, const SimType *type, gconstpointer value) {
  const SimNumber *code = value;
  return code->given ? sim_write_word(writer, type, &(guint){(guint)code->value}) : NULL;
}

static const SimType optional_code = {
    SIM_TYPE(SIM_KIND_WORD, "a gRPC status code", SimNumber, read_code, write_code),
    .names = &sim_code_names,
};

/* Returns a new string with a scalar's text, a list's items between commas, or "" for `{}`. */
static char *field_text(SimReader *reader, const SimYaml *node) {
  g_autoptr(GString) text = g_string_new(node->text);
  for (guint i = 0; node->kind == SIM_YAML_LIST && i < node->len; i++) {
    const char *item = NULL;
    if (!sim_read_line(reader, &sim_type_line, node->items[i], &item))
      return NULL;
    g_string_append_printf(text, "%s%s", i > 0 ? "," : "", item);
  }
  return g_string_free(g_steal_pointer(&text), FALSE);
}

static const char *field_hint(SimReader *reader, const char *key) {
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (const char *const *name = sim_field_names(); *name != NULL; name++) {
    if (g_str_equal(key, *name))
      return NULL;
    g_ptr_array_add(known, (gpointer)*name);
  }
  return sim_hint_near(reader, key, known);
}

static gboolean add_field(SimReader *reader, const char *key, const SimYaml *name,
                          const SimYaml *node, GArray *fields) {
  /* The entries of maps hold any text, as they do where a volume gives them. */
  gboolean is_entry = !g_strv_contains(sim_field_names(), key);
  if (node->text != NULL && !is_entry &&
      !sim_forbid_lookalike(reader, node, sim_lookalike_find_in_value(node->text)))
    return FALSE;
  g_autofree char *text = field_text(reader, node);
  if (text == NULL)
    return FALSE;
  g_autoptr(GError) error = NULL;
  g_autofree char *value = sim_field_normalise(key, text, &error);
  if (value == NULL)
    return sim_refuse_with_hint(reader, name, field_hint(reader, key), "%s", error->message);
  SimPair field = {sim_arena_intern(reader->arena, key), sim_arena_intern(reader->arena, value)};
  g_array_append_val(fields, field);
  return TRUE;
}

static gboolean flatten_fields(SimReader *reader, const char *prefix, const SimYaml *map,
                               GArray *fields) {
  for (guint i = 0; i < map->len; i++) {
    const SimYaml *name = sim_yaml_key(map, i);
    const SimYaml *node = sim_yaml_value(map, i);
    g_autofree char *key = g_strconcat(prefix, *prefix != '\0' ? "." : "", name->text, NULL);
    if (strlen(key) > SIM_MAX_PATH_PART_BYTES)
      return sim_refuse(reader, name, "a field's name cannot be longer than the limit of %d bytes",
                        SIM_MAX_PATH_PART_BYTES);
    if (!sim_forbid_lookalike(reader, name, sim_lookalike_find_in_value(name->text)))
      return FALSE;
    gboolean nested = node->kind == SIM_YAML_MAP && node->len > 0;
    if (!(nested ? flatten_fields(reader, key, node, fields)
                 : add_field(reader, key, name, node, fields)))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_request(SimReader *reader, const SimType *type, const SimYaml *node,
                             gpointer out) {
  if (node->kind != SIM_YAML_MAP)
    return sim_refuse_kind(reader, node, type->what);
  g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(SimPair));
  if (!flatten_fields(reader, "", node, fields))
    return FALSE;
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  SimMap request = {sim_arena_copy(reader->arena, fields->data, fields->len * sizeof(SimPair)),
                    fields->len, TRUE};
  SIM_EACH (field, request)
    if (!g_hash_table_add(seen, (gpointer)field->key))
      return sim_refuse(reader, node, "\"request\" has \"%s\" twice", field->key);
  *(SimMap *)out = request;
  return TRUE;
}

static const SimYaml *write_request(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                    gconstpointer value) {
  return sim_write_map(writer, &sim_type_text_map, value);
}

static const SimType request = {
    SIM_TYPE(SIM_KIND_FREEFORM, "a map of CSI fields", SimMap, read_request, write_request)};

static const SimKey filter_keys[] = {
    {"call", &sim_type_call, FILTER(select.call), "The CSI call.", .required = TRUE},
    {.include = sim_narrowing_keys, .offset = FILTER(select)},
    {"skip", &sim_type_skip, FILTER(skip), "Ignore this many matching calls first.", "0"},
    {"staging_path", &sim_type_path, FILTER(staging_path), "Only with this staging path."},
    {"target_path", &sim_type_path, FILTER(target_path), "Only with this target path."},
    {"code", &optional_code, FILTER(code), "Only with this answer."},
    {"changed", &sim_type_maybe, FILTER(changed),
     "Only if it changed, or did not change, a mount, attachment or volume."},
    {"since", &sim_type_step_number, FILTER(since), "Only from this step on."},
    {"request", &request, FILTER(request), "Only with these values of CSI fields."},
    {0},
};

static gboolean check_filter(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimCallFilter *filter = value;
  SimCall call = filter->select.call;
  if (filter->since > reader->step)
    return sim_refuse(reader, sim_yaml_get(map, "since"),
                      "step %u has not come yet; this is step %u", filter->since, reader->step);
  gboolean has_staging = sim_call_is_node(call) && call != SIM_CALL_NODE_UNPUBLISH;
  gboolean has_target =
      sim_call_is_node(call) && call != SIM_CALL_NODE_STAGE && call != SIM_CALL_NODE_UNSTAGE;
  const char *because = "on a call that has no such path";
  return (has_staging || sim_forbid(reader, map, "staging_path", because)) &&
         (has_target || sim_forbid(reader, map, "target_path", because));
}

static const SimKey bound_keys[] = {
    {"count", &sim_type_amount, SIM_FORM(expect.count), "Exactly this many."},
    {"min", &sim_type_amount, SIM_FORM(expect.min), "At least this many; 1 if no bound is given."},
    {"max", &sim_type_amount, SIM_FORM(expect.max), "At most this many."},
    {.include = sim_within_keys},
    {0},
};

static gboolean check_bounds(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimExpect *expect = &((SimStepForm *)value)->expect;
  if (expect->max.given && expect->min.value > expect->max.value)
    return sim_refuse(reader, sim_yaml_get(map, "min"), "\"min\" is above \"max\"");
  if (expect->min.given && expect->min.value == 0 && !expect->max.given)
    return sim_refuse_with_hint(reader, sim_yaml_get(map, "min"), "for none, write \"count: 0\"",
                                "\"min: 0\" always holds");
  return sim_forbid_both(reader, map, "count", "min") &&
         sim_forbid_both(reader, map, "count", "max");
}

static gboolean check_call(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStepForm *form = value;
  return check_filter(reader, map, &form->expect.call) && check_bounds(reader, map, form);
}

const SimType sim_type_expect_call = {
    SIM_RECORD_TYPE("\"expect\" about a call", SimStepForm),
    .keys = SIM_KEYS({.include = filter_keys, .offset = SIM_FORM(expect.call)},
                     {.include = bound_keys}),
    .place = "expect",
    .check = check_call,
};

static const SimType order_entry = {
    SIM_RECORD_TYPE("an entry of \"order\"", SimCallFilter),
    .keys = filter_keys,
    .shorthand = "call",
    .check = check_filter,
};
static const SimType order = {SIM_LIST_TYPE(&order_entry), .min = 1, .max = SIM_MAX_STEPS};

const SimType sim_type_expect_order = {
    SIM_RECORD_TYPE("\"expect\" about an order", SimStepForm),
    .keys =
        SIM_KEYS({"order", &order, SIM_FORM(expect.order),
                  "Calls that must have happened in this order, with or without others between.",
                  .required = TRUE},
                 {.include = sim_within_keys}),
    .place = "expect",
};

static gboolean read_metric(SimReader *reader, const SimType *type, const SimYaml *node,
                            gpointer out) {
  const SimDialect *dialect = reader->scenario->dialect;
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  SIM_EACH (metric, dialect->metrics) {
    if (g_str_equal(metric->name, node->text)) {
      *(const char **)out = metric->name;
      return TRUE;
    }
    g_ptr_array_add(known, (gpointer)metric->name);
  }
  return sim_refuse_unknown(reader, node,
                            sim_arena_printf(reader->scratch, "a metric of %s", dialect->title),
                            node->text, known);
}

static const SimType metric = {
    SIM_TYPE(SIM_KIND_METRIC, "a metric", char *, read_metric, sim_write_text)};

const SimType sim_type_expect_metric = {
    SIM_RECORD_TYPE("\"expect\" about a metric", SimStepForm),
    .keys = SIM_KEYS(
        {"metric", &metric, SIM_FORM(expect.metric), "A counter of the model.", .required = TRUE},
        {.include = bound_keys}),
    .place = "expect",
    .check = check_bounds,
};
