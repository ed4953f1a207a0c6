/* The names of an enum's values, for reading and writing them as text. */
#pragma once

#include <glib.h>

/* Indexed by value. A value that cannot be written, such as "not set", has a NULL name. */
typedef struct {
  const char *const *names;
  guint len;
} SimNames;

#define SIM_NAMES(...)                                                                             \
  { (const char *const[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *const[]){__VA_ARGS__})) }

/* Returns the name of `value`, or NULL. */
const char *sim_name_of(const SimNames *names, guint value);

/* Whether they are equal but for letter case, "-" and "_". */
gboolean sim_same_name(const char *a, const char *b);

/* Returns the value that `text` names in that sense, or -1. */
int sim_names_find(const SimNames *names, const char *text);
