/* The user's own driver, as a SimDriver.
 *
 * It runs as real processes, one on each node, and the proxy stands between those and the system.
 * The system knows volumes, nodes and paths by the scenario's names, and the driver by its own, so
 * the proxy translates these. All else in a message passes as it came. The ledger follows the
 * kernel's mount table. A run needs the FUSE disk and the sealed sandbox. */
#pragma once

#include "plugin/driver.h"
#include "scenario/driver_spec.h"

/* Borrows `spec`. The result lives in `arena`. */
const SimDriver *sim_proxy_driver_new(SimArena *arena, const SimDriverSpec *spec);
