/* What a misspelt name was meant to be. */
#pragma once

#include <glib.h>

/* Returns the one of the NULL-terminated `candidates` that is nearest to `text`, or NULL if none is
 * near. */
const char *sim_suggest(const char *text, const char *const *candidates);

/* Returns a new string such as "a, b or c", with `last` as the last separator. A long list is cut
 * short. */
char *sim_list_words(const char *const *words, const char *last);
