#include "systems/nomad/model/pace.h"

/* A thread that loses its processor, or waits for the disk, is late however little it had to do.
 * The limit is below the time for which settling watches a retry loop. */
#define WORKS_PER_STALL 200
#define LONGEST_WORK (150 * SIM_MILLISECOND)

#define AGENT_BOOT (100 * SIM_MILLISECOND)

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
  SimDuration duration = nomad_latency(sched, median);
  if (sim_choose(sched, WORKS_PER_STALL) == 1)
    duration += sim_choose_duration(sched, 0, LONGEST_WORK);
  return sim_work_exactly(sched, MIN(duration, LONGEST_WORK));
}

SimDuration nomad_boot_time(SimSched *sched) {
  SimDuration time = nomad_latency(sched, AGENT_BOOT);
  return MIN(time, NOMAD_ELECTION);
}

SimDuration nomad_stagger(SimSched *sched, SimDuration base) {
  return sim_choose_duration(sched, base, 2 * base);
}
