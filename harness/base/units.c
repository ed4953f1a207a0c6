#include "base/units.h"

#include "base/error.h"

typedef struct {
  const char *name;
  guint64 factor;
} Unit;

/* Largest first, and ended by an entry without a name. */
static const Unit time_units[] = {
    {"h", SIM_HOUR}, {"m", SIM_MINUTE}, {"s", SIM_SECOND}, {"ms", SIM_MILLISECOND}, {"us", 1}, {0},
};

static const Unit size_units[] = {
    {"TiB", 1024 * SIM_GIB},
    {"TB", 1000000000000},
    {"GiB", SIM_GIB},
    {"GB", 1000000000},
    {"MiB", SIM_MIB},
    {"MB", 1000000},
    {"KiB", SIM_KIB},
    {"kB", 1000},
    {"B", 1},
    /* Read, as Nomad and Kubernetes do, but never written. */
    {"Ti", 1024 * SIM_GIB},
    {"T", 1000000000000},
    {"Gi", SIM_GIB},
    {"G", 1000000000},
    {"Mi", SIM_MIB},
    {"M", 1000000},
    {"Ki", SIM_KIB},
    {"k", 1000},
    {0},
};

static const double longest_duration = 365.0 * 24 * SIM_HOUR;
static const double largest_size = 1024.0 * 1024 * 1024 * SIM_GIB;

/* Reads one number and its unit, and moves `text` past them. A missing unit counts as `bare`,
 * unless that is zero. */
static gboolean read_quantity(const char **text, const Unit *units, guint64 bare, double *out) {
  const char *cursor = *text;
  gsize digits = strspn(cursor, "0123456789.");
  g_autofree char *number = g_strndup(cursor, digits);
  char *end = NULL;
  double value = g_ascii_strtod(number, &end);
  if (digits == 0 || *end != '\0')
    return FALSE;

  cursor += digits;
  cursor += strspn(cursor, " ");
  gsize letters = 0;
  while (g_ascii_isalpha(cursor[letters]))
    letters++;

  guint64 factor = letters == 0 ? bare : 0;
  for (const Unit *unit = units; unit->name != NULL; unit++)
    if (strlen(unit->name) == letters && g_ascii_strncasecmp(unit->name, cursor, letters) == 0)
      factor = unit->factor;

  cursor += letters;
  *text = cursor + strspn(cursor, " ");
  *out = value * (double)factor;
  return factor != 0;
}

static char *format_quantity(guint64 value, const Unit *units) {
  const Unit *unit = units;
  while (value % unit->factor != 0)
    unit++;
  return g_strdup_printf("%" G_GUINT64_FORMAT "%s", value / unit->factor, unit->name);
}

static guint64 nearest(double value) {
  return (guint64)(2 * value + 1) / 2;
}

gboolean sim_duration_parse(const char *text, SimDuration *out, GError **error) {
  const char *cursor = g_str_equal(text, "0") ? "0s" : text;
  double total = 0;
  do {
    double part = 0;
    if (!read_quantity(&cursor, time_units, 0, &part))
      return sim_fail(error, SIM_ERROR_INVALID,
                      "\"%s\" is not a duration; write a number and a unit, such as 500ms, 5s, "
                      "2m or 1h",
                      text);
    total += part;
  } while (*cursor != '\0');

  if (total > longest_duration)
    return sim_fail(error, SIM_ERROR_INVALID, "\"%s\" is longer than the limit of a year", text);
  *out = (SimDuration)nearest(total);
  return TRUE;
}

gboolean sim_size_parse(const char *text, guint64 *out, GError **error) {
  const char *cursor = text;
  double bytes = 0;
  if (!read_quantity(&cursor, size_units, 1, &bytes) || *cursor != '\0')
    return sim_fail(error, SIM_ERROR_INVALID,
                    "\"%s\" is not a size; write a number and a unit, such as 512MiB or 2GB", text);
  if (bytes > largest_size)
    return sim_fail(error, SIM_ERROR_INVALID, "\"%s\" is larger than the limit of 1 EiB", text);
  *out = nearest(bytes);
  return TRUE;
}

char *sim_duration_format(SimDuration duration) {
  return duration == 0 ? g_strdup("0s") : format_quantity((guint64)duration, time_units);
}

char *sim_size_format(guint64 bytes) {
  return bytes == 0 ? g_strdup("0B") : format_quantity(bytes, size_units);
}
