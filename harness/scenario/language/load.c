#include "scenario/language/load.h"

#include "scenario/language/keys.h"
#include "scenario/yaml/secrets.h"

gboolean sim_is_yaml_name(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot != NULL &&
         (g_ascii_strcasecmp(dot, ".yaml") == 0 || g_ascii_strcasecmp(dot, ".yml") == 0);
}

static const char *name_from_path(SimArena *arena, const char *path) {
  if (g_str_equal(path, SIM_STDIN_PATH))
    return "stdin";
  g_autofree char *base = g_filename_display_basename(path);
  char *dot = strrchr(base, '.');
  if (dot != NULL && dot != base)
    *dot = '\0';
  g_autoptr(GString) name = g_string_new(NULL);
  sim_append_visible(name, base);
  return sim_arena_strdup(arena, name->str);
}

static void redact_description(SimArena *arena, SimScenario *scenario) {
  scenario->name = sim_redact(arena, scenario->secrets, scenario->name);
  scenario->about = sim_redact(arena, scenario->secrets, scenario->about);
  SIM_EACH (link, scenario->links)
    *link = sim_redact(arena, scenario->secrets, *link);
  SIM_EACH (bug, scenario->known_bugs)
    bug->link = sim_redact(arena, scenario->secrets, bug->link);
}

static gboolean read_document(SimReader reader, const SimYaml *root, SimScenario *scenario) {
  SimSource source = *reader.source;
  source.secrets = scenario->secrets = sim_find_secrets(reader.arena, root);
  reader.source = &source;
  reader.scenario = scenario;
  sim_name_tables_init(&reader.names);
  gboolean ok = sim_type_scenario.read(&reader, &sim_type_scenario, root, scenario);
  if (ok) {
    sim_name_tables_export(&reader.names, reader.arena, &scenario->declarations);
    redact_description(reader.arena, scenario);
  }
  sim_name_tables_clear(&reader.names);
  return ok;
}

static gboolean load(SimArena *arena, const SimDialect *const *dialects, const char *path,
                     const char *text, gsize len, const char *fixture_text, SimScenarios *out,
                     GError **error) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimSource source = {.path = sim_arena_strdup(arena, path)};
  SimYamlCost cost = {0};
  if (!sim_source_decode(&source, scratch, text, len, error))
    return FALSE;
  const SimYaml *documents = sim_yaml_parse(scratch, &source, &cost, error);
  if (documents == NULL)
    return FALSE;
  if (documents->len == 0)
    return sim_source_fail(&source, (SimPos){1, 1}, "the file holds no scenario", NULL, error);

  SimReader reader = {arena, scratch, dialects, &source, &cost, error, fixture_text};
  if (documents->len > SIM_MAX_SCENARIOS)
    return sim_refuse(&reader, documents->items[SIM_MAX_SCENARIOS],
                      "the file has more than the limit of %d scenarios", SIM_MAX_SCENARIOS);

  const char *name = name_from_path(arena, path);
  SimScenarios scenarios = {sim_arena_array(arena, SimScenario, documents->len), documents->len,
                            TRUE};
  for (guint i = 0; i < documents->len; i++) {
    const SimYaml *root = documents->items[i];
    scenarios.items[i] = (SimScenario){
        .file = source.path, .pos = root->pos, .document = i, .name = name, .dialect = dialects[0]};
    if (!read_document(reader, root, &scenarios.items[i]))
      return FALSE;
  }
  *out = scenarios;
  return TRUE;
}

gboolean sim_scenarios_load_text(SimArena *arena, const SimDialect *const *dialects,
                                 const char *path, const char *text, gsize len, SimScenarios *out,
                                 GError **error) {
  return load(arena, dialects, path, text, len, NULL, out, error);
}

gboolean sim_scenarios_load_with_fixture(SimArena *arena, const SimDialect *const *dialects,
                                         const char *path, const char *text, const char *fixture,
                                         SimScenarios *out, GError **error) {
  return load(arena, dialects, path, text, strlen(text), fixture, out, error);
}

gboolean sim_scenarios_load_file(SimArena *arena, const SimDialect *const *dialects,
                                 const char *path, SimScenarios *out, GError **error) {
  g_autoptr(GString) bytes = sim_source_read(path, error);
  return bytes != NULL &&
         sim_scenarios_load_text(arena, dialects, path, bytes->str, bytes->len, out, error);
}

gboolean sim_scenarios_load_stdin(SimArena *arena, const SimDialect *const *dialects,
                                  SimScenarios *out, GError **error) {
  g_autoptr(GString) bytes = sim_source_read_stdin(error);
  return bytes != NULL && sim_scenarios_load_text(arena, dialects, SIM_STDIN_PATH, bytes->str,
                                                  bytes->len, out, error);
}
