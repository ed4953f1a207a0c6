/* What the driver refuses whether or not it is strict: bad arguments. */
#include "csi/request.h"
#include "plugin/simulated/state.h"
#include "world/order.h"

static const gboolean needs_existing_volume[SIM_N_CALLS] = {
    [SIM_CALL_CONTROLLER_PUBLISH] = TRUE,    [SIM_CALL_CONTROLLER_EXPAND] = TRUE,
    [SIM_CALL_VALIDATE_CAPABILITIES] = TRUE, [SIM_CALL_NODE_STAGE] = TRUE,
    [SIM_CALL_NODE_PUBLISH] = TRUE,          [SIM_CALL_NODE_EXPAND] = TRUE,
    [SIM_CALL_NODE_GET_STATS] = TRUE,
};

gboolean sim_simulated_check_arguments(const SimSimulated *driver, SimDriverCall *call) {
  const SimRequest *request = call->info.request;
  const char *name = sim_name_of(&sim_call_names, request->call);
  if (!sim_plugin_spec_offers(&driver->world->plugin, request->call))
    return sim_call_refuse(call, SIM_CODE_UNIMPLEMENTED, "the plugin does not offer %s", name);

  const char *missing = sim_request_missing_field(request);
  if (missing != NULL)
    return sim_call_refuse(call, SIM_CODE_INVALID_ARGUMENT, "%s needs %s", name, missing);
  if (request->limit_bytes != 0 && request->limit_bytes < request->required_bytes)
    return sim_call_refuse(call, SIM_CODE_INVALID_ARGUMENT,
                           "the capacity limit is below the required capacity");

  const SimBacking *backing = call->info.backing;
  if (needs_existing_volume[request->call] && (backing == NULL || !backing->exists))
    return sim_call_refuse(call, SIM_CODE_NOT_FOUND, "there is no volume %s", request->volume_id);

  if (call->stray_path != NULL) {
    /* These two ask about a path, and the volume is certainly not there. */
    gboolean asks =
        request->call == SIM_CALL_NODE_EXPAND || request->call == SIM_CALL_NODE_GET_STATS;
    return sim_call_refuse(call, asks ? SIM_CODE_NOT_FOUND : SIM_CODE_INVALID_ARGUMENT,
                           "%s is not a path inside the plugin's root", call->stray_path);
  }
  return TRUE;
}
