/* The plugin's insides, and a call on its way through them. For this folder alone. */
#pragma once

#include "plugin/faults.h"
#include "plugin/requests.h"

typedef struct {
  SimScope *calls;
  const char *root; /* NULL while it is stopped. */
} SimPluginInstance;

struct SimPlugin {
  SimWorld *world;
  const SimDriver *driver;
  gpointer driver_state;
  SimPluginInstance *instances; /* By node, and then by node again for separate controllers. */
  SimRequests requests;
  guint64 n_calls;
  SimDuration latency;
  guint n_faults;
  /* By the SimVolume or SimNode that they name, or NULL: for each SimCall, a GQueue of the armed
   * SimCallFault. */
  GHashTable *faults;
  SimFaultFunc on_fault;
  gpointer on_fault_data;
  GQueue held; /* Of SimPluginCall. */
};

struct SimPluginCall {
  SimDriverCall base;
  SimPlugin *plugin;
  guint64 number; /* In order of arrival. */

  SimCallFault *held_by; /* The `hold` that parks it now, or NULL. */
  SimCond released;
  gboolean done;
  SimCond answered;
  GList held_link, hold_link; /* In the plugin's `held`, and in that of `held_by`. */
  GList on_node_link;
};

SimPluginInstance *sim_plugin_instance(const SimPlugin *plugin, const SimNode *node,
                                       SimPluginPart part);

/* The armed `fail` or `hold` that strikes this call, or NULL. Counts the call against them. */
SimCallFault *sim_call_meet_fault(SimPluginCall *call, SimVerb verb);

/* Parks the call until it is released. Returns FALSE if the plugin stops first. */
gboolean sim_call_hold(SimPluginCall *call, SimCallFault *hold);
