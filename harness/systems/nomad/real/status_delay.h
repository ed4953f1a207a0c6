/* Carries the clients' connections to the server. On a seed whose conditions say so, it makes their
 * reports of allocations late, as a slow network might. It changes no byte. */
#pragma once

#include "systems/nomad/real/cluster.h"

NomadRealStatusDelay *nomad_real_status_delay_new(const NomadRealCluster *cluster, GError **error);
void nomad_real_status_delay_free(NomadRealStatusDelay *status_delay);

gboolean nomad_real_status_delay_is_holding(const NomadRealStatusDelay *status_delay);
