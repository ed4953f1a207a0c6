/* The encodings in which users' files come. */
#pragma once

#include <glib.h>

/* Names the encoding by the byte order mark or, as YAML prescribes, by the zeros in a first
 * character that is ASCII. NULL stands for UTF-8. */
const char *sim_wide_encoding(const char *bytes, gsize len);
