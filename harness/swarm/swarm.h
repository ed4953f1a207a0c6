/* The model of Docker Swarm. */
#pragma once

#include "system/engine.h"

extern const SimDialect swarm_dialect;
extern const SimEngine swarm_model;
