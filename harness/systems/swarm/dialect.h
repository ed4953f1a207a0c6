/* The words, releases and switches of Swarm. */
#pragma once

#include "scenario/dialect.h"

extern const SimDialect swarm_dialect;
