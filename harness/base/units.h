/* Durations and sizes, as people write them. */
#pragma once

#include <glib.h>

/* Microseconds. A SimTime counts from the start of its run. */
typedef gint64 SimDuration;
typedef gint64 SimTime;

#define SIM_MILLISECOND G_GINT64_CONSTANT(1000)
#define SIM_SECOND (1000 * SIM_MILLISECOND)
#define SIM_MINUTE (60 * SIM_SECOND)
#define SIM_HOUR (60 * SIM_MINUTE)
#define SIM_FOREVER G_MAXINT64

#define SIM_KIB G_GUINT64_CONSTANT(1024)
#define SIM_MIB (1024 * SIM_KIB)
#define SIM_GIB (1024 * SIM_MIB)

/* Reads "250ms", "1.5s" or "1h30m", up to a year. Only zero may lack a unit. */
gboolean sim_duration_parse(const char *text, SimDuration *out, GError **error);

/* Reads "4096", "512MiB" or "1.5 GB", in any letter case. */
gboolean sim_size_parse(const char *text, guint64 *out, GError **error);

/* Both return a new string, in the largest unit that keeps the value whole. */
char *sim_duration_format(SimDuration duration);
char *sim_size_format(guint64 bytes);
