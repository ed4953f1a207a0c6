/* The CSI plugin as a system sees it. It runs on every node, as both controller and node plugin
 * unless the scenario has `controllers`, and takes each call past the scenario's faults to a
 * driver. Its capabilities are `world->plugin`; ListVolumes and GetCapacity are always offered. */
#pragma once

#include "plugin/driver.h"

typedef struct SimPlugin SimPlugin;

#define SIM_PLUGIN_NAME "stagesim"

SimPlugin *sim_plugin_new(SimWorld *world, const SimDriver *driver);
void sim_plugin_free(SimPlugin *plugin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimPlugin, sim_plugin_free)

/* Starts the instance on `node`, which sees the node's root at the absolute path `root`. On one
 * that is running it only changes that view. */
void sim_plugin_start_part(SimPlugin *plugin, SimNode *node, SimPluginPart part, const char *root);

/* Stops the instance on `node`. Its calls in flight end with UNAVAILABLE, and its mounts stay. */
void sim_plugin_stop_part(SimPlugin *plugin, SimNode *node, SimPluginPart part);

gboolean sim_plugin_part_is_running(const SimPlugin *plugin, const SimNode *node,
                                    SimPluginPart part);

/* Makes each later call but a probe take a seeded time of up to `latency`, on either clock. */
void sim_plugin_slow_down(SimPlugin *plugin, SimDuration latency);

/* How much longer the log may show nothing new, for that reason, while work goes on. */
SimDuration sim_plugin_longest_silence(const SimPlugin *plugin);

/* Sends `request` to the instance on `node`, and waits for the answer.
 *
 * A stopped instance gives UNAVAILABLE, and no call is logged. When `timeout` (or SIM_FOREVER)
 * passes the answer is DEADLINE_EXCEEDED, and on a cancelled fiber it is CANCELLED; as with a real
 * plugin, a call that has arrived then goes on without its caller. Calls made during set-up are not
 * logged. For ListVolumes, read `world->backings` once the answer is OK. */
SimResponse sim_plugin_call_part(SimPlugin *plugin, SimNode *node, SimPluginPart part,
                                 const SimRequest *request, SimDuration timeout);

/* The same four for the instance that every node has: the node plugin, or the monolith. */

static inline void sim_plugin_start(SimPlugin *plugin, SimNode *node, const char *root) {
  sim_plugin_start_part(plugin, node, SIM_PART_NODE, root);
}

static inline void sim_plugin_stop(SimPlugin *plugin, SimNode *node) {
  sim_plugin_stop_part(plugin, node, SIM_PART_NODE);
}

static inline gboolean sim_plugin_is_running(const SimPlugin *plugin, const SimNode *node) {
  return sim_plugin_part_is_running(plugin, node, SIM_PART_NODE);
}

static inline SimResponse sim_plugin_call(SimPlugin *plugin, SimNode *node,
                                          const SimRequest *request, SimDuration timeout) {
  return sim_plugin_call_part(plugin, node, SIM_PART_NODE, request, timeout);
}

/* As sim_plugin_call(), for a call that a step has spelled out. The system's rules leave it alone.
 */
SimResponse sim_plugin_call_as_written(SimPlugin *plugin, SimNode *node, const SimRequest *request);

/* The same for a request that came over gRPC as `encoded`, and has a deadline of its own. A real
 * driver gets those bytes, and `out_encoded` its OK; otherwise that is left alone. */
SimResponse sim_plugin_call_encoded(SimPlugin *plugin, SimNode *node, SimPluginPart part,
                                    const SimRequest *request, GBytes *encoded,
                                    GBytes **out_encoded);

/* Makes a CreateVolume for a new `name` give the volume's declared external ID. Without this the
 * ID is the name. The runner does it for a `create` step, with the volume's own name. */
void sim_plugin_expect_create(SimPlugin *plugin, const char *name, SimVolume *volume);

/* Has `func` called with each `fail` or `hold` step as it is armed. There is one such listener. */
typedef void (*SimFaultFunc)(gpointer data, const SimStep *step);
void sim_plugin_on_fault(SimPlugin *plugin, SimFaultFunc func, gpointer data);

/* Whether the driver is the user's own, in real processes. If not, the next four do nothing. */
gboolean sim_plugin_is_real(const SimPlugin *plugin);

/* See SimRealDriver. */
gboolean sim_plugin_prepare(SimPlugin *plugin, const char *log_dir, GError **error);
void sim_plugin_use_old_build(SimPlugin *plugin, const SimNode *node, gboolean old);
void sim_plugin_catch_up(SimPlugin *plugin);
gboolean sim_plugin_is_working(const SimPlugin *plugin);

/* Passes a real driver a call that no SimCall stands for, which meets no fault and is not logged.
 * Returns its answer if `out` is OK. */
GBytes *sim_plugin_relay(SimPlugin *plugin, const SimNode *node, const char *method,
                         GBytes *request, SimResponse *out);
