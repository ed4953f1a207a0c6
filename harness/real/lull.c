#include "real/lull.h"

#include "real/patience.h"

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
  else if (!real_sandbox_is_busy())
    lull->length += interval;
  else if (turns != lull->turns) /* In a retry storm they are never idle, but they get to run. */
    lull->length += interval / 2;
  lull->news = news;
  lull->turns = turns;
}
