#include "systems/nomad/model/server/endpoint.h"

#include "systems/nomad/model/pace.h"

/* The server holds a request while it has no leader, and looks for one after each pause. By the end
 * the client's own time for retries is up. */
#define LEADERLESS_WAIT (5 * SIM_SECOND)
#define LONGEST_LEADER_POLL (LEADERLESS_WAIT / 16)

NomadLink *nomad_server_link(const NomadServer *server, const SimNode *node) {
  return &nomad_server_node(server, node->spec)->link;
}

gboolean nomad_server_has_quorum(const NomadServer *server) {
  return !server->has_no_quorum;
}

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

gboolean nomad_server_listens(const NomadServer *server) {
  return sim_now(server->sched) >= server->listens_from;
}

gboolean nomad_server_is_connected(const NomadServer *server, const SimNode *node) {
  const NomadNode *record = nomad_server_node(server, node->spec);
  return !record->link.cut && sim_now(server->sched) >= record->connects_at;
}

gboolean nomad_server_serve(NomadServer *server, const SimNode *caller, NomadHandler handler,
                            gpointer args, gsize size, GError **error) {
  NomadLink *link = nomad_server_link(server, caller);
  if (link->cut || !nomad_server_listens(server))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "the server refused the connection");
  if (server->has_no_quorum) {
    SimWake wake =
        sim_cond_wait(server->sched, &server->restarted,
                      LEADERLESS_WAIT + sim_choose_duration(server->sched, 0, LONGEST_LEADER_POLL));
    if (wake != SIM_TIMED_OUT)
      return nomad_fail(error, NOMAD_ERROR_FAILED, "the connection was lost (EOF)");
    return nomad_fail(error, NOMAD_ERROR_RETRY, "No cluster leader");
  }
  if (!nomad_server_wait_for_leader(server))
    return nomad_fail_cancelled(error);
  nomad_server_node(server, caller->spec)->connects_at = 0;
  return nomad_rpc(server->sched, link, server->leader, handler, args, size, error);
}

gboolean nomad_server_reach(NomadServer *server, const SimNode *caller) {
  NomadLink *link = nomad_server_link(server, caller);
  do {
    if (!nomad_link_wait(server->sched, link) || !nomad_server_wait_for_leader(server) ||
        !nomad_work(server->sched, NOMAD_HOP + NOMAD_COMMIT))
      return FALSE;
  } while (link->cut || !server->leading);
  return TRUE;
}
