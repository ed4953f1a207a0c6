/* The server's record of nodes: whether they are alive, and what plugin they run. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* The job that serves that part on the node. A monolith serves both. */
NomadPluginJob *nomad_node_plugin(NomadNode *node, SimPluginPart part);

/* The best that the part is on any node, in the plugin's record. */
NomadHealth nomad_nodes_plugin_health(const NomadServer *server, SimPluginPart part);

/* Fails if the plugin's record has gone, as it does with the plugin's last allocation. */
gboolean nomad_nodes_require_plugin(const NomadServer *server, GError **error);

/* Deletes that record if no allocation keeps it. */
void nomad_nodes_collect_plugin_record(NomadServer *server);

/* Enters what the node's client has said of its two parts. */
void nomad_node_record_health(NomadNode *node, NomadHealth plugin, NomadHealth controller);

static inline gboolean nomad_node_takes_work(const NomadNode *node) {
  return node->status == NOMAD_NODE_READY && !node->ineligible;
}

/* Whether a system job that changes is stopped there, with nothing in its place. */
gboolean nomad_node_sheds_changed_system_jobs(const NomadNode *node);

/* Places each of the plugin's allocations that the node should have, where it has none or an old
 * one. */
void nomad_node_place_plugin(NomadNode *node);

/* An operator runs or stops the job. Either makes the plugin's record if there is none. */
void nomad_node_want_plugin_job(NomadNode *node, NomadPluginJob *job, gboolean wanted);

/* Stops one of them, or all. */
void nomad_node_stop_plugin_job(NomadNode *node, NomadPluginJob *job);
void nomad_node_stop_plugin(NomadNode *node);

/* The server forgets a node that is down. It may register again. */
void nomad_node_collect(NomadNode *node);
