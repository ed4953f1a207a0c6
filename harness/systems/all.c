#include "systems/all.h"

#include "systems/csi/dialect.h"
#include "systems/csi/model/engine.h"
#include "systems/kubernetes/dialect.h"
#include "systems/kubernetes/layout.h"
#include "systems/kubernetes/real/engine.h"
#include "systems/mesos/dialect.h"
#include "systems/mesos/layout.h"
#include "systems/mesos/model/engine.h"
#include "systems/nomad/dialect.h"
#include "systems/nomad/layout.h"
#include "systems/nomad/model/engine.h"
#include "systems/nomad/real/engine.h"
#include "systems/swarm/dialect.h"
#include "systems/swarm/layout.h"
#include "systems/swarm/model/engine.h"

/* One line registers a system: its dialect, then the other members of its SimSystem. */
#define SYSTEMS(SYSTEM)                                                                            \
  SYSTEM(&nomad_dialect, .layout = &nomad_layout, .model = &nomad_model,                           \
         .real = &nomad_real_engine)                                                               \
  SYSTEM(&swarm_dialect, .layout = &swarm_layout, .model = &swarm_model)                           \
  SYSTEM(&mesos_dialect, .layout = &mesos_layout, .model = &mesos_model,                           \
         .keeps_volumes_mounted = TRUE)                                                            \
  SYSTEM(&kube_dialect, .layout = &kube_layout, .real = &kube_real_engine)                         \
  SYSTEM(&co_dialect, .model = &co_model, .tests_driver = TRUE)

#define AS_SYSTEM(dialect, ...) &(const SimSystem){dialect, __VA_ARGS__},
#define AS_DIALECT(dialect, ...) dialect,

static const SimSystem *const systems[] = {SYSTEMS(AS_SYSTEM) NULL};
static const SimDialect *const dialects[] = {SYSTEMS(AS_DIALECT) NULL};

const SimSystem *const *sim_all_systems(void) {
  return systems;
}

const SimDialect *const *sim_all_dialects(void) {
  return dialects;
}

const SimSystem *sim_all_systems_find(const char *name) {
  return sim_system_find(systems, name);
}
