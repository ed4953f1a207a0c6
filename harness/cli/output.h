/* A place to write a report. A file gets all of it or stays as it was, even after `kill -9`. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct CliOutput CliOutput;

/* `path` may be "-", a symlink, a pipe or a device. Fails with SIM_ERROR_INVALID if it could not be
 * written, or is a scenario or fixture. Changes nothing yet. */
CliOutput *cli_output_new(const char *path, GError **error);
void cli_output_free(CliOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliOutput, cli_output_free)

/* Under any name, such as /dev/stdout. */
gboolean cli_output_is_stdout(const CliOutput *output);

/* Whether writing it would replace the file at `path`. */
gboolean cli_output_replaces(const CliOutput *output, const char *path);

/* Whether the two would overwrite or run into each other. */
gboolean cli_output_clashes(const CliOutput *a, const CliOutput *b);

gboolean cli_output_write(const CliOutput *output, const GString *text, GError **error);
