/* Measures how long the agents have had nothing to do. Time in which they run, or wait for a
 * processor, does not count, so load makes a lull come later and never makes it wrong. */
#pragma once

#include "real/cluster.h"

/* All zero but for the cluster, it is one that has just begun. */
typedef struct {
  const RealCluster *cluster;
  SimDuration length;
  SimTime news;
  guint64 turns;
} RealLull;

/* Accounts for the `interval` since the last sample. Anything new in the world ends the lull. */
void real_lull_sample(RealLull *lull, SimDuration interval);
