/* Draining a node: its jobs move first, and its plugin stops last, or at the deadline. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* A `deadline` of 0 forces the drain. */
void nomad_drain_start(NomadNode *node, SimDuration deadline, gboolean spare_plugin);

/* Ends any drain, and makes the node eligible again. */
void nomad_drain_cancel(NomadNode *node);

/* Says whether the node takes new allocations, and moves none. */
gboolean nomad_drain_set_eligible(NomadNode *node, gboolean eligible, GError **error);
