/* Text, from names that end up in paths to data that may hold anything. */
#include "base/lookalike.h"
#include "base/text.h"
#include "scenario/types/values.h"

static gboolean check_characters(SimReader *reader, const SimYaml *node, const char *text,
                                 const char *allowed_controls) {
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    if (sim_is_control(c) && strchr(allowed_controls, *at) == NULL)
      return sim_refuse(reader, node, "\"%s\" cannot hold the control character U+%04X",
                        reader->key, c);
  }
  return TRUE;
}

static gboolean read_sentence(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  /* A folded block ends in a line break that its author does not see. */
  gsize len = strlen(node->text);
  g_autofree char *text = g_strndup(node->text, len - (len > 1 && node->text[len - 1] == '\n'));
  if (strlen(text) > type->max)
    return sim_refuse(reader, node, "%s cannot be longer than the limit of %u bytes", type->what,
                      (guint)type->max);
  *(const char **)out = sim_arena_intern(reader->arena, text);
  return check_characters(reader, node, text, "");
}

const SimType sim_type_sentence = {SIM_TEXT_TYPE("a line of text", read_sentence),
                                   .max = SIM_MAX_LINE_BYTES};

gboolean sim_read_line(SimReader *reader, const SimType *type, const SimYaml *node, gpointer out) {
  return read_sentence(reader, type, node, out) &&
         sim_forbid_lookalike(reader, node, sim_lookalike_find_in_value(node->text));
}

const SimType sim_type_line = {SIM_TEXT_TYPE("a line of text", sim_read_line),
                               .max = SIM_MAX_LINE_BYTES};

static gboolean read_name(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  if (!sim_read_line(reader, type, node, out))
    return FALSE;
  const char *name = node->text;
  if (strchr(name, '/') != NULL)
    return sim_refuse_with_hint(
        reader, node, g_str_equal(reader->key, "id") ? "give a namespace as \"namespace\"" : NULL,
        "a name cannot hold \"/\"");
  if (g_str_equal(name, ".") || g_str_equal(name, ".."))
    return sim_refuse(reader, node, "\"%s\" cannot be a name", name);
  return check_characters(reader, node, name, "");
}

const SimType sim_type_name = {
    SIM_TEXT_TYPE("a name", read_name),
    .max = SIM_MAX_NAME_BYTES,
    .pattern = "^(?!\\.\\.?$)[^/\\x00-\\x1f\\x7f]+$",
};

/* The storage backend's IDs are opaque, but some systems make paths of them. */
gboolean sim_read_external_id(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  if (!sim_read_line(reader, type, node, out) ||
      !sim_forbid_lookalike(reader, node, sim_lookalike_find_hyphen(node->text)))
    return FALSE;
  const char *id = *(const char **)out;
  g_auto(GStrv) parts = g_strsplit(id, "/", -1);
  return (!g_str_equal(id, ".") && !g_strv_contains((const char *const *)parts, "..")) ||
         sim_refuse(reader, node, "an external ID cannot be \".\", or have a part that is \"..\"");
}

static gboolean read_data(SimReader *reader, const SimType *type, const SimYaml *node,
                          gpointer out) {
  if (node->kind != SIM_YAML_SCALAR)
    return sim_refuse_kind(reader, node, type->what);
  *(const char **)out = sim_arena_intern(reader->arena, node->text);
  return TRUE;
}

const SimType sim_type_data = {SIM_TEXT_TYPE("text", read_data)};

static gboolean read_stored_data(SimReader *reader, const SimType *type, const SimYaml *node,
                                 gpointer out) {
  if (!read_data(reader, type, node, out))
    return FALSE;
  reader->data_bytes += strlen(node->text);
  return reader->data_bytes <= SIM_MAX_DATA_BYTES ||
         sim_refuse(reader, node, "the scenario stores more than the limit of 16 MiB of data");
}

const SimType sim_type_stored_data = {SIM_TEXT_TYPE("text", read_stored_data)};

static gboolean read_prose(SimReader *reader, const SimType *type, const SimYaml *node,
                           gpointer out) {
  return read_data(reader, type, node, out) && check_characters(reader, node, node->text, "\n\t");
}

const SimType sim_type_prose = {SIM_TEXT_TYPE("text", read_prose)};

const SimType sim_type_lines = {SIM_LIST_TYPE(&sim_type_line)};

const SimType sim_type_text_map = {
    SIM_MAP_TYPE(SimPair, &sim_type_line, &sim_type_prose, offsetof(SimPair, value)),
    .unique = TRUE,
};
