/* Nodes, and the steps of their life. */
#include "scenario/language/keys.h"

static gboolean read_declaration(SimReader *reader, const SimType *type, const SimYaml *node,
                                 gpointer out) {
  SimNodeSpec *spec = sim_arena_array(reader->arena, SimNodeSpec, 1);
  if (!sim_read_record(reader, type, node, spec))
    return FALSE;
  if (!g_hash_table_insert(reader->names.node_names, (gpointer)spec->name, spec))
    return sim_refuse(reader, node, "node \"%s\" is declared twice", spec->name);
  spec->index = reader->names.nodes->len;
  g_ptr_array_add(reader->names.nodes, spec);
  *(const SimNodeSpec **)out = spec;
  return TRUE;
}

static const SimYaml *write_declaration(SimWriter *writer, const SimType *type,
                                        gconstpointer value) {
  const SimYaml *map = sim_write_record(writer, type, *(const SimNodeSpec *const *)value);
  return map->len == 1 ? sim_yaml_value(map, 0) : map;
}

static const SimKey declaration_keys[] = {
    {"name", &sim_type_name, offsetof(SimNodeSpec, name), "The node's name.", .required = TRUE},
    {"version", &sim_type_version, offsetof(SimNodeSpec, version),
     "The release that it starts on; by default the version under test."},
    {"topology", &sim_type_text_map, offsetof(SimNodeSpec, topology), "Where it is, as a map.",
     .per_system = TRUE},
    {0},
};

static const SimType declaration = {
    SIM_TYPE(SIM_KIND_RECORD, "a node", gpointer, read_declaration, write_declaration),
    .keys = declaration_keys,
    .place = "node",
    .shorthand = "name",
};

/* The nodes that are given take the place of the default one. */
static gboolean read_nodes(SimReader *reader, const SimType *type, const SimYaml *node,
                           gpointer out) {
  g_ptr_array_set_size(reader->names.nodes, 0);
  g_hash_table_remove_all(reader->names.node_names);
  return sim_read_list(reader, type, node, out);
}

const SimType sim_type_nodes = {
    SIM_SPECIAL_LIST_TYPE(&declaration, read_nodes, sim_write_list),
    .min = 1,
    .max = SIM_MAX_NODES,
};

static const SimKey node_keys[] = {
    {"node", &sim_type_node, SIM_FORM(step.select.node), "The node, unless there is only one."},
    {0},
};

gboolean sim_check_node(SimReader *reader, const SimYaml *map, gpointer value) {
  return sim_need_node(reader, map, &((SimStepForm *)value)->step.select);
}

gboolean sim_check_node_request(SimReader *reader, const SimYaml *map, gpointer value) {
  return sim_check_node(reader, map, value) && sim_check_refusal(reader, map, value);
}

#define NODE_VERB_TYPE(verb, check_func, ...)                                                      \
  SIM_VERB_TYPE(verb),                                                                             \
      .keys = SIM_KEYS({.include = node_keys}, __VA_ARGS__, {.include = sim_refusal_keys}),        \
      .shorthand = "node", .check = (check_func)

static const SimNames until_up_names =
    SIM_NAMES([SIM_UNTIL_DEFAULT] = "healthy", [SIM_UNTIL_AGENT] = "agent");
static const SimNames until_down_names =
    SIM_NAMES([SIM_UNTIL_DEFAULT] = "down", [SIM_UNTIL_OFF] = "off");
static const SimType until_up = {SIM_WORD_TYPE("what this step can wait for", &until_up_names)};
static const SimType until_down = {SIM_WORD_TYPE("what this step can wait for", &until_down_names)};

static const SimKey until_keys[] = {
    {"until", &until_up, SIM_FORM(step.until),
     "End the step when the plugin is healthy again, or as soon as the agent is back.", "healthy"},
    {0},
};

const SimType sim_type_restart = {
    NODE_VERB_TYPE("restart", sim_check_node_request, {.include = until_keys})};
const SimType sim_type_reboot = {
    NODE_VERB_TYPE("reboot", sim_check_node_request, {.include = until_keys})};
const SimType sim_type_power_on = {
    NODE_VERB_TYPE("power_on", sim_check_node_request, {.include = until_keys})};

static gboolean check_upgrade(SimReader *reader, const SimYaml *map, gpointer value) {
  if (!((SimStepForm *)value)->step.server)
    return sim_check_node_request(reader, map, value);
  return sim_forbid(reader, map, "node", "with \"server: true\"") &&
         sim_forbid(reader, map, "until", "with \"server: true\"") &&
         sim_check_refusal(reader, map, value);
}

const SimType sim_type_upgrade = {
    NODE_VERB_TYPE("upgrade", check_upgrade,
                   {"server", &sim_type_boolean, SIM_FORM(step.server),
                    "Upgrade the server, not a node.", "false", .per_system = TRUE},
                   {"to", &sim_type_version, SIM_FORM(step.to),
                    "The release to restart into; by default the version under test."},
                   {.include = until_keys})};

const SimType sim_type_power_off = {
    NODE_VERB_TYPE("power_off", sim_check_node_request,
                   {"until", &until_down, SIM_FORM(step.until),
                    "End the step when the server marks the node down, or at once.", "down"})};

