/* The CSI Controller service. */
#include "plugin/services/adapter.h"
#include "world/volume.h"

/* A page's token is this and the ID of its first volume, so it outlives changes to the list. */
#define TOKEN_PREFIX "from:"

static void get_capabilities(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  const CsiEndpoint *endpoint = data;
  const SimPluginSpec *spec = &endpoint->world->plugin;
  const CsiOffer offers[] = {
      {spec->create, CSI_CREATE_DELETE_VOLUME},
      {spec->attach, CSI_PUBLISH_UNPUBLISH_VOLUME},
      {TRUE, CSI_LIST_VOLUMES},
      {TRUE, CSI_GET_CAPACITY},
      {spec->attach && spec->publish_readonly, CSI_PUBLISH_READONLY},
      {spec->expand, CSI_CONTROLLER_EXPAND_VOLUME},
  };
  csi_send_offers(call, offers, G_N_ELEMENTS(offers));
}

/* The plugin takes one capability, and supports every complete one. So it is shown the first that
 * it would turn down, or else the first. */
static SimCapability deciding_capability(Csi__VolumeCapability *const *capabilities, gsize n) {
  for (gsize i = 0; i < n; i++) {
    SimCapability capability = csi_capability(capabilities[i]);
    if (capability.access_mode == SIM_ACCESS_NONE || capability.attachment_mode == SIM_ATTACH_NONE)
      return capability;
  }
  return csi_capability(n > 0 ? capabilities[0] : NULL);
}

static void create_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__CreateRequest *in = message;
  if (in->volume_content_source != NULL && !sim_plugin_is_real(((CsiEndpoint *)data)->plugin)) {
    grpc_call_fail(call, SIM_CODE_INVALID_ARGUMENT, "snapshots and clones are not supported");
    return;
  }
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_CREATE_VOLUME,
      .name = csi_text(in->name),
      .capability = deciding_capability(in->volume_capabilities, in->n_volume_capabilities),
      .parameters = CSI_MAP(scratch, in, parameters),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  SimResponse response;
  if (!csi_read_range(call, in->capacity_range, &request) ||
      !csi_forward(call, data, &request, &response))
    return;

  Csi__Volume volume = CSI__VOLUME__INIT;
  volume.volume_id = (char *)response.volume_id;
  volume.capacity_bytes = (gint64)response.capacity;
  volume.volume_context = csi_pairs(scratch, response.context);
  volume.n_volume_context = response.context.len;
  if (in->accessibility_requirements != NULL) {
    volume.accessible_topology = in->accessibility_requirements->requisite;
    volume.n_accessible_topology = in->accessibility_requirements->n_requisite;
  }
  Csi__CreateResponse reply = CSI__CREATE_RESPONSE__INIT;
  reply.volume = &volume;
  grpc_call_send(call, &reply.base);
}

static void delete_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__DeleteRequest *in = message;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_DELETE_VOLUME,
      .volume_id = csi_text(in->volume_id),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  csi_relay(call, data, &request);
}

static void publish_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ControllerPublishRequest *in = message;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_CONTROLLER_PUBLISH,
      .volume_id = csi_text(in->volume_id),
      .node_id = csi_text(in->node_id),
      .capability = csi_capability(in->volume_capability),
      .readonly = in->readonly,
      .secrets = CSI_MAP(scratch, in, secrets),
      .volume_context = CSI_MAP(scratch, in, volume_context),
  };
  SimResponse response;
  if (!csi_forward(call, data, &request, &response))
    return;

  Csi__ControllerPublishResponse reply = CSI__CONTROLLER_PUBLISH_RESPONSE__INIT;
  reply.publish_context = csi_pairs(scratch, response.context);
  reply.n_publish_context = response.context.len;
  grpc_call_send(call, &reply.base);
}

static void unpublish_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ControllerUnpublishRequest *in = message;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_CONTROLLER_UNPUBLISH,
      .volume_id = csi_text(in->volume_id),
      .node_id = csi_text(in->node_id),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  csi_relay(call, data, &request);
}

