/* Writes a large JSON document a row at a time. json-glib makes each row; a tree of the whole
 * document would take many times the memory of its text. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct {
  GString *out;
  JsonGenerator *generator;
  guint depth;
  gboolean empty; /* Nothing is in the innermost object or array yet. */
} SimJsonWriter;

void sim_json_writer_init(SimJsonWriter *writer, GString *out);
void sim_json_writer_clear(SimJsonWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimJsonWriter, sim_json_writer_clear)

/* `key` is one of our own names, which needs no escaping; it is NULL inside an array. */

/* Open and close an object or array whose members get a line each. `bracket` is that bracket. */
void sim_json_open(SimJsonWriter *writer, const char *key, char bracket);
void sim_json_close(SimJsonWriter *writer, char bracket);

/* NULL text, and a NULL row, are written as null. The writer takes the row. */
void sim_json_text(SimJsonWriter *writer, const char *key, const char *text);
void sim_json_row(SimJsonWriter *writer, const char *key, JsonObject *row);
void sim_json_count(SimJsonWriter *writer, const char *key, guint64 count);
void sim_json_flag(SimJsonWriter *writer, const char *key, gboolean flag);

/* Writes microseconds as milliseconds with three decimals. */
void sim_json_milliseconds(SimJsonWriter *writer, const char *key, gint64 microseconds);

/* Sets a member of a row to `text`, or to null. Both may hold any bytes: those that are not UTF-8
 * become U+FFFD. */
void sim_json_set_text(JsonObject *row, const char *key, const char *text);
