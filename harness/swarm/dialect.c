#include "swarm/swarm.h"

const SimDialect swarm_dialect = {
    .name = "swarm",
    .title = "Docker Swarm",
    .oldest = "23.0.0",
    .newest = "29.6.0",
    .releases = ">=23.0.0 <=29.6.0",
    .words = (const char *const[]){NULL},
};