static void validate_capabilities(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ValidateRequest *in = message;
  const CsiEndpoint *endpoint = data;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_VALIDATE_CAPABILITIES,
      .volume_id = csi_text(in->volume_id),
      .capability = deciding_capability(in->volume_capabilities, in->n_volume_capabilities),
      .volume_context = CSI_MAP(scratch, in, volume_context),
      .parameters = CSI_MAP(scratch, in, parameters),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  SimResponse response;
  if (!csi_forward(call, data, &request, &response))
    return;

  Csi__Confirmation confirmation = CSI__CONFIRMATION__INIT;
  confirmation.volume_context = in->volume_context;
  confirmation.n_volume_context = in->n_volume_context;
  confirmation.volume_capabilities = in->volume_capabilities;
  confirmation.n_volume_capabilities = endpoint->confirms_briefly ? 0 : in->n_volume_capabilities;
  confirmation.parameters = in->parameters;
  confirmation.n_parameters = in->n_parameters;
  Csi__ValidateResponse reply = CSI__VALIDATE_RESPONSE__INIT;
  reply.confirmed = response.confirmed ? &confirmation : NULL;
  grpc_call_send(call, &reply.base);
}

static Csi__ListEntry *new_entry(SimArena *scratch, const SimBacking *backing) {
  Csi__Volume volume = CSI__VOLUME__INIT;
  volume.volume_id = (char *)backing->external_id;
  volume.capacity_bytes = (gint64)backing->capacity;
  Csi__ListEntry entry = CSI__LIST_ENTRY__INIT;
  entry.volume = sim_arena_copy(scratch, &volume, sizeof volume);
  return sim_arena_copy(scratch, &entry, sizeof entry);
}

static void send_page(GrpcCall *call, const SimWorld *world, const GList *first, gsize limit) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  Csi__ListResponse reply = CSI__LIST_RESPONSE__INIT;
  reply.entries = sim_arena_array(scratch, Csi__ListEntry *, world->backings.length);
  for (const GList *link = first; link != NULL; link = link->next) {
    const SimBacking *backing = link->data;
    if (!backing->exists)
      continue;
    if (reply.n_entries == limit) {
      reply.next_token = (char *)sim_arena_printf(scratch, TOKEN_PREFIX "%s", backing->external_id);
      break;
    }
    reply.entries[reply.n_entries++] = new_entry(scratch, backing);
  }
  grpc_call_send(call, &reply.base);
}

static void list_volumes(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ListRequest *in = message;
  const SimWorld *world = ((const CsiEndpoint *)data)->world;
  const char *token = csi_text(in->starting_token);
  const SimBacking *first = token != NULL && g_str_has_prefix(token, TOKEN_PREFIX)
                                ? sim_world_find_backing(world, token + strlen(TOKEN_PREFIX))
                                : NULL;
  if (in->max_entries < 0)
    grpc_call_fail(call, SIM_CODE_INVALID_ARGUMENT, "max_entries must not be negative");
  else if (token != NULL && first == NULL && !sim_plugin_is_real(((CsiEndpoint *)data)->plugin))
    grpc_call_fail(call, SIM_CODE_ABORTED, "starting_token is not valid");
  else if (csi_forward(call, data, &(SimRequest){.call = SIM_CALL_LIST_VOLUMES}, NULL))
    send_page(call, world, first != NULL ? &first->link : world->backings.head,
              in->max_entries > 0 ? (gsize)in->max_entries : G_MAXSIZE);
}

static void send_capacity(GrpcCall *call, const CsiEndpoint *endpoint, const SimRequest *request) {
  SimResponse response;
  if (!csi_forward(call, endpoint, request, &response))
    return;
  Csi__CapacityResponse reply = CSI__CAPACITY_RESPONSE__INIT;
  reply.bytes = (gint64)response.capacity;
  reply.node_expansion_required = response.node_expansion_required;
  grpc_call_send(call, &reply.base);
}

static void get_capacity(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  send_capacity(call, data, &(SimRequest){.call = SIM_CALL_GET_CAPACITY});
}

static void expand_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__ControllerExpandRequest *in = message;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_CONTROLLER_EXPAND,
      .volume_id = csi_text(in->volume_id),
      .capability = csi_capability(in->volume_capability),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  if (csi_read_range(call, in->capacity_range, &request))
    send_capacity(call, data, &request);
}

#define METHOD(name, request, handler)                                                             \
  { "/csi.v1.Controller/" name, &csi__##request##__descriptor, handler }

const GrpcMethod csi_controller_methods[] = {
    METHOD("ControllerGetCapabilities", empty, get_capabilities),
    METHOD("CreateVolume", create_request, create_volume),
    METHOD("DeleteVolume", delete_request, delete_volume),
    METHOD("ControllerPublishVolume", controller_publish_request, publish_volume),
    METHOD("ControllerUnpublishVolume", controller_unpublish_request, unpublish_volume),
    METHOD("ValidateVolumeCapabilities", validate_request, validate_capabilities),
    METHOD("ListVolumes", list_request, list_volumes),
    METHOD("GetCapacity", empty, get_capacity),
    METHOD("ControllerExpandVolume", controller_expand_request, expand_volume),
    {0},
};
