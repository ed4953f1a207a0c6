/* One breach of a rule, or one failed step. */
#pragma once

#include "csi/csi.h"
#include "scenario/rule.h"

typedef struct {
  SimRule rule;
  SimParty at_fault;
  guint step;          /* 0 is the set-up, and the grace period one more than the last. */
  const char *message; /* A plain sentence that names the volume, job and path. */
  guint event;  /* The index of its SIM_EVENT_VIOLATION; for a warning, of the event before it. */
  SimCall call; /* The offending call, or SIM_CALL_NONE. */
  const char *node;         /* Or NULL. */
  const char *volume;       /* The external ID, or NULL. */
  const char *other_volume; /* That of a second volume that it involves, or NULL. */
  const char *job;          /* The name of the job that it concerns, or NULL. */
  const char *harm;         /* What came of it, such as "job two now gets EIO"; or NULL. */
} SimViolation;

typedef SIM_LIST(SimViolation) SimViolations;
