/* A system for tests of the loader alone. */
#pragma once

#include "scenario/dialect.h"

/* One system, "open", which has every word and no keys of its own, the switches "first" and
 * "second" and the metric "ticks". With it tests do not depend on what the models support. */
const SimDialect *const *open_dialects(void);
