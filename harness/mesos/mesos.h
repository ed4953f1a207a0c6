/* The model of Mesos. */
#pragma once

#include "system/engine.h"

extern const SimDialect mesos_dialect;
extern const SimEngine mesos_model;
