#include "scenario/scenario.h"

SimImpact sim_known_bug_impact(const SimKnownBug *bug) {
  if (bug->impact != SIM_IMPACT_UNSTATED)
    return bug->impact;
  SimImpact worst = sim_rule_impact(bug->breaks);
  SIM_EACH (rule, bug->then)
    if (*rule != SIM_RULE_EXPECT)
      worst = MIN(worst, sim_rule_impact(*rule));
  return worst;
}
