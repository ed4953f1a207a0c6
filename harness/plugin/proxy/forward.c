/* The course of a call, from the plugin to the driver and back. */
#include "base/error.h"
#include "plugin/proxy/state.h"

/* Takes `error`. One that is not the run's end is the call's. */
static void give_up(Proxy *proxy, GError *error, SimResponse *out) {
  *out = (SimResponse){SIM_CODE_UNAVAILABLE, sim_arena_intern(proxy->world->arena, error->message)};
  if (g_error_matches(error, SIM_ERROR, SIM_ERROR_CANCELLED))
    g_error_free(error);
  else
    sim_sched_abort(proxy->world->sched, error);
}

static SimResponse status_of(const Proxy *proxy, const GrpcExchange *exchange) {
  return (SimResponse){exchange->code, sim_arena_intern(proxy->world->arena,
                                                        exchange->code ? exchange->message : NULL)};
}

static gboolean follow_node_call(Proxy *proxy, SimDriverCall *call, GError **error) {
  const SimCallInfo *info = &call->info;
  if (!proxy_follow_mounts(proxy, error))
    return FALSE;
  if (info->request->call == SIM_CALL_NODE_PUBLISH)
    proxy_follow_flags(proxy_node(proxy, info->node), info->target_path);
  if (call->response.code == SIM_CODE_OK)
    proxy_follow_staging(call);
  return TRUE;
}

static gboolean forward(Proxy *proxy, SimDriverCall *call, GError **error) {
  const SimCallInfo *info = &call->info;
  SimCall kind = info->request->call;
  gboolean is_for_node = sim_call_is_node(kind) || kind == SIM_CALL_PROBE;
  ProxyProcess *process = is_for_node ? &proxy_node(proxy, call->server)->plugin
                                      : proxy_controller(proxy, call->server);
  if (!proxy_provision(proxy, info->backing, error) || !proxy_check_supported(proxy, info, error))
    return FALSE;

  proxy_watch_path(proxy, info);
  guint64 mount_changes = call->server->n_mount_changes;
  g_autofree char *method = proxy_method(kind);
  g_autoptr(GBytes) request = proxy_encode(proxy, info, call->encoded_request);
  g_autoptr(GrpcExchange) exchange = proxy_exchange(process, method, request, error);
  if (exchange == NULL)
    return FALSE;
  call->response = status_of(proxy, exchange);
  if ((exchange->code == SIM_CODE_OK &&
       !proxy_take_answer(proxy, call, exchange->response, error)) ||
      (sim_call_is_node(kind) && !follow_node_call(proxy, call, error)))
    return FALSE;
  call->changed |= sim_call_is_node(kind) && call->server->n_mount_changes != mount_changes;
  if (call->changed)
    proxy_flush_state(process->host);
  return TRUE;
}

void proxy_serve(gpointer self, SimDriverCall *call) {
  GError *error = NULL;
  if (forward(self, call, &error))
    return;
  call->unserved = TRUE;
  give_up(self, error, &call->response);
}

/* The system is to call the node as the scenario does. */
static GBytes *rename_node(GBytes *answer, const SimNode *node) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  Csi__NodeInfo *info = proxy_unpack(&csi__node_info__descriptor, answer, scratch);
  if (info == NULL)
    return g_bytes_ref(answer);
  info->node_id = (char *)node->name;
  return proxy_pack(&info->base);
}

/* What the driver says of itself must not depend on another node being up. Of two halves, only the
 * controller may claim the Controller service. */
static ProxyProcess *process_for(Proxy *proxy, const SimNode *node, const char *method) {
  ProxyNode *host = proxy_node(proxy, node);
  if (g_str_has_prefix(method, "/csi.v1.Node/"))
    return &host->plugin;
  if (g_str_has_prefix(method, "/csi.v1.Identity/") || g_str_has_suffix(method, "GetCapabilities"))
    return proxy->spec->controller.words.len > 0 ? &host->controller : &host->plugin;
  return proxy_controller(proxy, node);
}

GBytes *proxy_relay(gpointer self, const SimNode *node, const char *method, GBytes *request,
                    SimResponse *out) {
  Proxy *proxy = self;
  GError *error = NULL;
  g_autoptr(GrpcExchange) exchange =
      proxy_exchange(process_for(proxy, node, method), method, request, &error);
  if (exchange == NULL) {
    give_up(proxy, error, out);
    return NULL;
  }
  *out = status_of(proxy, exchange);
  if (exchange->code == SIM_CODE_OK && g_str_equal(method, "/csi.v1.Node/NodeGetInfo"))
    return rename_node(exchange->response, node);
  return g_steal_pointer(&exchange->response);
}
