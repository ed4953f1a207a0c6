/* Decides, on evidence, when real agents have come to rest. */
#pragma once

#include "real/cluster.h"

/* An engine's `settle`. Fails if something that must happen does not. */
gboolean real_settle(RealCluster *cluster, const gboolean *enough, GError **error);
