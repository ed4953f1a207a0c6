#pragma once

#include "scenario/dialect.h"

extern const SimDialect kube_dialect;
