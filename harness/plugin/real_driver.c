/* What the plugin passes on to a driver in real processes. */
#include "plugin/call.h"

gboolean sim_plugin_is_real(const SimPlugin *plugin) {
  return plugin->driver->real != NULL;
}

gboolean sim_plugin_prepare(SimPlugin *plugin, const char *log_dir, GError **error) {
  return !sim_plugin_is_real(plugin) ||
         plugin->driver->real->prepare(plugin->driver_state, log_dir, error);
}

void sim_plugin_use_old_build(SimPlugin *plugin, const SimNode *node, gboolean old) {
  if (sim_plugin_is_real(plugin))
    plugin->driver->real->use_old_build(plugin->driver_state, node, old);
}

void sim_plugin_catch_up(SimPlugin *plugin) {
  if (sim_plugin_is_real(plugin))
    plugin->driver->real->catch_up(plugin->driver_state);
}

gboolean sim_plugin_is_working(const SimPlugin *plugin) {
  return sim_plugin_is_real(plugin) && plugin->driver->real->is_working(plugin->driver_state);
}

GBytes *sim_plugin_relay(SimPlugin *plugin, const SimNode *node, const char *method,
                         GBytes *request, SimResponse *out) {
  return plugin->driver->real->relay(plugin->driver_state, node, method, request, out);
}
