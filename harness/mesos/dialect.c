#include "mesos/mesos.h"

const SimDialect mesos_dialect = {
    .name = "mesos",
    .title = "Mesos",
    .oldest = "1.5.0",
    .newest = "1.11.0",
    .releases = ">=1.5.0 <=1.11.0",
    .words = (const char *const[]){NULL},
};
