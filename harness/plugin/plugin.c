/* The plugin and its instances. */
#include "plugin/call.h"
#include "world/node.h"

/* Repeats of earlier calls, such as a second detach, that can come between two pieces of news. */
#define REPEATS_IN_A_ROW 4

static guint count_instances(const SimWorld *world) {
  return world->nodes.len * (world->plugin.controllers.len > 0 ? 2 : 1);
}

SimPlugin *sim_plugin_new(SimWorld *world, const SimDriver *driver) {
  SimPlugin *plugin = g_new0(SimPlugin, 1);
  plugin->world = world;
  plugin->instances = g_new0(SimPluginInstance, count_instances(world));
  for (guint i = 0; i < count_instances(world); i++)
    plugin->instances[i].calls = sim_scope_new(world->sched);
  sim_requests_init(&plugin->requests, world->arena);
  plugin->faults = g_hash_table_new(NULL, NULL);
  plugin->driver = driver;
  plugin->driver_state = driver->create(driver, world);
  return plugin;
}

void sim_plugin_free(SimPlugin *plugin) {
  if (plugin == NULL)
    return;
  for (guint i = 0; i < count_instances(plugin->world); i++)
    sim_scope_free(plugin->instances[i].calls);
  plugin->driver->free(plugin->driver_state);
  g_free(plugin->instances);
  sim_requests_clear(&plugin->requests);
  g_hash_table_unref(plugin->faults);
  g_free(plugin);
}

SimPluginInstance *sim_plugin_instance(const SimPlugin *plugin, const SimNode *node,
                                       SimPluginPart part) {
  return &plugin->instances[node->spec->index +
                            (part == SIM_PART_CONTROLLER ? plugin->world->nodes.len : 0)];
}

static const char *title_of(SimPluginPart part) {
  return part == SIM_PART_CONTROLLER ? "controller" : "plugin";
}

void sim_plugin_start_part(SimPlugin *plugin, SimNode *node, SimPluginPart part, const char *root) {
  if (!sim_plugin_part_is_running(plugin, node, part) && plugin->world->log.step > 0)
    sim_world_note(plugin->world, node, NULL, "the %s started", title_of(part));
  sim_plugin_instance(plugin, node, part)->root = sim_arena_intern(plugin->world->arena, root);
  if (sim_plugin_is_real(plugin))
    plugin->driver->real->start(plugin->driver_state, node);
}

void sim_plugin_stop_part(SimPlugin *plugin, SimNode *node, SimPluginPart part) {
  if (!sim_plugin_part_is_running(plugin, node, part))
    return;
  if (sim_plugin_is_real(plugin))
    plugin->driver->real->stop(plugin->driver_state, node);
  sim_world_note(plugin->world, node, NULL, "the %s stopped", title_of(part));
  sim_plugin_instance(plugin, node, part)->root = NULL;
  sim_scope_cancel(sim_plugin_instance(plugin, node, part)->calls);
}

gboolean sim_plugin_part_is_running(const SimPlugin *plugin, const SimNode *node,
                                    SimPluginPart part) {
  return (part != SIM_PART_CONTROLLER || node->runs_controller) &&
         sim_plugin_instance(plugin, node, part)->root != NULL;
}

void sim_plugin_slow_down(SimPlugin *plugin, SimDuration latency) {
  plugin->latency = latency;
}

SimDuration sim_plugin_longest_silence(const SimPlugin *plugin) {
  return REPEATS_IN_A_ROW * plugin->latency;
}

void sim_plugin_expect_create(SimPlugin *plugin, const char *name, SimVolume *volume) {
  plugin->driver->expect_create(plugin->driver_state, sim_arena_intern(plugin->world->arena, name),
                                volume);
}
