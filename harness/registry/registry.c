#include "registry/registry.h"

#include "mesos/mesos.h"
#include "nomad/nomad.h"
#include "real/real.h"
#include "swarm/swarm.h"

/* One line registers a system: its dialect, its model, and its real engine if it has one. */
#define SYSTEMS(SYSTEM)                                                                            \
  SYSTEM(&nomad_dialect, &nomad_model, &real_nomad_engine)                                         \
  SYSTEM(&swarm_dialect, &swarm_model, NULL)                                                       \
  SYSTEM(&mesos_dialect, &mesos_model, NULL)

#define AS_SYSTEM(dialect, model, real) {dialect, model, real},
#define AS_DIALECT(dialect, model, real) dialect,

static const SimSystem systems[] = {SYSTEMS(AS_SYSTEM)};
static const SimDialect *const dialects[] = {SYSTEMS(AS_DIALECT) NULL};

const SimDialect *const *sim_registry_dialects(void) {
  return dialects;
}

const SimSystem *sim_registry_find(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(systems); i++)
    if (g_ascii_strcasecmp(systems[i].dialect->name, name) == 0)
      return &systems[i];
  return NULL;
}
