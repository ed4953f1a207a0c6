/* What the leader's and the agents' CSI calls have in common. */
#pragma once

#include "systems/swarm/model/cluster.h"
#include "systems/swarm/model/retry_queue.h"

#define SWARM_CANNOT_LOAD_PLUGIN "cannot load the plugin, which \"does not implement PluginAddr\""

/* Where the plugin sees the root of its node. */
#define SWARM_PLUGIN_ROOT "/data"

/* What a volume's scope and sharing come to in CSI. */
SimCapability swarm_capability(const SimVolumeSpec *volume);

/* Makes one call of `attempt` to the plugin on `node`, in the time that the attempt has left. */
SimResponse swarm_call(SwarmCluster *cluster, SimNode *node, const SwarmAttempt *attempt,
                       const SimRequest *request);
