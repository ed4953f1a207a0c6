/* How the scheduler finds one task a node and volumes, and commits that to the store. */
#pragma once

#include "systems/swarm/model/cluster.h"
#include "systems/swarm/model/volume_set.h"

/* Returns FALSE if the task is still pending. */
gboolean swarm_place(SwarmCluster *cluster, SwarmVolumeSet *set, SwarmTask *task);

/* Reports the task's reservations to the world, or with SIM_CLAIM_NONE that it has none. */
void swarm_report_claims(const SwarmTask *task, SimClaimState state);
