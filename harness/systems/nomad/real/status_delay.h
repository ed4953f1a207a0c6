/* Carries the clients' connections to the server, and keeps one race from depending on load.
 *
 * When a task ends, its client releases the volumes at once and reports the allocation on a timer.
 * On an idle machine the release always wins. On a loaded one the report can, and then a drain
 * takes the plugin away too early, or a job that waits for the volume is never placed. So this
 * holds such a report until the agents are idle, as a slow network might. It changes no byte. */
#pragma once

#include "systems/nomad/real/cluster.h"

NomadRealStatusDelay *nomad_real_status_delay_new(const NomadRealCluster *cluster, GError **error);
void nomad_real_status_delay_free(NomadRealStatusDelay *status_delay);

gboolean nomad_real_status_delay_is_holding(const NomadRealStatusDelay *status_delay);
