#include "process/idle_time.h"

#include "process/load_deadline.h"

/* Programs in a retry storm are never idle, but each turn of it shows that they got to run. */
#define WORTH_OF_A_TURN (SIM_MILLISECOND / 2)

void sim_idle_time_sample(SimIdleTime *idle_time, SimDuration interval, SimTime news,
                          guint64 turns) {
  if (news != idle_time->news)
    idle_time->length = 0;
  else if (turns != idle_time->turns)
    idle_time->length += MIN((SimDuration)(turns - idle_time->turns) * WORTH_OF_A_TURN, interval);
  else if (!sim_sandbox_is_busy())
    idle_time->length += interval;
  idle_time->news = news;
  idle_time->turns = turns;
}
