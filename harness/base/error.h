/* The harness's one error domain. */
#pragma once

#include <glib.h>

#define SIM_ERROR (sim_error_quark())

typedef enum {
  SIM_ERROR_FAILED,      /* The harness, the machine or a binary could not do its part. */
  SIM_ERROR_INVALID,     /* Bad input: a scenario, an option or a value. */
  SIM_ERROR_REFUSED,     /* The system under test turned down an operator's request. */
  SIM_ERROR_UNSUPPORTED, /* This engine cannot honour the scenario, so the run is skipped. */
  SIM_ERROR_CANCELLED,   /* The calling fiber was cancelled, or a signal ended a batch. */
  SIM_ERROR_CRASHED,     /* The system under test has crashed, which ends the run with a verdict. */
} SimError;

GQuark sim_error_quark(void);

/* Sets `error` and returns FALSE, so that a function can `return sim_fail(...)`. */
gboolean sim_fail(GError **error, SimError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for a failed system call: SIM_ERROR_FAILED, with the text of `errnum` appended. */
gboolean sim_fail_errno(GError **error, int errnum, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether a real system call failed because the machine is out of descriptors or memory. That must
 * end a run in error, and never reach the system under test as an answer. */
gboolean sim_errno_is_shortage(int errnum);
