/* The words, releases and switches of Mesos. */
#pragma once

#include "scenario/dialect.h"

extern const SimDialect mesos_dialect;
