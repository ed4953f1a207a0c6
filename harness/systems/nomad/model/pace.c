#include "systems/nomad/model/pace.h"

/* The shape of the gaps between events on binaries: this share of them, in percent, is within this
 * percentage of the median. */
static const struct {
  guint share;
  guint length;
} quantiles[] = {{0, 15}, {10, 40}, {50, 100}, {80, 220}, {93, 500}, {98, 1000}, {100, 2500}};

SimDuration nomad_latency(SimSched *sched, SimDuration median) {
  if (!sim_sched_is_seeded(sched))
    return median;
  guint share = sim_choose(sched, 100);
  guint above = 1;
  while (quantiles[above].share <= share)
    above++;
  return sim_choose_duration(sched, median * quantiles[above - 1].length / 100,
                             median * quantiles[above].length / 100);
}

gboolean nomad_work(SimSched *sched, SimDuration median) {
  return sim_work_exactly(sched, nomad_latency(sched, median));
}

SimDuration nomad_stagger(SimSched *sched, SimDuration base) {
  return sim_choose_duration(sched, base, 2 * base);
}
