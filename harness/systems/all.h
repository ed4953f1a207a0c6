/* The systems that stagesim knows. */
#pragma once

#include "systems/system.h"

/* Both are NULL-terminated, with the default first. */
const SimSystem *const *sim_all_systems(void);
const SimDialect *const *sim_all_dialects(void);

/* Returns the system with this name, or NULL. */
const SimSystem *sim_all_systems_find(const char *name);
