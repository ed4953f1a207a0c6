/* One breach of a rule, or one failed step. */
#pragma once

#include "csi/csi.h"
#include "scenario/rule.h"

typedef struct {
  SimRule rule;
  guint step;          /* From 1. The grace period is one more than the last. */
  const char *message; /* A plain sentence that names the volume, job and path. */
  guint event;  /* The index of its SIM_EVENT_VIOLATION; for a warning, of the event before it. */
  SimCall call; /* The offending call, or SIM_CALL_NONE. */
  const char *node;   /* Or NULL. */
  const char *volume; /* The external ID, or NULL. */
} SimViolation;

typedef SIM_LIST(SimViolation) SimViolations;
