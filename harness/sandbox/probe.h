/* What this machine lets a sandbox do, and how to mend what it does not. */
#pragma once

#include <glib.h>

/* Whether a FUSE disk can be mounted, found by trying, which takes about a millisecond. The error
 * says what is lacking and how to mend it. The caller must have one thread. */
gboolean sim_sandbox_can_mount(GError **error);

typedef enum {
  SIM_CHECK_OK,
  SIM_CHECK_NOTE,   /* Worth knowing, but stops nothing. */
  SIM_CHECK_FAILED, /* Something cannot run. */
} SimCheckStatus;

typedef struct {
  const char *name; /* Such as "/dev/fuse". */
  SimCheckStatus status;
  char *finding; /* One line. */
  char *remedy;  /* One line, or NULL. */
} SimCheck;

/* Returns a new array of SimCheck pointers, which owns them: "container", "/dev/fuse",
 * "namespaces", "FUSE disk" and "sealed sandbox". The caller must have one thread. */
GPtrArray *sim_sandbox_check_machine(void);
