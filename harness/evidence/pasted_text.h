/* Undoes what terminals, editors and web pages do to a command's output. */
#pragma once

#include <glib.h>

/* Returns the text as new lines of UTF-8, without colours or invisible characters, and with plain
 * spaces and dashes. NULL if it is not text. */
GStrv sim_pasted_lines(const char *bytes, gsize len);
