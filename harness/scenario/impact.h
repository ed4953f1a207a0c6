/* How much harm a bug does, by which lists of bugs are ordered. */
#pragma once

#include "scenario/rule.h"

/* Worst first. */
typedef enum {
  SIM_IMPACT_UNSTATED,
  SIM_IMPACT_DATA,   /* Data is lost, corrupted, or shown to the wrong job. */
  SIM_IMPACT_OUTAGE, /* A job fails or waits, or a daemon dies. */
  SIM_IMPACT_LEAK,   /* A mount, attachment or volume is left behind. */
  SIM_IMPACT_MINOR,
} SimImpact;

extern const SimNames sim_impact_names;

SimImpact sim_rule_impact(SimRule rule);

/* Orders two rules like strcmp(), the more harmful first. */
int sim_rule_compare_harm(SimRule a, SimRule b);
