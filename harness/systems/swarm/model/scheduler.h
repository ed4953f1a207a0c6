/* The leader's scheduler. It gives pending tasks a node and volumes, and starts the unpublishing of
 * volumes that no task has reserved. It does both in ticks, which follow changes to the store. */
#pragma once

#include "systems/swarm/model/cluster.h"

/* Rebuilds its volume set and reservations from the store. */
SwarmScheduler *swarm_scheduler_new(SwarmCluster *cluster);
void swarm_scheduler_free(SwarmScheduler *scheduler);

void swarm_scheduler_volume_changed(SwarmScheduler *scheduler, SwarmVolume *volume);
void swarm_scheduler_volume_deleted(SwarmScheduler *scheduler, SwarmVolume *volume);
void swarm_scheduler_task_changed(SwarmScheduler *scheduler, SwarmTask *task);
void swarm_scheduler_node_changed(SwarmScheduler *scheduler);
