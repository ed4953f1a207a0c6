/* The scenarios that come with the program. */
#pragma once

#include <glib.h>

/* Returns their folder as a new string, found from where the program is: in an installation,
 * wherever that has been moved, or in a build folder at the top of the source tree. */
char *cli_library_find(GError **error);
