#include "systems/nomad/model/server/endpoint.h"

#include "systems/nomad/model/pace.h"

gboolean nomad_server_wait_for_leader(NomadServer *server) {
  while (!server->leading)
    if (sim_cond_wait(server->sched, &server->changed, SIM_FOREVER) != SIM_WOKEN)
      return FALSE;
  return !sim_cancelled(server->sched);
}

gboolean nomad_server_wait_for_clients(NomadServer *server) {
  if (!nomad_server_wait_for_leader(server))
    return FALSE;
  SimDuration wait = server->all_connect_by - sim_now(server->sched);
  return wait <= 0 || sim_wait_for_batch(server->sched, wait);
}

gboolean nomad_server_is_connected(const NomadServer *server, const SimNode *node) {
  return sim_now(server->sched) >= nomad_server_node(server, node->spec)->connects_at;
}

gboolean nomad_server_serve(NomadServer *server, const SimNode *caller, NomadHandler handler,
                            gpointer args, gsize size, GError **error) {
  if (sim_now(server->sched) < server->listens_from)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "the server refused the connection");
  if (!nomad_server_wait_for_leader(server))
    return nomad_fail_cancelled(error);
  nomad_server_node(server, caller->spec)->connects_at = 0;
  return nomad_rpc(server->sched, server->leader, handler, args, size, error);
}

gboolean nomad_server_reach(NomadServer *server, const SimNode *caller G_GNUC_UNUSED) {
  return nomad_work(server->sched, NOMAD_HOP + NOMAD_COMMIT) &&
         nomad_server_wait_for_leader(server);
}
