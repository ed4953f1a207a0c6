/* The server's calls to the controller plugin, by way of a client that runs one. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* Whether the plugin offers the call, judging by the controllers known at this moment. With none
 * known, as just after a lone client restarts, it offers nothing. */
gboolean nomad_controller_offers(const NomadServer *server, SimCall call);

/* Fails unless the plugin answers OK. `out_response` may be NULL; otherwise it has the plugin's
 * answer, or stays as it was if there is none. The request's strings must live as long as the
 * world. */
gboolean nomad_controller_call(NomadServer *server, const SimRequest *request,
                               SimResponse *out_response, GError **error);

/* Returns the plugin's ID for a node, which only the node's record has. */
const char *nomad_controller_node_id(const NomadNode *node, GError **error);
