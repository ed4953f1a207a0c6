#include "process/go_failure.h"

#include <glib.h>

static const char *const machine_limits[] = {
    "out of memory",         "cannot allocate memory", "failed to create new OS thread",
    "pthread_create failed", "too many open files",
};

SimGoFailure sim_go_failure_in(const char *line) {
  for (gsize i = 0; i < G_N_ELEMENTS(machine_limits); i++)
    if (strstr(line, machine_limits[i]) != NULL)
      return SIM_GO_MACHINE_LIMIT;
  if (g_str_has_prefix(line, "panic: ") || g_str_has_prefix(line, "fatal error: "))
    return SIM_GO_PANIC;
  return strstr(line, "http: panic serving") != NULL ? SIM_GO_RECOVERED_PANIC : SIM_GO_NO_FAILURE;
}
