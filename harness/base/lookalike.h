/* Characters that web pages, word processors and chat programs put in place of YAML's own. */
#pragma once

#include <glib.h>

typedef struct {
  gunichar first, last;
  char plain;       /* What it is taken for; 0 if it is invisible. */
  const char *name; /* "a no-break space" */
} SimLookalike;

/* Describes the character at `at`, or returns NULL if it is what it seems. */
const SimLookalike *sim_lookalike_at(const char *at);

/* Each of these searches valid UTF-8, and returns the character's place or NULL. */

/* Any of them, up to the end of the line. */
const char *sim_lookalike_find(const char *text);

/* One that stands where YAML's punctuation would, in the first `len` bytes of a line. */
const char *sim_lookalike_find_in_syntax(const char *line, gsize len);

/* One that YAML took into an unquoted value, though it would have dropped the plain character or
 * there seems to be none. Those that other scripts and emoji need are passed over. */
const char *sim_lookalike_find_in_value(const char *value);

/* A dash between ASCII letters or digits. */
const char *sim_lookalike_find_hyphen(const char *value);

/* These return new strings: "an en dash (U+2013)", and "replace it with -". */
char *sim_lookalike_name(const char *at);
char *sim_lookalike_remedy(const char *at);
