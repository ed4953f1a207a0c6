#include "scenario/dialect.h"

SimSwitches sim_dialect_switches(const SimDialect *dialect, const SimVersion *version,
                                 SimOverrides overrides) {
  SimSwitches switches = 0;
  for (guint i = 0; i < dialect->switches.len; i++) {
    const char *releases = dialect->switches.items[i].releases;
    if (releases != NULL && sim_range_contains(releases, version))
      switches |= (SimSwitches)1 << i;
  }
  return (switches | overrides.on) & ~overrides.off;
}
