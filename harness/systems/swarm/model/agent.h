/* The agent on a node. It runs the tasks that it is sent once their volumes are published, and
 * reports back. Containers outlive it. */
#pragma once

#include "systems/swarm/model/cluster.h"

SwarmAgent *swarm_agent_new(SwarmHost *host);
void swarm_agent_free(SwarmAgent *agent);

/* The leader's messages. Any of them may come twice. */
void swarm_agent_add_volume(SwarmAgent *agent, SwarmVolume *volume, SimMap publish_context);
void swarm_agent_remove_volume(SwarmAgent *agent, SwarmVolume *volume);
void swarm_agent_sync_task(SwarmAgent *agent, SwarmTask *task);
