/* Private to sandbox/: the root and the network of a sealed sandbox. */
#pragma once

#include "sandbox/sandbox.h"

/* An empty directory in the new root. */
#define SIM_SEALED_DISK_DIR "/stagesim"

/* Returns a new array of the host's parts that the new root shows, as mounts that hang nowhere. */
GArray *sim_seal_take_parts(const SimSandboxOptions *options, GError **error);

/* Moves the calling process, which has its namespaces already, into a new root with `parts`, and
 * brings up loopback. The working directory stays if it is shown, and is otherwise "/". */
gboolean sim_seal(const SimSandboxOptions *options, GArray *parts, GError **error);
