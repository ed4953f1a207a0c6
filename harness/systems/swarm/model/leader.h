/* The leading manager. It passes each change in the store to the parts that watch for it. */
#pragma once

#include "systems/swarm/model/cluster.h"

/* A manager takes the lead, knowing only what is in the store. Any leader before it steps down. */
void swarm_leader_elect(SwarmCluster *cluster);
void swarm_leader_step_down(SwarmCluster *cluster);

/* The leader crashes over `volume`. Another takes over as soon as the caller waits or ends. */
void swarm_leader_panic(SwarmCluster *cluster, const SwarmVolume *volume, const char *cause);
