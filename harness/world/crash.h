/* How an engine says that the system under test has crashed. */
#pragma once

#include "world/world.h"

/* A process of the system died or panicked, though no step asked it to. The text is a sentence such
 * as "the server panicked: ...". `node` and `volume` may be NULL. */
void sim_world_report_crash(SimWorld *world, const SimNode *node, const SimVolume *volume,
                            const char *format, ...) G_GNUC_PRINTF(4, 5);
