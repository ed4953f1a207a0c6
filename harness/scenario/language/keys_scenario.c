/* The top level of a scenario. */
#include "scenario/language/keys.h"

#define SCENARIO(field) offsetof(SimScenario, field)

static gboolean read_format(SimReader *reader, const SimType *type, const SimYaml *node,
                            G_GNUC_UNUSED gpointer out) {
  if (node->text != NULL && g_ascii_strtoull(node->text, NULL, 10) > type->max)
    return sim_refuse_with_hint(reader, node, "upgrade stagesim",
                                "this file is in format %s, and this stagesim reads format %u",
                                node->text, (guint)type->max);
  return sim_read_number(reader, type, node, &(guint){0});
}

static const SimYaml *write_nothing(G_GNUC_UNUSED SimWriter *writer,
                                    G_GNUC_UNUSED const SimType *type,
                                    G_GNUC_UNUSED gconstpointer value) {
  return NULL;
}

static const SimType format = {
    SIM_TYPE(SIM_KIND_NUMBER, "a whole number", guint, read_format, write_nothing),
    .min = 1,
    .max = 1,
};

static gboolean read_system(SimReader *reader, const SimType *type, const SimYaml *node,
                            gpointer out) {
  if (!sim_need_scalar(reader, type, node))
    return FALSE;
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (const SimDialect *const *dialect = reader->dialects; *dialect != NULL; dialect++) {
    if (g_ascii_strcasecmp((*dialect)->name, node->text) == 0) {
      *(const SimDialect **)out = *dialect;
      return TRUE;
    }
    g_ptr_array_add(known, (gpointer)(*dialect)->name);
  }
  return sim_refuse_unknown(reader, node, type->what, node->text, known);
}

static const SimYaml *write_system(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                   gconstpointer value) {
  return sim_yaml_scalar(writer->arena, (*(const SimDialect *const *)value)->name);
}

static const SimType system_name = {
    SIM_TYPE(SIM_KIND_SYSTEM, "a system", gpointer, read_system, write_system)};

static gboolean read_versions(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  if (!sim_read_list(reader, type, node, out))
    return FALSE;
  const SimVersion *versions = reader->scenario->versions.items;
  for (guint i = 0; i < reader->scenario->versions.len; i++)
    for (guint j = 0; j < i; j++)
      if (sim_version_compare(&versions[i], &versions[j]) == 0)
        return sim_refuse(reader, sim_yaml_item(node, i), "\"versions\" already has %s",
                          versions[j].text);
  return TRUE;
}

static const SimYaml *write_versions(SimWriter *writer, const SimType *type, gconstpointer value) {
  const SimScenario *scenario = writer->scenario;
  gboolean implied = !scenario->versions.given && scenario->versions.len == 1 &&
                     g_str_equal(scenario->versions.items[0].text, scenario->dialect->newest);
  return implied ? NULL : sim_write_list(writer, type, value);
}

static const SimType versions = {
    SIM_SPECIAL_LIST_TYPE(&sim_type_version, read_versions, write_versions),
    .min = 1,
    .max = SIM_MAX_VERSIONS,
};

static gboolean read_switch(SimReader *reader, const SimYaml *name, const SimYaml *node,
                            SimOverrides *out) {
  const SimDialect *dialect = reader->scenario->dialect;
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (guint i = 0; i < dialect->switches.len; i++) {
    const SimKey key = {dialect->switches.items[i].name, &sim_type_boolean};
    g_ptr_array_add(known, (gpointer)key.name);
    if (!g_str_equal(key.name, name->text))
      continue;
    gboolean on = FALSE;
    gboolean ok = sim_read_key(reader, &key, node, &on);
    sim_overrides_set(out, i, on);
    return ok;
  }
  return sim_refuse_unknown(reader, name,
                            sim_arena_printf(reader->scratch, "a switch of %s", dialect->title),
                            name->text, known);
}

static gboolean read_switches(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  if (node->kind != SIM_YAML_MAP)
    return sim_yaml_is_null(node) || sim_refuse_kind(reader, node, type->what);
  for (guint i = 0; i < node->len; i++)
    if (!read_switch(reader, sim_yaml_key(node, i), sim_yaml_value(node, i), out))
      return FALSE;
  return TRUE;
}

static const SimYaml *write_switches(SimWriter *writer, G_GNUC_UNUSED const SimType *type,
                                     gconstpointer value) {
  const SimOverrides *overrides = value;
  const SimDialect *dialect = writer->scenario->dialect;
  SimYaml *map = sim_yaml_collection(writer->arena, SIM_YAML_MAP, dialect->switches.len);
  for (guint i = 0; i < dialect->switches.len; i++)
    if (sim_switch_is_on(overrides->on, i) || sim_switch_is_on(overrides->off, i))
      sim_yaml_put(
          map, sim_yaml_scalar(writer->arena, dialect->switches.items[i].name),
          sim_yaml_scalar(writer->arena, sim_switch_is_on(overrides->off, i) ? "false" : "true"));
  return map->len > 0 ? map : NULL;
}

static const SimType switches = {SIM_TYPE(SIM_KIND_SWITCHES, "a map of switches to true or false",
                                          SimOverrides, read_switches, write_switches)};

static const SimType controllers = {SIM_LIST_TYPE(&sim_type_node), .min = 1, .unique = TRUE};

