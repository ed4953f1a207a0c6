/* How a client's request reaches the leader. */
#pragma once

#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/state.h"

/* Waits for a leader, and until its clients have found it. Returns FALSE if cancelled. */
gboolean nomad_server_wait_for_clients(NomadServer *server);

/* An RPC to the leader. It waits out an election, but fails while the server is restarting. */
gboolean nomad_server_serve(NomadServer *server, const SimNode *caller, NomadHandler handler,
                            gpointer args, gsize size, GError **error);
