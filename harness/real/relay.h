/* Carries the clients' connections to the server, and keeps one race from depending on load.
 *
 * When a task ends, its client releases the volumes at once and reports the allocation on a timer.
 * On an idle machine the release always wins. On a loaded one the report can, and then a drain
 * takes the plugin away too early, or a job that waits for the volume is never placed. So the relay
 * holds such a report until the agents are idle, as a slow network might. It changes no byte. */
#pragma once

#include "real/cluster.h"

RealRelay *real_relay_new(const RealCluster *cluster, GError **error);
void real_relay_free(RealRelay *relay);

gboolean real_relay_is_holding(const RealRelay *relay);
