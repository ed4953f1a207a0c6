/* The words, releases and switches of Nomad. */
#pragma once

#include "scenario/dialect.h"

extern const SimDialect nomad_dialect;
