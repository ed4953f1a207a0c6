/* Nodes that fall silent and come back, and what becomes of their allocations meanwhile. */
#pragma once

#include "systems/nomad/model/server/state.h"

/* The client has been heard from, so its node is ready. */
void nomad_heartbeat_heard(NomadNode *node);

/* A new leader has stepped up, and gives every node more time. */
void nomad_heartbeat_restart(NomadServer *server);