static const SimNames until_cut_names =
    SIM_NAMES([SIM_UNTIL_DEFAULT] = "down", [SIM_UNTIL_OFF] = "cut");
static const SimType until_cut = {SIM_WORD_TYPE("what this step can wait for", &until_cut_names)};

static gboolean check_partition(SimReader *reader, const SimYaml *map, gpointer value) {
  ((SimStepForm *)value)->step.enable = TRUE;
  return sim_check_node(reader, map, value);
}

const SimType sim_type_partition = {
    SIM_VERB_TYPE("partition"),
    .keys = SIM_KEYS({.include = node_keys},
                     {"until", &until_cut, SIM_FORM(step.until),
                      "End the step when the server misses the node, or at once.", "down"}),
    .shorthand = "node",
    .check = check_partition,
};

const SimType sim_type_eligible = {NODE_VERB_TYPE(
    "eligible", sim_check_node_request,
    {"enable", &sim_type_boolean, SIM_FORM(step.enable), "Whether it takes new jobs.", "true"})};

static gboolean check_drain(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimStep *step = &((SimStepForm *)value)->step;
  const char *ending = "with \"enable: false\"";
  if (!step->enable &&
      !((!step->force || sim_forbid(reader, map, "force", ending)) &&
        (!step->ignore_system || sim_forbid(reader, map, "ignore_system", ending)) &&
        sim_forbid(reader, map, "deadline", ending)))
    return FALSE;
  return (!step->force || sim_forbid(reader, map, "deadline", "with \"force\"")) &&
         sim_check_node_request(reader, map, value);
}

const SimType sim_type_drain = {NODE_VERB_TYPE(
    "drain", check_drain,
    {"force", &sim_type_boolean, SIM_FORM(step.force), "Stop its allocations at once.", "false",
     .per_system = TRUE},
    {"deadline", &sim_type_delay, SIM_FORM(step.duration), "When to stop whatever is left.",
     .per_system = TRUE},
    {"ignore_system", &sim_type_boolean, SIM_FORM(step.ignore_system),
     "Leave system jobs, and so the plugin, running.", "false", .per_system = TRUE},
    {"enable", &sim_type_boolean, SIM_FORM(step.enable), "Start the drain, or end it.", "true"})};

const SimType sim_type_out_of_service = {NODE_VERB_TYPE(
    "out_of_service", sim_check_node_request,
    {"enable", &sim_type_boolean, SIM_FORM(step.enable), "Add the taint, or remove it.", "true"})};

static const SimNames action_names = SIM_NAMES("stop", "start", "replace");
static const SimNames fate_names = SIM_NAMES([FALSE] = "survive", [TRUE] = "die");
static const SimType action = {SIM_WORD_TYPE("an action of the plugin", &action_names)};
static const SimType fate = {SIM_WORD_TYPE("what happens to mounts", &fate_names)};

static const SimNames part_names = SIM_NAMES([SIM_PART_WHOLE] = "all", [SIM_PART_NODE] = "node",
                                             [SIM_PART_CONTROLLER] = "controller");
static const SimType part = {SIM_WORD_TYPE("a part of the plugin", &part_names)};

static gboolean check_part(SimReader *reader, const SimYaml *map, SimStep *step) {
  SimNodeRefs controllers = reader->scenario->declarations.plugin.controllers;
  if (step->part != SIM_PART_WHOLE && controllers.len == 0)
    return sim_forbid(reader, map, "part", "unless \"plugin\" has \"controllers\"");
  if (step->part != SIM_PART_CONTROLLER)
    return TRUE;
  if (step->mounts_die)
    return sim_forbid(reader, map, "mounts", "on a controller, which has none");
  if (step->select.node == NULL && controllers.len == 1)
    step->select.node = controllers.items[0];
  if (step->select.node == NULL)
    return TRUE;
  SIM_EACH (node, controllers)
    if (step->select.node == *node)
      return TRUE;
  return sim_refuse(reader, sim_yaml_get(map, "node"),
                    "node \"%s\" is not among the \"controllers\"", step->select.node->name);
}

static gboolean check_plugin(SimReader *reader, const SimYaml *map, gpointer value) {
  SimStep *step = &((SimStepForm *)value)->step;
  if (step->upgrades_driver && step->action == SIM_PLUGIN_STOP)
    return sim_forbid(reader, map, "upgrade", "when the plugin stops");
  return check_part(reader, map, step) &&
         (step->action != SIM_PLUGIN_START || !step->mounts_die ||
          sim_forbid(reader, map, "mounts", "when the plugin starts")) &&
         sim_check_node_request(reader, map, value);
}

const SimType sim_type_plugin = {
    SIM_VERB_TYPE("plugin"),
    .keys = SIM_KEYS(
        {.include = node_keys},
        {"action", &action, SIM_FORM(step.action), "What the plugin does.", .required = TRUE},
        {"part", &part, SIM_FORM(step.part),
         "The node plugin, the controller, or all that the node runs.", "all", .per_system = TRUE},
        {"mounts", &fate, SIM_FORM(step.mounts_die), "Whether its mounts outlive it.", "survive"},
        {"upgrade", &sim_type_boolean, SIM_FORM(step.upgrades_driver),
         "Until now, the node ran the older build of a real driver.", "false"},
        {.include = sim_refusal_keys}),
    .shorthand = "action",
    .check = check_plugin,
};
