/* A short command, run for what it prints. */
#pragma once

#include "base/version.h"

typedef struct {
  const char *const *arguments; /* NULL-terminated. The first is an absolute path. */
  const char *variable;         /* NAME=VALUE for its environment, or NULL. */
  gboolean rootless;            /* See SIM_SANDBOX_ROOTLESS. */
} SimCommand;

/* Runs it in a sealed sandbox of its own. Returns a new string with the start of all that it
 * printed within a minute. */
char *sim_command_output(const SimCommand *command, GError **error);

/* Reads the version that the first group of the regular expression `banner` finds in `output`. */
gboolean sim_find_version(const char *output, const char *banner, SimVersion *out);
