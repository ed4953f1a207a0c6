/* Telling the files that people write, scenarios and fixtures, from those that may be replaced. */
#pragma once

#include <glib.h>

/* Whether `path` leads to a regular file that is a scenario or fixture, valid or not: by its
 * contents, or by its name or that of what it links to. An empty file or a report is neither. */
gboolean cli_is_scenario_or_fixture(const char *path);
