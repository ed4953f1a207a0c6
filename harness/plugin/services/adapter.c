#include "plugin/services/adapter.h"

enum {
  SINGLE_NODE_SINGLE_WRITER = 6,
  SINGLE_NODE_MULTI_WRITER = 7,
};

static void pass_through(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  const CsiEndpoint *endpoint = data;
  SimResponse response = {0};
  g_autoptr(GBytes) request = grpc_call_encoded_request(call);
  g_autoptr(GBytes) answer =
      sim_plugin_relay(endpoint->plugin, endpoint->node, grpc_call_path(call), request, &response);
  if (answer != NULL)
    grpc_call_send_encoded(call, answer);
  else
    grpc_call_fail(call, response.code, "%s", response.message);
}

#define PASSED(path)                                                                               \
  { path, &csi__empty__descriptor, pass_through }

/* A real driver speaks for itself, and gets all calls that are unknown here. */
static GrpcService real_driver_service(CsiEndpoint *endpoint) {
  static const GrpcMethod about_itself[] = {
      PASSED("/csi.v1.Identity/GetPluginInfo"),
      PASSED("/csi.v1.Identity/GetPluginCapabilities"),
      PASSED("/csi.v1.Controller/ControllerGetCapabilities"),
      PASSED("/csi.v1.Node/NodeGetCapabilities"),
      PASSED("/csi.v1.Node/NodeGetInfo"),
      {0},
  };
  static const GrpcMethod *const tables[] = {about_itself, csi_identity_methods,
                                             csi_controller_methods, csi_node_methods, NULL};
  static const GrpcMethod unknown = PASSED(NULL);
  return (GrpcService){tables, endpoint, &unknown};
}

GrpcService csi_service(CsiEndpoint *endpoint) {
  if (sim_plugin_is_real(endpoint->plugin))
    return real_driver_service(endpoint);
  static const GrpcMethod *const tables[] = {csi_identity_methods, csi_controller_methods,
                                             csi_node_methods, NULL};
  return (GrpcService){tables, endpoint};
}

const char *csi_text(const char *text) {
  return text[0] != '\0' ? text : NULL;
}

static int compare_pairs(gconstpointer a, gconstpointer b) {
  return strcmp(((const SimPair *)a)->key, ((const SimPair *)b)->key);
}

SimMap csi_map(SimArena *scratch, Csi__Pair *const *pairs, gsize n) {
  if (n == 0)
    return (SimMap){0};
  SimMap map = {sim_arena_array(scratch, SimPair, n), (guint)n};
  for (gsize i = 0; i < n; i++)
    map.items[i] = (SimPair){pairs[i]->key, pairs[i]->value};
  /* Go sends a map in random order, and a repeated call must look the same. */
  qsort(map.items, n, sizeof(SimPair), compare_pairs);
  return map;
}

SimCapability csi_capability(const Csi__VolumeCapability *capability) {
  SimCapability result = {0};
  if (capability == NULL)
    return result;

  int mode = capability->access_mode != NULL ? capability->access_mode->value : 0;
  if (mode > 0 && mode < SIM_N_ACCESS_MODES)
    result.access_mode = (SimAccessMode)mode;
  if (mode == SINGLE_NODE_SINGLE_WRITER || mode == SINGLE_NODE_MULTI_WRITER)
    result.access_mode = SIM_ACCESS_SINGLE_NODE_WRITER;

  const Csi__MountVolume *mount = capability->mount;
  if (mount != NULL) {
    result.attachment_mode = SIM_ATTACH_FILE_SYSTEM;
    result.fs_type = csi_text(mount->fs_type);
    result.mount_flags =
        (SimStrings){(const char **)mount->mount_flags, (guint)mount->n_mount_flags};
  } else if (capability->block != NULL) {
    result.attachment_mode = SIM_ATTACH_BLOCK_DEVICE;
  }
  return result;
}

gboolean csi_read_range(GrpcCall *call, const Csi__CapacityRange *range, SimRequest *request) {
  if (range == NULL)
    return TRUE;
  if (range->required_bytes < 0 || range->limit_bytes < 0) {
    grpc_call_fail(call, SIM_CODE_INVALID_ARGUMENT, "capacity_range must not be negative");
    return FALSE;
  }
  request->required_bytes = (guint64)range->required_bytes;
  request->limit_bytes = (guint64)range->limit_bytes;
  return TRUE;
}

Csi__Pair **csi_pairs(SimArena *scratch, SimMap map) {
  Csi__Pair **pairs = sim_arena_array(scratch, Csi__Pair *, map.len);
  for (guint i = 0; i < map.len; i++) {
    pairs[i] = sim_arena_array(scratch, Csi__Pair, 1);
    csi__pair__init(pairs[i]);
    pairs[i]->key = (char *)map.items[i].key;
    pairs[i]->value = (char *)map.items[i].value;
  }
  return pairs;
}

gboolean csi_forward(GrpcCall *call, const CsiEndpoint *endpoint, const SimRequest *request,
                     SimResponse *out) {
  if (endpoint->before_call != NULL)
    endpoint->before_call(request, endpoint->data);
  if (sim_cancelled(endpoint->world->sched))
    return FALSE;

  g_autoptr(GBytes) encoded = grpc_call_encoded_request(call);
  g_autoptr(GBytes) answer = NULL;
  SimResponse response = sim_plugin_call_encoded(endpoint->plugin, endpoint->node, endpoint->part,
                                                 request, encoded, &answer);
  if (response.code != SIM_CODE_OK)
    grpc_call_fail(call, response.code, "%s", response.message);
  else if (answer != NULL)
    grpc_call_send_encoded(call, answer);
  else if (out != NULL)
    *out = response;
  return response.code == SIM_CODE_OK && answer == NULL;
}

void csi_relay(GrpcCall *call, const CsiEndpoint *endpoint, const SimRequest *request) {
  Csi__Empty reply = CSI__EMPTY__INIT;
  if (csi_forward(call, endpoint, request, NULL))
    grpc_call_send(call, &reply.base);
}

static Csi__Choice *new_choice(SimArena *scratch, int value) {
  if (value == 0)
    return NULL;
  Csi__Choice choice = CSI__CHOICE__INIT;
  choice.value = value;
  return sim_arena_copy(scratch, &choice, sizeof choice);
}

void csi_send_offers(GrpcCall *call, const CsiOffer *offers, gsize n) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  Csi__Capabilities reply = CSI__CAPABILITIES__INIT;
  reply.capabilities = sim_arena_array(scratch, Csi__Capability *, n);
  for (const CsiOffer *offer = offers; offer < offers + n; offer++) {
    if (!offer->offered)
      continue;
    Csi__Capability capability = CSI__CAPABILITY__INIT;
    capability.type = new_choice(scratch, offer->type);
    capability.volume_expansion = new_choice(scratch, offer->volume_expansion);
    reply.capabilities[reply.n_capabilities++] =
        sim_arena_copy(scratch, &capability, sizeof capability);
  }
  grpc_call_send(call, &reply.base);
}
