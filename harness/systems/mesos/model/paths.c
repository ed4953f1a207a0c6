#include "systems/mesos/model/paths.h"

static gboolean needs_escape(guchar byte) {
  return byte <= ' ' || byte > 0x7F || strchr("`$&+,/:;=?@\"<>#%{}|\\^~[]", byte) != NULL;
}

static void append_encoded(GString *path, const char *id) {
  for (const char *c = id; *c != '\0'; c++) {
    if (needs_escape((guchar)*c))
      g_string_append_printf(path, "%%%02X", (guchar)*c);
    else
      g_string_append_c(path, *c);
  }
}

char *mesos_path_decode(const char *name) {
  g_autofree char *spaced = g_strdelimit(g_strdup(name), "+", ' ');
  return g_uri_unescape_string(spaced, NULL);
}

char *mesos_path(const char *dir, const char *id, const char *suffix) {
  GString *path = g_string_new(dir);
  g_string_append_c(path, '/');
  append_encoded(path, id);
  g_string_append(path, suffix);
  return g_string_free(path, FALSE);
}
