/* The model of Mesos. */
#pragma once

#include "systems/engine.h"

extern const SimEngine mesos_model;
