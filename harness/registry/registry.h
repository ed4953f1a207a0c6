/* The systems that stagesim knows. */
#pragma once

#include "system/system.h"

/* Both are NULL-terminated, with the default first. */
const SimSystem *const *sim_registry_systems(void);
const SimDialect *const *sim_registry_dialects(void);

/* Returns the system with this name, or NULL. */
const SimSystem *sim_registry_find(const char *name);
