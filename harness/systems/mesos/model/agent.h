/* One node's agent, through restarts, aborts and losses of power, and the plugin that it runs. */
#pragma once

#include "systems/mesos/model/provider.h"

/* The master gives up on an agent after five pings, 15 seconds apart. */
#define MESOS_AGENT_TIMEOUT (75 * SIM_SECOND)

typedef struct MesosAgent MesosAgent;

/* Called when an agent stops, starts, becomes ready or is marked unreachable. It must not wait. */
typedef void (*MesosAgentFunc)(MesosAgent *agent, gpointer data);

struct MesosAgent {
  MesosHost host;
  MesosProvider *provider; /* NULL before the first start. Use mesos_agent_provider(). */
  gboolean running;        /* The agent's process is there. */
  gboolean recovering;
  gboolean unreachable; /* The master has given up on it. */
  gboolean drained;
  char *halted; /* Why the agent or its provider stopped by itself, or NULL. */
  guint n_boots;
  guint n_starts;
  GQueue tasks; /* Of MesosTask: those whose end the master has not heard of. */

  SimScope *pings;
  SimCond changed;
  MesosAgentFunc on_change;
  gpointer data;
};

void mesos_agent_init(MesosAgent *agent, SimPlugin *plugin, SimNode *node, MesosCatalog *catalog,
                      MesosAgentFunc on_change, gpointer data);
void mesos_agent_clear(MesosAgent *agent);

/* Returns the provider if it is ready, else NULL. It may be gone after any wait, unless the caller
 * is on a fiber of the host's process. */
MesosProvider *mesos_agent_provider(const MesosAgent *agent);

/* Starts the agent and its plugin, unless it runs or has no power. Recovery goes on behind. */
void mesos_agent_start(MesosAgent *agent);

/* Kills the agent. Tasks, mounts and the plugin stay. */
void mesos_agent_stop(MesosAgent *agent);

void mesos_agent_power_off(MesosAgent *agent);
void mesos_agent_power_on(MesosAgent *agent);

/* Follows a change in whether the node is partitioned. */
void mesos_agent_network_changed(MesosAgent *agent);

/* Whether it and the master can talk. */
static inline gboolean mesos_agent_is_connected(const MesosAgent *agent) {
  return agent->running && !agent->host.node->partitioned;
}

void mesos_agent_start_plugin(MesosAgent *agent);

/* Waits until recovery ends, for at most `timeout`. Fails if the agent or provider halted. */
gboolean mesos_agent_await_recovery(MesosAgent *agent, SimDuration timeout, GError **error);

/* Waits until the master marks the agent unreachable, or the outage is over. */
gboolean mesos_agent_await_unreachable(MesosAgent *agent, GError **error);
