/* The CSI Node service. */
#include "world/node.h"
#include "plugin/services/adapter.h"

enum {
  USAGE_IN_BYTES = 1,
};

static void get_capabilities(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  const CsiEndpoint *endpoint = data;
  const CsiOffer offers[] = {
      {endpoint->world->plugin.stage, CSI_STAGE_UNSTAGE_VOLUME},
      {TRUE, CSI_GET_VOLUME_STATS},
      {endpoint->world->plugin.expand, CSI_NODE_EXPAND_VOLUME},
  };
  csi_send_offers(call, offers, G_N_ELEMENTS(offers));
}

static void get_info(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  const CsiEndpoint *endpoint = data;
  Csi__NodeInfo reply = CSI__NODE_INFO__INIT;
  reply.node_id = (char *)endpoint->node->name;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimMap segments = endpoint->node->spec->topology;
  Csi__Topology topology = CSI__TOPOLOGY__INIT;
  topology.segments = csi_pairs(scratch, segments);
  topology.n_segments = segments.len;
  reply.accessible_topology = segments.len > 0 ? &topology : NULL;
  grpc_call_send(call, &reply.base);
}

static void stage_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__StageRequest *in = message;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_NODE_STAGE,
      .volume_id = csi_text(in->volume_id),
      .staging_path = csi_text(in->staging_target_path),
      .capability = csi_capability(in->volume_capability),
      .publish_context = CSI_MAP(scratch, in, publish_context),
      .volume_context = CSI_MAP(scratch, in, volume_context),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  csi_relay(call, data, &request);
}

static void unstage_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__UnmountRequest *in = message;
  SimRequest request = {
      .call = SIM_CALL_NODE_UNSTAGE,
      .volume_id = csi_text(in->volume_id),
      .staging_path = csi_text(in->path),
  };
  csi_relay(call, data, &request);
}

static void publish_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__PublishRequest *in = message;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_NODE_PUBLISH,
      .volume_id = csi_text(in->volume_id),
      .staging_path = csi_text(in->staging_target_path),
      .target_path = csi_text(in->target_path),
      .capability = csi_capability(in->volume_capability),
      .readonly = in->readonly,
      .publish_context = CSI_MAP(scratch, in, publish_context),
      .volume_context = CSI_MAP(scratch, in, volume_context),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  csi_relay(call, data, &request);
}

static void unpublish_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__UnmountRequest *in = message;
  SimRequest request = {
      .call = SIM_CALL_NODE_UNPUBLISH,
      .volume_id = csi_text(in->volume_id),
      .target_path = csi_text(in->path),
  };
  csi_relay(call, data, &request);
}

static void get_volume_stats(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__StatsRequest *in = message;
  SimRequest request = {
      .call = SIM_CALL_NODE_GET_STATS,
      .volume_id = csi_text(in->volume_id),
      .target_path = csi_text(in->volume_path),
      .staging_path = csi_text(in->staging_target_path),
  };
  SimResponse response;
  if (!csi_forward(call, data, &request, &response))
    return;

  /* The optional `used` and `available` are left out: a volume's capacity is only a number. */
  Csi__Usage usage = CSI__USAGE__INIT;
  usage.unit = USAGE_IN_BYTES;
  usage.total = (gint64)response.capacity;
  Csi__StatsResponse reply = CSI__STATS_RESPONSE__INIT;
  reply.usage = (Csi__Usage *[]){&usage};
  reply.n_usage = 1;
  grpc_call_send(call, &reply.base);
}

static void expand_volume(GrpcCall *call, gconstpointer message, gpointer data) {
  const Csi__NodeExpandRequest *in = message;
  g_autoptr(SimArena) scratch = sim_arena_new();
  SimRequest request = {
      .call = SIM_CALL_NODE_EXPAND,
      .volume_id = csi_text(in->volume_id),
      .target_path = csi_text(in->volume_path),
      .staging_path = csi_text(in->staging_target_path),
      .capability = csi_capability(in->volume_capability),
      .secrets = CSI_MAP(scratch, in, secrets),
  };
  SimResponse response;
  if (!csi_read_range(call, in->capacity_range, &request) ||
      !csi_forward(call, data, &request, &response))
    return;

  Csi__CapacityResponse reply = CSI__CAPACITY_RESPONSE__INIT;
  reply.bytes = (gint64)response.capacity;
  grpc_call_send(call, &reply.base);
}

#define METHOD(name, request, handler)                                                             \
  { "/csi.v1.Node/" name, &csi__##request##__descriptor, handler }

const GrpcMethod csi_node_methods[] = {
    METHOD("NodeGetCapabilities", empty, get_capabilities),
    METHOD("NodeGetInfo", empty, get_info),
    METHOD("NodeStageVolume", stage_request, stage_volume),
    METHOD("NodeUnstageVolume", unmount_request, unstage_volume),
    METHOD("NodePublishVolume", publish_request, publish_volume),
    METHOD("NodeUnpublishVolume", unmount_request, unpublish_volume),
    METHOD("NodeGetVolumeStats", stats_request, get_volume_stats),
    METHOD("NodeExpandVolume", node_expand_request, expand_volume),
    {0},
};
