/* The master: its agents, what they offer, and the operations that it passes on to them. */
#pragma once

#include "systems/mesos/model/agent.h"

typedef struct {
  SimWorld *world;
  SimPlugin *plugin;
  MesosCatalog *catalog;
  SIM_LIST(MesosAgent) agents; /* In the order of the world's nodes. */
  guint n_elections;           /* Under way. Nothing is offered until there is a leader. */
  guint n_operations;
} MesosMaster;

MesosAgent *mesos_master_agent(const MesosMaster *master, const SimNodeSpec *node);

/* Returns why the agent has nothing on offer, or NULL if it has. */
const char *mesos_master_why_no_offers(const MesosMaster *master, const MesosAgent *agent);

/* Carries out a `create`, `delete` or `destroy` step, and waits for its result. */
gboolean mesos_master_operate(MesosMaster *master, const SimStep *step, GError **error);

/* Makes a profile exist or not, and tells the providers. */
void mesos_master_set_profile(MesosMaster *master, const char *name, gboolean exists);
