#include "cli/authored.h"

#include <sys/stat.h>

#include "scenario/language/load.h"
#include "scenario/yaml/tree.h"

static gboolean is_report(const char *text) {
  return g_regex_match_simple("<\\?xml |<!DOCTYPE html>|TAP version |\\{\\s*\"format\":", text,
                              G_REGEX_ANCHORED | G_REGEX_RAW, 0);
}

static gboolean has_scenario_keys(const char *path, const GString *bytes) {
  static const char *const keys[] = {"steps", "nodes", "volumes"};
  g_autoptr(SimArena) arena = sim_arena_new();
  SimSource source = {.path = path};
  g_autoptr(GError) error = NULL;
  if (!sim_source_decode(&source, arena, bytes->str, bytes->len, &error))
    return FALSE;
  const SimYaml *documents = sim_yaml_parse(arena, &source, &(SimYamlCost){0}, &error);
  for (guint i = 0; documents != NULL && i < documents->len; i++)
    for (gsize key = 0; key < G_N_ELEMENTS(keys); key++)
      if (sim_yaml_get_key(documents->items[i], keys[key]) != NULL)
        return TRUE;
  return FALSE;
}

gboolean cli_is_scenario_or_fixture(const char *path) {
  struct stat info;
  if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0)
    return FALSE;
  g_autoptr(GString) bytes = sim_source_read(path, NULL);
  if (bytes != NULL && is_report(bytes->str))
    return FALSE;
  g_autofree char *real = realpath(path, NULL);
  return sim_is_yaml_name(path) || (real != NULL && sim_is_yaml_name(real)) ||
         (bytes != NULL && has_scenario_keys(path, bytes));
}
