#include "real/lull.h"

#include "real/patience.h"

/* Agents in a retry storm are never idle, but each turn of it shows that they got to run. */
#define WORTH_OF_A_TURN (SIM_MILLISECOND / 2)

/* Grows with every call and error, new or not. */
static guint64 count_turns(const RealCluster *cluster) {
  guint64 turns = cluster->world->log.turns + real_agent_n_errors(cluster->server);
  SIM_EACH (client, cluster->clients)
    turns += real_agent_n_errors(client->agent);
  return turns;
}

void real_lull_sample(RealLull *lull, SimDuration interval) {
  SimTime news = lull->cluster->world->log.last_news;
  guint64 turns = count_turns(lull->cluster);
  if (news != lull->news)
    lull->length = 0;
  else if (turns != lull->turns)
    lull->length += MIN((SimDuration)(turns - lull->turns) * WORTH_OF_A_TURN, interval);
  else if (!real_sandbox_is_busy())
    lull->length += interval;
  lull->news = news;
  lull->turns = turns;
}