static const SimKey plugin_keys[] = {
    {"stage", &sim_type_boolean, offsetof(SimPluginSpec, stage), "It stages volumes.", "true"},
    {"attach", &sim_type_boolean, offsetof(SimPluginSpec, attach), "It attaches them.", "true"},
    {"create", &sim_type_boolean, offsetof(SimPluginSpec, create), "It creates and deletes them.",
     "true"},
    {"expand", &sim_type_boolean, offsetof(SimPluginSpec, expand), "It expands them.", "true",
     .per_system = TRUE},
    {"publish_readonly", &sim_type_boolean, offsetof(SimPluginSpec, publish_readonly),
     "It can attach them read-only.", "true"},
    {"lists_confirmed", &sim_type_boolean, offsetof(SimPluginSpec, lists_confirmed),
     "It repeats the capabilities that it confirms.", "false", .per_system = TRUE},
    {"strict", &sim_type_boolean, offsetof(SimPluginSpec, strict),
     "It refuses calls that are out of order or overlap, and missing directories.", "false"},
    {"controllers", &controllers, offsetof(SimPluginSpec, controllers),
     "The nodes on which the controller runs as a job of its own.", .per_system = TRUE},
    {0},
};

static const SimType server = {
    SIM_RECORD_TYPE("\"server\"", SimVersion),
    .keys = SIM_KEYS({"version", &sim_type_version, 0,
                      "The release that it starts on; by default the version under test."}),
    .place = "server",
};

static const SimType plugin = {SIM_RECORD_TYPE("\"plugin\"", SimPluginSpec), .keys = plugin_keys,
                               .place = "plugin"};

/* These two come first, because they decide what the others mean. */
static const SimKey language_keys[] = {
    {"format", &format, 0, "The version of the scenario language.", "1"},
    {"system", &system_name, SCENARIO(dialect), "The orchestrator under test."},
    {0},
};

static const SimKey scenario_keys[] = {
    {"name", &sim_type_sentence, SCENARIO(name), "What should hold; by default the file's name."},
    {"about", &sim_type_prose, SCENARIO(about), "A longer description."},
    {"links", &sim_type_lines, SCENARIO(links), "Where to read more."},
    {"tags", &sim_type_lines, SCENARIO(tags), "Labels to select it by."},
    {.include = language_keys},
    {"versions", &versions, SCENARIO(versions),
     "The versions under test; by default the newest that is modelled."},
    {"requires", &sim_type_range, SCENARIO(requires), "Versions outside this range are skipped."},
    {"switches", &switches, SCENARIO(switches), "Overrides of the model's behaviour switches."},
    {"nodes", &sim_type_nodes, SCENARIO(declarations.nodes), "The nodes of the cluster.", "n1"},
    {"server", &server, SCENARIO(declarations.server_version), "How the server starts.",
     .per_system = TRUE},
    {"plugin", &plugin, SCENARIO(declarations.plugin), "What the simulated plugin can do."},
    {"volumes", &sim_type_volumes, SCENARIO(declarations.volumes),
     "The volumes known before step 1."},
    {"fixture", &sim_type_fixture_file, SCENARIO(fixture),
     "A file of starting state, relative to this one."},
    {"steps", &sim_type_steps, SCENARIO(steps), "What happens, in order.", .required = TRUE},
    {"allow", &sim_type_waivers, SCENARIO(allow), "Rules that this scenario waives."},
    {"known_bugs", &sim_type_known_bugs, SCENARIO(known_bugs),
     "What is known to break, and where."},
    {"grace", &sim_type_duration, SCENARIO(grace),
     "The longest that the system gets to clean up after the last step.", "70s"},
    {0},
};

static gboolean prepare_scenario(SimReader *reader, const SimYaml *map, gpointer value) {
  SimScenario *scenario = value;
  const SimYaml *volumes = sim_yaml_get(map, "volumes");
  for (guint i = 0; i < sim_yaml_count(volumes); i++) {
    const SimYaml *volume = sim_yaml_item(volumes, i);
    if (volume->kind == SIM_YAML_SCALAR)
      sim_declare_volume(reader, "default", volume->text);
    sim_declare_volume_at(reader, volume);
  }
  sim_declare_steps(reader, sim_yaml_get(map, "steps"));

  const SimYaml nothing = {.text = ""};
  scenario->versions.items = sim_arena_array(reader->arena, SimVersion, 1);
  scenario->versions.len = 1;
  return sim_version_parse(scenario->dialect->newest, scenario->versions.items, reader->error) &&
         sim_read_record(reader, &plugin, &nothing, &scenario->declarations.plugin);
}

static gboolean read_scenario(SimReader *reader, const SimType *type, const SimYaml *node,
                              gpointer out) {
  if (node->kind != SIM_YAML_MAP)
    return sim_refuse(reader, node,
                      "a scenario is a map, with keys such as \"name\" and \"steps\"");
  for (const SimKey *key = language_keys; key->name != NULL; key++) {
    const SimYaml *value = sim_yaml_get(node, key->name);
    if (value != NULL && !sim_read_key(reader, key, value, out))
      return FALSE;
  }
  return sim_read_record(reader, type, node, out);
}

const SimType sim_type_scenario = {
    SIM_TYPE(SIM_KIND_RECORD, "a scenario", SimScenario, read_scenario, sim_write_record),
    .keys = scenario_keys,
    .place = "scenario",
    .has_anchors = TRUE,
    .prepare = prepare_scenario,
};
