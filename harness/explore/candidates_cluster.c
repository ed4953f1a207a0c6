/* The disturbances of nodes, plugins and servers. */
#include "explore/survey.h"

/* Long enough for the retries and heartbeats of agents to meet it. */
#define NO_LEADER_FOR (30 * SIM_SECOND)

static void disturb_node(SimSurvey *survey, const SimNodeSpec *node) {
  SimSelector select = {.node = node};
  for (SimUntil until = SIM_UNTIL_DEFAULT; until <= SIM_UNTIL_AGENT; until++)
    sim_survey_offer(survey, SIM_DISTURB_RESTART,
                     (SimStep){SIM_VERB_RESTART, .select = select, .until = until},
                     "The agent restarts; its tasks and mounts survive.");

  sim_survey_offer(survey, SIM_DISTURB_REBOOT, (SimStep){SIM_VERB_REBOOT, .select = select},
                   "The node reboots, and loses its tasks and mounts.");
  sim_survey_offer_spans(survey, SIM_DISTURB_NODE_LOSS,
                         (SimStep){SIM_VERB_POWER_OFF, .select = select},
                         (SimStep){SIM_VERB_POWER_ON, .select = select}, 0,
                         "The node is gone for long enough to be marked down.");
  if (sim_survey_system_has(survey, NULL, "partition"))
    sim_survey_offer_spans(survey, SIM_DISTURB_PARTITION,
                           (SimStep){SIM_VERB_PARTITION, .select = select, .enable = TRUE},
                           (SimStep){SIM_VERB_HEAL, .select = select}, 0,
                           "The node is cut off until it is marked down. Its tasks go on.");
  if (sim_survey_system_has(survey, NULL, "eligible") && survey->declarations->nodes.len > 1)
    sim_survey_offer_spans(survey, SIM_DISTURB_INELIGIBLE,
                           (SimStep){SIM_VERB_ELIGIBLE, .select = select},
                           (SimStep){SIM_VERB_ELIGIBLE, .select = select, .enable = TRUE}, 1,
                           "The node takes no new jobs for a while.");
}

static void disturb_plugin(SimSurvey *survey, const SimNodeSpec *node) {
  gboolean is_split = survey->declarations->plugin.controllers.len > 0;
  SimStep replace = {SIM_VERB_PLUGIN, .select.node = node, .action = SIM_PLUGIN_REPLACE,
                     .part = is_split ? SIM_PART_NODE : SIM_PART_WHOLE};
  sim_survey_offer(survey, SIM_DISTURB_PLUGIN_REPLACEMENT, replace,
                   "The plugin is replaced; its mounts survive.");
  replace.mounts_die = TRUE;
  sim_survey_offer(survey, SIM_DISTURB_PLUGIN_REPLACEMENT, replace,
                   "The plugin is replaced; its mounts die.");
}

static void disturb_controller(SimSurvey *survey, const SimNodeSpec *node) {
  SimStep stop = {SIM_VERB_PLUGIN, .select.node = node, .action = SIM_PLUGIN_STOP,
                  .part = SIM_PART_CONTROLLER};
  SimStep start = stop;
  SimStep replace = stop;
  start.action = SIM_PLUGIN_START;
  replace.action = SIM_PLUGIN_REPLACE;
  sim_survey_offer(survey, SIM_DISTURB_CONTROLLER_LOSS, replace, "The controller is replaced.");
  sim_survey_offer_spans(survey, SIM_DISTURB_CONTROLLER_LOSS, stop, start, 1,
                         "The controller is away for a while.");
}

static void disturb_servers(SimSurvey *survey) {
  if (sim_survey_system_has(survey, NULL, "failover"))
    sim_survey_offer(survey, SIM_DISTURB_FAILOVER, (SimStep){SIM_VERB_FAILOVER},
                     "Another leader takes over.");
  if (sim_survey_system_has(survey, "failover", "down"))
    sim_survey_offer(survey, SIM_DISTURB_FAILOVER,
                     (SimStep){SIM_VERB_FAILOVER, .duration = NO_LEADER_FOR},
                     "There is no leader for a while.");
  if (sim_survey_system_has(survey, NULL, "gc"))
    sim_survey_offer(survey, SIM_DISTURB_GC, (SimStep){SIM_VERB_GC},
                     "Garbage collection happens to run now.");
}

void sim_survey_disturb_cluster(SimSurvey *survey) {
  SIM_EACH (node, survey->declarations->nodes) {
    disturb_node(survey, *node);
    disturb_plugin(survey, *node);
  }
  SIM_EACH (node, survey->declarations->plugin.controllers)
    disturb_controller(survey, *node);
  disturb_servers(survey);
}
