/* Real, unmodified Nomad binaries as an engine. It needs the FUSE disk and a sealed sandbox, and
 * takes no switches, and of a fixture only the disk. */
#pragma once

#include "systems/system.h"

extern const SimRealEngine nomad_real_engine;

/* Runs `path version` in a sealed sandbox. Fails, with the end of its output, if the file is
 * missing, cannot be run or is not Nomad. */
gboolean nomad_real_probe(const char *path, SimVersion *out_version, GError **error);

/* What keeps the scenario off every binary, or NULL. */
const char *nomad_real_unsupported(const SimScenario *scenario);
