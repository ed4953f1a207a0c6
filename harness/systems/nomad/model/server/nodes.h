/* The server's record of nodes: whether they are alive, and what plugin they run. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* The best that any node's plugin is, in the plugin's record. */
NomadHealth nomad_nodes_plugin_health(const NomadServer *server);

/* Fails if the plugin's record has gone, as it does with the plugin's last allocation. */
gboolean nomad_nodes_require_plugin(const NomadServer *server, GError **error);

static inline gboolean nomad_node_takes_work(const NomadNode *node) {
  return node->status == NOMAD_NODE_READY && !node->ineligible;
}

/* Places the plugin's allocation, if the node should have one and has none or an old one. */
void nomad_node_place_plugin(NomadNode *node);
void nomad_node_stop_plugin(NomadNode *node);

/* The server forgets a node that is down. It may register again. */
void nomad_node_collect(NomadNode *node);
