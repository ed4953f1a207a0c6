/* A process that does a share of the search, and sends back what it finds. */
#pragma once

#include "batch/channel.h"
#include "explore/search.h"

typedef struct {
  SimLab lab;
  const SimResult *healthy;
  SimSearchOptions options; /* The scout sets the gauge and the callback. */
  SimChannel channel;       /* Its gauge is a SimGauge. */
} SimScout;

/* Starts a scout whose first three fields are filled in. Clear its channel even if this fails. */
gboolean sim_scout_start(SimScout *scout, const SimTask *task, GError **error);

/* Adds the SimFindings that have come to `findings`, without waiting. Fails if the scout died. */
gboolean sim_scout_collect(SimScout *scout, GPtrArray *findings, GError **error);
