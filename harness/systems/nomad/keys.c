#include "systems/nomad/keys.h"

#include "scenario/types/values.h"

#define RUN(field) offsetof(NomadRunKeys, field)

static const SimKey run_keys[] = {
    {"canary", &sim_type_boolean, RUN(canary),
     "An update starts the new allocation before it stops the old.", "false"},
    {0},
};

const SimOwnKeys nomad_own_run_keys = {run_keys, sizeof(NomadRunKeys)};

/* The jobs of a fixture have none. */
const NomadRunKeys *nomad_run_keys(const SimRunSpec *run) {
  static const NomadRunKeys none;
  return run->own != NULL ? run->own : &none;
}
