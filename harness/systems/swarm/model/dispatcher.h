/* The leader's end of the agents' sessions. It sends them tasks and volumes, stores what they
 * report, and marks a node down when its agent stays away. */
#pragma once

#include "systems/swarm/model/cluster.h"

/* Every agent that is running connects to it. */
SwarmDispatcher *swarm_dispatcher_new(SwarmCluster *cluster);
void swarm_dispatcher_free(SwarmDispatcher *dispatcher);

void swarm_dispatcher_volume_changed(SwarmDispatcher *dispatcher, SwarmVolume *volume);
void swarm_dispatcher_task_changed(SwarmDispatcher *dispatcher, SwarmTask *task);

/* A session begins, in which all that the node should have is sent again; a session ends. */
void swarm_dispatcher_connect(SwarmDispatcher *dispatcher, SwarmNode *node);
void swarm_dispatcher_disconnect(SwarmDispatcher *dispatcher, SwarmNode *node);

/* An agent reports that the volume is off its node. */
void swarm_dispatcher_report_unpublished(SwarmDispatcher *dispatcher, SwarmNode *node,
                                         SwarmVolume *volume);
