/* What the keys that only Nomad has say of a run. */
#pragma once

#include "scenario/dialect.h"

typedef struct {
  gboolean canary; /* An update starts the new allocation before it stops the old. */
} NomadRunKeys;

extern const SimOwnKeys nomad_own_run_keys;

const NomadRunKeys *nomad_run_keys(const SimRunSpec *run);
