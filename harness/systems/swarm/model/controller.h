/* The leader's CSI worker: it creates, attaches, detaches and deletes volumes, one at a time. */
#pragma once

#include "systems/swarm/model/cluster.h"

/* Takes up whatever the store shows to be unfinished. */
SwarmController *swarm_controller_new(SwarmCluster *cluster);
void swarm_controller_free(SwarmController *controller);

/* Learns what the plugin can do, as creating or deleting a volume does in passing. */
void swarm_controller_load_capabilities(SwarmController *controller);

void swarm_controller_volume_changed(SwarmController *controller, SwarmVolume *volume);
void swarm_controller_node_changed(SwarmController *controller, const SwarmNode *node);
