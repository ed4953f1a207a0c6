/* Measures how long the programs in the sandbox have had nothing to do. Time in which they run, or
 * wait for a processor, does not count, so load makes it grow more slowly and never makes it wrong.
 */
#pragma once

#include "base/units.h"

/* All zero, it has just begun. */
typedef struct {
  SimDuration length;
  SimTime news;
  guint64 turns;
} SimIdleTime;

/* Accounts for the `interval` since the last sample. `news` is when something new last happened,
 * which starts the measure afresh. `turns` grows with every call and error, new or not. */
void sim_idle_time_sample(SimIdleTime *idle_time, SimDuration interval, SimTime news,
                          guint64 turns);
