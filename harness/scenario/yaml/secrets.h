/* The values of `secrets` in a scenario's tree. They are found before any key is read, so that no
 * error can quote one. */
#pragma once

#include "scenario/yaml/tree.h"

/* Leaves out booleans, and values that the scenario also uses as names: those are no secret. */
SimSecrets sim_find_secrets(SimArena *arena, const SimYaml *root);

/* Returns `node` or a copy of it, with SIM_REDACTED for each value of `secrets`, however short, and
 * for any of `secrets` in other text. */
const SimYaml *sim_hide_secrets(SimArena *arena, SimSecrets secrets, const SimYaml *node);
