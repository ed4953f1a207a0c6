/* The CSI Identity service. */
#include "plugin/services/adapter.h"
#include "world/node.h"

static void get_plugin_info(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                            gpointer data G_GNUC_UNUSED) {
  Csi__PluginInfo reply = CSI__PLUGIN_INFO__INIT;
  reply.name = (char *)SIM_PLUGIN_NAME;
  reply.vendor_version = (char *)"1";
  grpc_call_send(call, &reply.base);
}

static gboolean has_topology(const SimWorld *world) {
  SIM_EACH (node, world->nodes)
    if (node->spec->topology.len > 0)
      return TRUE;
  return FALSE;
}

static void get_capabilities(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  const CsiEndpoint *endpoint = data;
  const CsiOffer offers[] = {
      {TRUE, CSI_CONTROLLER_SERVICE},
      {has_topology(endpoint->world), CSI_ACCESSIBILITY_CONSTRAINTS},
      {endpoint->world->plugin.expand, .volume_expansion = CSI_ONLINE_EXPANSION},
  };
  csi_send_offers(call, offers, G_N_ELEMENTS(offers));
}

static void probe(GrpcCall *call, gconstpointer message G_GNUC_UNUSED, gpointer data) {
  if (!csi_forward(call, data, &(SimRequest){.call = SIM_CALL_PROBE}, NULL))
    return;
  Csi__Choice ready = CSI__CHOICE__INIT;
  ready.value = TRUE;
  Csi__ProbeResponse reply = CSI__PROBE_RESPONSE__INIT;
  reply.ready = &ready;
  grpc_call_send(call, &reply.base);
}

const GrpcMethod csi_identity_methods[] = {
    {"/csi.v1.Identity/GetPluginInfo", &csi__empty__descriptor, get_plugin_info},
    {"/csi.v1.Identity/GetPluginCapabilities", &csi__empty__descriptor, get_capabilities},
    {"/csi.v1.Identity/Probe", &csi__empty__descriptor, probe},
    {0},
};
