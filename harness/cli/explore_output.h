/* What `explore` prints. */
#pragma once

#include "cli/findings.h"

typedef struct {
  gboolean on_real_code;
  guint faults;
  SimDuration shown_at;
} CliExploreProgress;

/* An `on_progress` of SimExploreOptions, with a CliExploreProgress as its data. */
void cli_explore_show_progress(const SimExploration *so_far, gpointer data);

void cli_explore_print_coverage(const SimExploration *exploration,
                                const SimExploreOptions *options);
void cli_explore_print_findings(CliFindingFiles files);
