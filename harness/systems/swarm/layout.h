/* Swarm's paths on a node. */
#pragma once

#include "evidence/layout.h"

extern const SimLayout swarm_layout;
