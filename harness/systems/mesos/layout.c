#include "systems/mesos/layout.h"

/* The plugin's type, then its name. */
#define ROOT "/csi/[^/]+/[^/]+|" SIM_RUN_ROOT
#define VOLUME "mounts/(?<volume>[^/]+)"

static const SimPathPattern patterns[] = {
    {SIM_ROLE_STAGE, ROOT, VOLUME "/staging"},
    {SIM_ROLE_TARGET, ROOT, VOLUME "/target"},
    {SIM_ROLE_TARGET, ROOT, VOLUME}, /* Before there was staging. */
};

const SimLayout mesos_layout = {
    .patterns = {patterns, G_N_ELEMENTS(patterns)},
    .root_per_plugin = TRUE,
    .user_noun = "task",
};
