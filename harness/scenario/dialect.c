#include "scenario/dialect.h"

SimSwitches sim_dialect_switches(const SimDialect *dialect, const SimVersion *version,
                                 SimOverrides overrides) {
  SimSwitches switches = {0};
  for (guint i = 0; i < dialect->switches.len; i++) {
    const char *releases = dialect->switches.items[i].releases;
    gboolean on = sim_switch_is_on(overrides.on, i) ||
                  (releases != NULL && sim_range_contains(releases, version));
    sim_switch_set(&switches, i, on && !sim_switch_is_on(overrides.off, i));
  }
  return switches;
}

void sim_switch_set(SimSwitches *switches, guint index, gboolean on) {
  guint64 *word = &switches->words[index / 64];
  guint64 bit = (guint64)1 << index % 64;
  *word = on ? *word | bit : *word & ~bit;
}

gboolean sim_switches_equal(SimSwitches a, SimSwitches b) {
  return memcmp(a.words, b.words, sizeof a.words) == 0;
}

void sim_overrides_set(SimOverrides *overrides, guint index, gboolean on) {
  sim_switch_set(&overrides->on, index, on);
  sim_switch_set(&overrides->off, index, !on);
}

gboolean sim_overrides_are_empty(SimOverrides overrides) {
  return sim_switches_equal(overrides.on, (SimSwitches){0}) &&
         sim_switches_equal(overrides.off, (SimSwitches){0});
}
