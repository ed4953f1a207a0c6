/* Whether two runs of one scenario have the same outcome: the same status and broken rules, the
 * same mounts, attachments and job states at the end, and for each volume and node the same
 * sequence of calls that changed something. Allocations that differ only in their index are not
 * told apart. */
#pragma once

#include "runner/result.h"
#include "scenario/scenario.h"

/* One thing on which two runs must agree, as the rows that each has for it. A row may have several
 * lines. */
typedef struct {
  char *title;
  GPtrArray *rows[2];
  guint weight; /* Of a row that differs. */
} SimTopic;

/* Returns a new array of SimTopic. Calls come first: where they differ, they are why the rest does.
 */
GPtrArray *sim_results_compare(const SimScenario *scenario, const SimResult *a, const SimResult *b);

/* The first topic on which the runs differ, and its first row that does. NULL if they agree. */
const SimTopic *sim_topics_first_difference(const GPtrArray *topics, guint *out_row);

/* NULL beyond the end of that side. */
const char *sim_topic_row(const SimTopic *topic, guint side, guint index);
guint sim_topic_count_rows(const SimTopic *topic);

/* 0 if they agree, and the greater the more they differ. Broken rules count most. */
guint64 sim_results_distance(const SimScenario *scenario, const SimResult *a, const SimResult *b);
