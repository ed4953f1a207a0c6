/* Release numbers, and ranges of them. */
#pragma once

#include <glib.h>

typedef struct {
  guint major, minor, patch;
  char text[52]; /* As written, less a leading "v". Empty in a version that is not set. */
} SimVersion;

/* Reads "1.7.7", "v1.10" or "2.0.6-dev+ent". A missing patch number is 0. */
gboolean sim_version_parse(const char *text, SimVersion *out, GError **error);

/* Orders two versions like strcmp(), ignoring suffixes. */
int sim_version_compare(const SimVersion *a, const SimVersion *b);

static inline gboolean sim_version_is_set(const SimVersion *version) {
  return version->text[0] != '\0';
}

/* A range is text such as ">=1.6.0 <1.7.8 || 1.8.0": alternatives, each a list of comparisons that
 * must all hold. */
gboolean sim_range_validate(const char *range, GError **error);

/* `range` must be valid, or NULL for all versions. */
gboolean sim_range_contains(const char *range, const SimVersion *version);
