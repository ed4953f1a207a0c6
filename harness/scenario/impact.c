#include "scenario/impact.h"

const SimNames sim_impact_names = SIM_NAMES(NULL, "data", "outage", "leak", "minor");

/* Worst first: first those that nobody notices, then those that destroy, then those that corrupt.
 */
static const SimRule threats_to_data[] = {
    SIM_RULE_WRONG_VOLUME,
    SIM_RULE_PATH_COLLISION,
    SIM_RULE_PUBLISH_UNSTAGED,
    SIM_RULE_STALE_DATA,
    SIM_RULE_DELETE_IN_USE,
    SIM_RULE_ACCESS_MODE,
    SIM_RULE_DETACH_WHILE_MOUNTED,
    SIM_RULE_MOUNT_UNATTACHED,
    SIM_RULE_UNPUBLISH_WHILE_RUNNING,
    SIM_RULE_UNSTAGE_WHILE_PUBLISHED,
};

/* Its place among the threats to data; the number of them if it is none. */
static int rank_of(SimRule rule) {
  int rank = 0;
  while (rank < (int)G_N_ELEMENTS(threats_to_data) && threats_to_data[rank] != rule)
    rank++;
  return rank;
}

SimImpact sim_rule_impact(SimRule rule) {
  switch (rule) {
  case SIM_RULE_LEAKED_MOUNT:
  case SIM_RULE_LEAKED_ATTACHMENT:
  case SIM_RULE_LEAKED_VOLUME:
  case SIM_RULE_DOUBLE_STAGING:
    return SIM_IMPACT_LEAK;
  default:
    if (sim_rule_is_warning(rule))
      return SIM_IMPACT_MINOR;
    return rank_of(rule) < (int)G_N_ELEMENTS(threats_to_data) ? SIM_IMPACT_DATA : SIM_IMPACT_OUTAGE;
  }
}

int sim_rule_compare_harm(SimRule a, SimRule b) {
  int order = (int)sim_rule_impact(a) - (int)sim_rule_impact(b);
  return order != 0 ? order : rank_of(a) - rank_of(b);
}
