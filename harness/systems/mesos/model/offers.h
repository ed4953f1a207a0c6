/* Matches what a task needs against what the agents offer. */
#pragma once

#include "systems/mesos/model/master.h"

typedef struct {
  MesosAgent *agent;    /* Where the task can start now, or NULL. */
  const char *obstacle; /* Why it cannot. */
  MesosEntry *entry;    /* The disk that is in the way, if one is. */
} MesosMatch;

MesosMatch mesos_offers_match(const MesosMaster *master, const SimRunSpec *run);

/* Fails if the run asks for what the master would never accept. */
gboolean mesos_offers_check(const MesosMaster *master, const SimRunSpec *run, GError **error);
