/* What the driver refuses whether or not it is strict: bad arguments. */
#include "plugin/simulated/state.h"
#include "world/order.h"

typedef enum {
  NEEDS_NAME = 1 << 0,
  NEEDS_VOLUME_ID = 1 << 1,
  NEEDS_NODE_ID = 1 << 2,
  NEEDS_STAGING_PATH = 1 << 3,
  NEEDS_TARGET_PATH = 1 << 4,
  NEEDS_CAPABILITY = 1 << 5,
  NEEDS_CAPACITY = 1 << 6,
  NEEDS_EXISTING_VOLUME = 1 << 7,
  NEEDS_VOLUME = NEEDS_VOLUME_ID | NEEDS_EXISTING_VOLUME,
} Needs;

static const guint needs_of[SIM_N_CALLS] = {
    [SIM_CALL_CREATE_VOLUME] = NEEDS_NAME | NEEDS_CAPABILITY,
    [SIM_CALL_DELETE_VOLUME] = NEEDS_VOLUME_ID,
    [SIM_CALL_CONTROLLER_PUBLISH] = NEEDS_VOLUME | NEEDS_NODE_ID | NEEDS_CAPABILITY,
    [SIM_CALL_CONTROLLER_UNPUBLISH] = NEEDS_VOLUME_ID,
    [SIM_CALL_CONTROLLER_EXPAND] = NEEDS_VOLUME | NEEDS_CAPACITY,
    [SIM_CALL_VALIDATE_CAPABILITIES] = NEEDS_VOLUME | NEEDS_CAPABILITY,
    [SIM_CALL_NODE_STAGE] = NEEDS_VOLUME | NEEDS_STAGING_PATH | NEEDS_CAPABILITY,
    [SIM_CALL_NODE_UNSTAGE] = NEEDS_VOLUME_ID | NEEDS_STAGING_PATH,
    [SIM_CALL_NODE_PUBLISH] = NEEDS_VOLUME | NEEDS_TARGET_PATH | NEEDS_CAPABILITY,
    [SIM_CALL_NODE_UNPUBLISH] = NEEDS_VOLUME_ID | NEEDS_TARGET_PATH,
    [SIM_CALL_NODE_EXPAND] = NEEDS_VOLUME | NEEDS_TARGET_PATH,
    [SIM_CALL_NODE_GET_STATS] = NEEDS_VOLUME | NEEDS_TARGET_PATH,
};

static const char *missing_argument(const SimRequest *request) {
  const SimCapability *capability = &request->capability;
  const struct {
    Needs need;
    gboolean present;
    const char *name;
  } arguments[] = {
      {NEEDS_NAME, request->name != NULL, "a name"},
      {NEEDS_VOLUME_ID, request->volume_id != NULL, "a volume ID"},
      {NEEDS_NODE_ID, request->node_id != NULL, "a node ID"},
      {NEEDS_STAGING_PATH, request->staging_path != NULL, "a staging path"},
      {NEEDS_TARGET_PATH, request->target_path != NULL, "a target path"},
      {NEEDS_CAPABILITY,
       capability->access_mode != SIM_ACCESS_NONE && capability->attachment_mode != SIM_ATTACH_NONE,
       "a volume capability"},
      {NEEDS_CAPACITY, request->required_bytes != 0 || request->limit_bytes != 0,
       "a capacity range"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(arguments); i++)
    if ((needs_of[request->call] & arguments[i].need) != 0 && !arguments[i].present)
      return arguments[i].name;
  return NULL;
}

gboolean sim_simulated_check_arguments(const SimSimulated *driver, SimDriverCall *call) {
  const SimRequest *request = call->info.request;
  const char *name = sim_name_of(&sim_call_names, request->call);
  if (!sim_plugin_spec_offers(&driver->world->plugin, request->call))
    return sim_call_refuse(call, SIM_CODE_UNIMPLEMENTED, "the plugin does not offer %s", name);

  const char *missing = missing_argument(request);
  if (missing != NULL)
    return sim_call_refuse(call, SIM_CODE_INVALID_ARGUMENT, "%s needs %s", name, missing);
  if (request->limit_bytes != 0 && request->limit_bytes < request->required_bytes)
    return sim_call_refuse(call, SIM_CODE_INVALID_ARGUMENT,
                           "the capacity limit is below the required capacity");

  const SimBacking *backing = call->info.backing;
  if ((needs_of[request->call] & NEEDS_EXISTING_VOLUME) != 0 &&
      (backing == NULL || !backing->exists))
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
