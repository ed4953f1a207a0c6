/* Reading the file that describes a user's own driver. */
#pragma once

#include "scenario/driver_spec.h"
#include "scenario/types/type.h"

extern const SimType sim_type_driver;

/* The result lives in `arena`. Errors are as for scenarios. A program that cannot be run is no
 * error here: its command has a `problem`. */
const SimDriverSpec *sim_driver_spec_load(SimArena *arena, const char *path, GError **error);
