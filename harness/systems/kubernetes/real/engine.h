/* Real, unmodified Kubernetes binaries as an engine. It needs the FUSE disk and a rootless sandbox.
 */
#pragma once

#include "systems/system.h"

extern const SimRealEngine kube_real_engine;
