#include "systems/swarm/layout.h"

#define SWARM_ID "(?<volume>[0-9a-z]{25})"
#define ANY_ID "(?<volume>[^/]+)"

/* The host sees only targets. Stages are in the table of the plugin's own process. */
static const SimPathPattern patterns[] = {
    {SIM_ROLE_TARGET, "/plugins/[^/]+", "propagated-mount/" SWARM_ID},
    {SIM_ROLE_TARGET, "/data", "published/" SWARM_ID},
    {SIM_ROLE_STAGE, "/data", "staged/" SWARM_ID},
    {SIM_ROLE_TARGET, SIM_RUN_ROOT, "published/" ANY_ID},
    {SIM_ROLE_STAGE, SIM_RUN_ROOT, "staged/" ANY_ID},
};

const SimLayout swarm_layout = {
    .patterns = {patterns, G_N_ELEMENTS(patterns)},
    .root_per_plugin = TRUE,
    .user_noun = "task",
    .volume_command = "docker volume inspect ID",
};
