/* What happens to the machine behind a node: to its power, its agent, its plugin and its
 * containers. Whatever needs the machine to be on is refused while it is off. */
#pragma once

#include "systems/swarm/model/cluster.h"

/* Installs the release that the node starts on. Nothing runs yet. */
void swarm_host_init(SwarmHost *host, SwarmCluster *cluster, SwarmNode *node);
void swarm_host_clear(SwarmHost *host);

/* Starts the plugin and the agent, and joins the leader. */
gboolean swarm_host_start(SwarmHost *host, GError **error);

/* Restarts the agent. With a `release`, as sim_setup_switches() takes it, installs that first. */
gboolean swarm_host_restart(SwarmHost *host, const SimVersion *release, GError **error);

/* Opens or ends the session, after a change in the agent or the network. */
void swarm_host_update_session(SwarmHost *host);

/* Each does nothing if that is so already. */
void swarm_host_power_off(SwarmHost *host);
void swarm_host_power_on(SwarmHost *host);

gboolean swarm_host_change_plugin(SwarmHost *host, SimPluginAction action, gboolean mounts_die,
                                  GError **error);

/* The task's container, which must be running, exits by itself. */
void swarm_host_end_task(SwarmHost *host, SwarmTask *task, SwarmTaskState outcome);
