/* The model of Nomad. */
#pragma once

#include "systems/engine.h"

extern const SimEngine nomad_model;
