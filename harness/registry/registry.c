#include "registry/registry.h"

#include "mesos/mesos.h"
#include "nomad/nomad.h"
#include "real/real.h"
#include "swarm/swarm.h"

/* One line registers a system: its dialect, then the other members of its SimSystem. */
#define SYSTEMS(SYSTEM)                                                                            \
  SYSTEM(&nomad_dialect, .model = &nomad_model, .real = &real_nomad_engine)                        \
  SYSTEM(&swarm_dialect, .model = &swarm_model)                                                    \
  SYSTEM(&mesos_dialect, .model = &mesos_model, .keeps_volumes_mounted = TRUE)

#define AS_SYSTEM(dialect, ...) &(const SimSystem){dialect, __VA_ARGS__},
#define AS_DIALECT(dialect, ...) dialect,

static const SimSystem *const systems[] = {SYSTEMS(AS_SYSTEM) NULL};
static const SimDialect *const dialects[] = {SYSTEMS(AS_DIALECT) NULL};

const SimSystem *const *sim_registry_systems(void) {
  return systems;
}

const SimDialect *const *sim_registry_dialects(void) {
  return dialects;
}

const SimSystem *sim_registry_find(const char *name) {
  return sim_system_find(systems, name);
}
