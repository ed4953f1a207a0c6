/* The server's record of nodes: whether they are alive, and what plugin they run. */
#pragma once

#include "systems/nomad/model/server/state.h"

static inline gboolean nomad_node_takes_work(const NomadNode *node) {
  return node->status == NOMAD_NODE_READY && !node->ineligible;
}

/* Whether a system job that changes is stopped there, with nothing in its place. */
gboolean nomad_node_stops_changed_system_jobs(const NomadNode *node);

/* Places each of the plugin's allocations that the node should have, where it has none or an old
 * one. */
void nomad_node_place_plugin(NomadNode *node);

/* An operator runs or stops the job. */
void nomad_node_want_plugin_job(NomadNode *node, NomadPluginJob *job, gboolean wanted);

/* Stops one of them, or all. */
void nomad_node_stop_plugin_job(NomadNode *node, NomadPluginJob *job);
void nomad_node_stop_plugin(NomadNode *node);

/* The server forgets a node that is down. It may register again. */
void nomad_node_collect(NomadNode *node);
