#include "cli/relative_paths.h"

static void add_folder(GPtrArray *prefixes, const char *folder) {
  g_ptr_array_add(prefixes, g_build_filename(folder, "/", NULL));
}

static void add_parent(GPtrArray *prefixes, const char *path) {
  if (path == NULL || !g_path_is_absolute(path))
    return;
  gsize length = strlen(path);
  while (length > 1 && path[length - 1] == '/')
    length--;
  while (path[length - 1] != '/')
    length--;
  g_ptr_array_add(prefixes, g_strndup(path, length));
}

static gsize prefix_length(const GPtrArray *prefixes, const char *path) {
  for (guint i = 0; i < prefixes->len; i++)
    if (g_str_has_prefix(path, prefixes->pdata[i]))
      return strlen(prefixes->pdata[i]);
  return 0;
}

/* Takes the first prefix that fits off each word of `text`. */
static const char *shorten(SimArena *arena, const GPtrArray *prefixes, const char *text) {
  if (text == NULL)
    return NULL;
  g_autoptr(GString) out = g_string_new(NULL);
  for (const char *at = text; *at != '\0';) {
    gboolean opens_path = *at == '/' && (at == text || strchr(" \n'\"", at[-1]) != NULL);
    gsize skipped = opens_path ? prefix_length(prefixes, at) : 0;
    if (skipped == 0)
      g_string_append_c(out, *at);
    at += MAX(skipped, 1);
  }
  return sim_arena_strdup(arena, out->str);
}

static void shorten_record(SimArena *arena, GPtrArray *prefixes, SimRecord *record) {
  guint shared = prefixes->len;
  add_parent(prefixes, record->log_dir);
  SimScenario *scenario = sim_arena_copy(arena, record->scenario, sizeof *scenario);
  scenario->file = shorten(arena, prefixes, scenario->file);
  record->scenario = scenario;
  record->result = sim_arena_copy(arena, record->result, sizeof *record->result);
  record->result->reason = shorten(arena, prefixes, record->result->reason);
  record->replay = shorten(arena, prefixes, record->replay);
  record->log_dir = shorten(arena, prefixes, record->log_dir);
  g_ptr_array_set_size(prefixes, (gint)shared);
}

SimRecords cli_records_with_relative_paths(const CliPlan *plan, SimRecords records) {
  g_autoptr(GPtrArray) prefixes = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *here = g_get_current_dir();
  add_folder(prefixes, here);
  for (const char *const *path = plan->paths; *path != NULL; path++)
    add_parent(prefixes, *path);
  add_parent(prefixes, plan->args->self);
  SIM_EACH (candidate, plan->selection.binaries) {
    add_parent(prefixes, candidate->given);
    add_parent(prefixes, candidate->binary.path);
  }

  records.items = sim_arena_copy(plan->arena, records.items, records.len * sizeof(SimRecord));
  SIM_EACH (record, records)
    shorten_record(plan->arena, prefixes, record);
  return records;
}
