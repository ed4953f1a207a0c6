#include "systems/engine.h"

SimSwitches sim_setup_switches(const SimSetup *setup, const SimDialect *dialect,
                               const SimVersion *release) {
  return sim_dialect_switches(dialect, sim_version_is_set(release) ? release : &setup->version,
                              setup->overrides);
}
