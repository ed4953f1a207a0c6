#include "base/version.h"

#include "base/error.h"

enum {
  MAX_DIGITS = 6,
};

/* The outcomes of a comparison that an operator accepts. */
typedef enum {
  LESS = 1 << 0,
  EQUAL = 1 << 1,
  GREATER = 1 << 2,
} Outcomes;

static gboolean read_number(const char **cursor, guint *out) {
  guint digits = 0;
  for (*out = 0; g_ascii_isdigit(**cursor) && digits < MAX_DIGITS; (*cursor)++, digits++)
    *out = *out * 10 + (guint)(**cursor - '0');
  return digits > 0 && !g_ascii_isdigit(**cursor);
}

static gboolean skip(const char **cursor, char expected) {
  gboolean found = **cursor == expected;
  *cursor += found;
  return found;
}

/* Reads the numbers of a version, and steps over its suffix. */
static gboolean read_version(const char **cursor, SimVersion *out) {
  if (!skip(cursor, 'v'))
    skip(cursor, 'V');
  out->patch = 0;
  if (!read_number(cursor, &out->major) || !skip(cursor, '.') || !read_number(cursor, &out->minor))
    return FALSE;
  if (skip(cursor, '.') && !read_number(cursor, &out->patch))
    return FALSE;
  if (**cursor == '-' || **cursor == '+')
    while (g_ascii_isalnum(**cursor) || **cursor == '-' || **cursor == '+' || **cursor == '.')
      (*cursor)++;
  return TRUE;
}

gboolean sim_version_parse(const char *text, SimVersion *out, GError **error) {
  SimVersion version = {0};
  const char *cursor = text;
  if (!read_version(&cursor, &version) || *cursor != '\0' || strlen(text) >= sizeof version.text)
    return sim_fail(error, SIM_ERROR_INVALID, "\"%s\" is not a version such as 1.9.7", text);
  g_strlcpy(version.text, text + (g_ascii_isdigit(text[0]) ? 0 : 1), sizeof version.text);
  *out = version;
  return TRUE;
}

int sim_version_compare(const SimVersion *a, const SimVersion *b) {
  if (a->major != b->major)
    return a->major < b->major ? -1 : 1;
  if (a->minor != b->minor)
    return a->minor < b->minor ? -1 : 1;
  return (a->patch > b->patch) - (a->patch < b->patch);
}

static void skip_spaces(const char **cursor) {
  while (**cursor == ' ' || **cursor == ',')
    (*cursor)++;
}

static guint read_operator(const char **cursor) {
  if (skip(cursor, '<'))
    return skip(cursor, '=') ? LESS | EQUAL : LESS;
  if (skip(cursor, '>'))
    return skip(cursor, '=') ? GREATER | EQUAL : GREATER;
  if (g_str_has_prefix(*cursor, "!=")) {
    *cursor += 2;
    return LESS | GREATER;
  }
  if (skip(cursor, '='))
    skip(cursor, '=');
  return EQUAL;
}

/* A lone major number leaves no doubt where a whole line of releases begins: "<25", ">=25". */
static gboolean read_bound(const char **cursor, guint accepted, SimVersion *out) {
  const char *start = *cursor;
  if (read_version(cursor, out))
    return TRUE;
  *cursor = start;
  *out = (SimVersion){0};
  return (accepted == LESS || accepted == (GREATER | EQUAL)) && read_number(cursor, &out->major) &&
         **cursor != '.';
}

/* Reads one alternative of a range, and tells whether `version` is in it. */
static gboolean read_alternative(const char **cursor, const SimVersion *version, gboolean *out_in) {
  *out_in = TRUE;
  skip_spaces(cursor);
  do {
    guint accepted = read_operator(cursor);
    skip_spaces(cursor);
    SimVersion bound;
    if (!read_bound(cursor, accepted, &bound))
      return FALSE;
    int order = sim_version_compare(version, &bound);
    guint outcome = order == 0 ? EQUAL : order < 0 ? LESS : GREATER;
    *out_in = *out_in && (accepted & outcome) != 0;
    skip_spaces(cursor);
  } while (**cursor != '\0' && **cursor != '|');
  return TRUE;
}

static gboolean read_range(const char *cursor, const SimVersion *version, gboolean *out_in) {
  for (*out_in = FALSE;; cursor += 2) {
    gboolean in_alternative = FALSE;
    if (!read_alternative(&cursor, version, &in_alternative))
      return FALSE;
    *out_in = *out_in || in_alternative;
    if (cursor[0] != '|' || cursor[1] != '|')
      return *cursor == '\0';
  }
}

gboolean sim_range_validate(const char *range, GError **error) {
  gboolean in = FALSE;
  return read_range(range, &(SimVersion){0}, &in) ||
         sim_fail(error, SIM_ERROR_INVALID,
                  "\"%s\" is not a range of versions such as \">=1.6.0 <1.7.8 || 1.8.0\"", range);
}

gboolean sim_range_contains(const char *range, const SimVersion *version) {
  gboolean in = FALSE;
  return range == NULL || (read_range(range, version, &in) && in);
}
