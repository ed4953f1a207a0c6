/* The scenarios that come with the program. */
#pragma once

#include "batch/suite.h"

/* Returns their folder as a new string, found from where the program is: in an installation,
 * wherever that has been moved, or in a build folder at the top of the source tree. */
char *cli_library_find(GError **error);

/* Loads `paths`, which is NULL-terminated. If it is empty, loads the library instead, or only its
 * folder `part` unless that is NULL. It then sets `out_library`, unless that is NULL, to a new
 * string with its folder. */
SimSuite *cli_suite_load(const char *const *paths, const char *part, char **out_library,
                         GError **error);
