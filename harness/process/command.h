/* A short command, run for what it prints. */
#pragma once

#include <glib.h>

/* Runs the NULL-terminated `arguments`, which start with an absolute path, in a sealed sandbox of
 * their own. Returns a new string with the start of all that the program printed within a minute.
 */
char *sim_command_output(const char *const *arguments, GError **error);
