/* The words of the system `csi`. In code it is "co", CSI's own word for an orchestrator. */
#pragma once

#include "scenario/dialect.h"

extern const SimDialect co_dialect;
