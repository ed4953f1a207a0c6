/* Decides, on evidence, when real agents have come to rest. */
#pragma once

#include "systems/nomad/real/cluster.h"

/* An engine's `settle`. Fails if something that must happen does not. */
gboolean nomad_real_settle(NomadRealCluster *cluster, const gboolean *enough, GError **error);
