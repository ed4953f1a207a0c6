/* The built-in driver, whose volumes are on the simulated disk.
 *
 * It checks its arguments as the CSI specification asks, and beyond that does what it is told and
 * leaves judgement to the rules, unless the scenario makes it strict. */
#pragma once

#include "plugin/driver.h"

/* What GetCapacity reports when no volume exists, and the largest volume that a strict one makes.
 */
#define SIM_PLUGIN_POOL_BYTES (1024 * SIM_GIB)

extern const SimDriver sim_simulated_driver;
