#include "base/error.h"

#include <errno.h>

GQuark sim_error_quark(void) {
  return g_quark_from_static_string("stagesim-error");
}

gboolean sim_fail(GError **error, SimError code, const char *format, ...) {
  if (error == NULL)
    return FALSE;
  va_list args;
  va_start(args, format);
  g_propagate_error(error, g_error_new_valist(SIM_ERROR, (int)code, format, args));
  va_end(args);
  return FALSE;
}

gboolean sim_fail_errno(GError **error, int errnum, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *what = g_strdup_vprintf(format, args);
  va_end(args);
  return sim_fail(error, SIM_ERROR_FAILED, "%s: %s%s", what, g_strerror(errnum),
                  errnum == EMFILE ? "; raise the hard limit, `ulimit -Hn`" : "");
}

gboolean sim_errno_is_shortage(int errnum) {
  return errnum == EMFILE || errnum == ENFILE || errnum == ENOMEM || errnum == ENOBUFS;
}
