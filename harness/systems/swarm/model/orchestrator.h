/* Keeps each service supplied with tasks, and takes tasks off drained volumes and nodes. All that
 * it knows is in the store, so a change of leader does not disturb it. */
#pragma once

#include "systems/swarm/model/cluster.h"

/* `docker service create` or `update`, and `docker service rm`. Both may be refused. */
gboolean swarm_orchestrator_run(SwarmCluster *cluster, const SimRunSpec *run, GError **error);
gboolean swarm_orchestrator_stop(SwarmCluster *cluster, const SimJobSpec *job, GError **error);

/* Shuts the task down, and puts another in its slot if there can be one. */
void swarm_orchestrator_replace(SwarmCluster *cluster, SwarmTask *task);

void swarm_orchestrator_task_changed(SwarmCluster *cluster, SwarmTask *task);
void swarm_orchestrator_node_changed(SwarmCluster *cluster, SwarmNode *node);
void swarm_orchestrator_volume_changed(SwarmCluster *cluster, SwarmVolume *volume);
