#include "report/json_writer.h"

#include "base/text.h"

void sim_json_writer_init(SimJsonWriter *writer, GString *out) {
  *writer = (SimJsonWriter){.out = out, .generator = json_generator_new(), .empty = TRUE};
}

void sim_json_writer_clear(SimJsonWriter *writer) {
  g_clear_object(&writer->generator);
}

static void new_line(SimJsonWriter *writer) {
  g_string_append_c(writer->out, '\n');
  for (guint i = 0; i < writer->depth; i++)
    g_string_append(writer->out, "  ");
}

static void begin_value(SimJsonWriter *writer, const char *key) {
  if (!writer->empty)
    g_string_append_c(writer->out, ',');
  if (writer->depth > 0)
    new_line(writer);
  if (key != NULL)
    g_string_append_printf(writer->out, "\"%s\": ", key);
  writer->empty = FALSE;
}

void sim_json_open(SimJsonWriter *writer, const char *key, char bracket) {
  begin_value(writer, key);
  g_string_append_c(writer->out, bracket);
  writer->depth++;
  writer->empty = TRUE;
}

void sim_json_close(SimJsonWriter *writer, char bracket) {
  writer->depth--;
  if (!writer->empty)
    new_line(writer);
  g_string_append_c(writer->out, bracket);
  writer->empty = FALSE;
  if (writer->depth == 0)
    g_string_append_c(writer->out, '\n');
}

/* json-glib lets U+001F through, which JSON forbids. It also leaves what JSON allows but a terminal
 * or a CI log would act on. All of these can only stand inside a string. */
static void append_escaped(GString *out, const char *json) {
  const char *pending = json;
  for (const char *at = json; *at != '\0'; at = g_utf8_next_char(at)) {
    if (g_ascii_isprint(*at) && *at != '#')
      continue;
    gunichar c = g_utf8_get_char(at);
    if (!sim_text_is_control(c) && !g_str_has_prefix(at, "#["))
      continue;
    g_string_append_len(out, pending, at - pending);
    g_string_append_printf(out, "\\u%04x", c);
    pending = g_utf8_next_char(at);
  }
  g_string_append(out, pending);
}

static void write_node(SimJsonWriter *writer, const char *key, JsonNode *node) {
  json_generator_set_root(writer->generator, node);
  g_autofree char *json = json_generator_to_data(writer->generator, NULL);
  begin_value(writer, key);
  append_escaped(writer->out, json);
}

static JsonNode *new_text_node(const char *text) {
  if (text == NULL)
    return json_node_init_null(json_node_alloc());
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_node_init_string(json_node_alloc(), valid);
}

void sim_json_text(SimJsonWriter *writer, const char *key, const char *text) {
  g_autoptr(JsonNode) node = new_text_node(text);
  write_node(writer, key, node);
}

void sim_json_row(SimJsonWriter *writer, const char *key, JsonObject *row) {
  g_autoptr(JsonNode) node = json_node_new(row != NULL ? JSON_NODE_OBJECT : JSON_NODE_NULL);
  if (row != NULL)
    json_node_take_object(node, row);
  write_node(writer, key, node);
}

/* Not through json-glib, whose integers are signed: a seed may use all 64 bits. */
void sim_json_count(SimJsonWriter *writer, const char *key, guint64 count) {
  begin_value(writer, key);
  g_string_append_printf(writer->out, "%" G_GUINT64_FORMAT, count);
}

void sim_json_flag(SimJsonWriter *writer, const char *key, gboolean flag) {
  begin_value(writer, key);
  g_string_append(writer->out, flag ? "true" : "false");
}

void sim_json_milliseconds(SimJsonWriter *writer, const char *key, gint64 microseconds) {
  begin_value(writer, key);
  g_string_append_printf(writer->out, "%" G_GINT64_FORMAT ".%03d", microseconds / 1000,
                         (int)(microseconds % 1000));
}

void sim_json_set_text(JsonObject *row, const char *key, const char *text) {
  g_autofree char *mended = g_utf8_validate(key, -1, NULL) ? NULL : g_utf8_make_valid(key, -1);
  json_object_set_member(row, mended != NULL ? mended : key, new_text_node(text));
}
