/* The plugin's insides, and a call on its way through them. For this folder alone. */
#pragma once

#include "plugin/plugin.h"
#include "plugin/requests.h"

typedef struct {
  SimScope *calls;
  const char *root; /* NULL while it is stopped. */
} SimPluginInstance;

struct SimPlugin {
  SimWorld *world;
  SimPluginInstance *instances; /* By node. */
  SimRequests requests;
  GQueue in_flight;     /* Of SimPluginCall. */
  GQueue faults;        /* Of SimCallFault. */
  GHashTable *created;  /* Name to SimBacking. */
  GHashTable *expected; /* Name to the SimVolume that is about to be created under it. */
};

typedef struct {
  SimCallInfo info;
  SimPlugin *plugin;
  const char *stray_path; /* A path in the request that is not inside the root, or NULL. */

  SimResponse response;
  gboolean changed;

  const SimStep *held_by; /* The `hold` that parks it now, or NULL. */
  SimCond released;
  gboolean done;
  SimCond answered;
  GList plugin_link;
  GList presence_link;
} SimPluginCall;

/* Sets the call's code and message, and returns FALSE. */
gboolean sim_call_refuse(SimPluginCall *call, SimCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Each returns FALSE if it has refused the call. */
gboolean sim_call_check_arguments(SimPluginCall *call);
gboolean sim_call_check_overlap(SimPluginCall *call);
gboolean sim_call_check_order(SimPluginCall *call);
gboolean sim_call_serve_controller(SimPluginCall *call);
gboolean sim_call_serve_node(SimPluginCall *call);

/* The armed `fail` or `hold` that strikes this call, or NULL. Counts the call against them. */
const SimStep *sim_call_meet_fault(SimPluginCall *call, SimVerb verb);

/* Parks the call until it is released. Returns FALSE if the plugin stops first. */
gboolean sim_call_hold(SimPluginCall *call, const SimStep *hold);
