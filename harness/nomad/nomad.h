/* The model of Nomad. */
#pragma once

#include "system/engine.h"

extern const SimDialect nomad_dialect;
extern const SimEngine nomad_model;
