#include "base/list.h"

const char *sim_map_get(SimMap map, const char *key) {
  SIM_EACH (pair, map)
    if (g_str_equal(pair->key, key))
      return pair->value;
  return NULL;
}

gboolean sim_map_includes(SimMap map, SimMap part) {
  SIM_EACH (pair, part)
    if (g_strcmp0(sim_map_get(map, pair->key), pair->value) != 0)
      return FALSE;
  return TRUE;
}

gboolean sim_maps_equal(SimMap a, SimMap b) {
  return a.len == b.len && (a.items == b.items || sim_map_includes(b, a));
}

gboolean sim_strings_contain(SimStrings strings, const char *text) {
  SIM_EACH (item, strings)
    if (g_str_equal(*item, text))
      return TRUE;
  return FALSE;
}

char *sim_strings_join(SimStrings strings, const char *separator) {
  GString *joined = g_string_new(NULL);
  for (guint i = 0; i < strings.len; i++) {
    if (i > 0)
      g_string_append(joined, separator);
    g_string_append(joined, strings.items[i]);
  }
  return g_string_free(joined, FALSE);
}

int sim_compare_strings(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}
