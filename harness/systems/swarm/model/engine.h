/* The model of Docker Swarm. */
#pragma once

#include "systems/engine.h"

extern const SimEngine swarm_model;
