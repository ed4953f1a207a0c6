/* A system for tests of the loader alone. */
#pragma once

#include "scenario/dialect.h"

/* With no other system beside it, it has every word. */
static const SimDialect open_dialect = {
    .name = "open",
    .title = "Open",
    .oldest = "1.0.0",
    .newest = "2.0.0",
    .releases = ">=1.0.0 <=2.0.0",
    .switches = {(const SimSwitch[]){{"first"}, {"second"}}, 2},
    .metrics = {(const SimMetric[]){{"ticks"}}, 1},
    .words = (const char *const[]){NULL},
};
