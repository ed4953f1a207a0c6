#include "nomad/nomad.h"

const SimDialect nomad_dialect = {
    .name = "nomad",
    .title = "Nomad",
    .oldest = "0.11.0",
    .newest = "2.0.5",
    .releases = ">=0.11.0 <=2.0.5",
    .words = (const char *const[]){NULL},
};
