/* Whether two runs of one scenario agree, and where they first part. */
#pragma once

#include "report/terminal.h"

/* They agree when they have the same status, final mounts, attachments and job states, and for each
 * volume and node the same sequence of calls that changed something. */
gboolean sim_results_agree(const SimResult *a, const SimResult *b);

/* Appends one line for the pair and, if they differ, the first difference side by side. */
void sim_terminal_comparison(GString *out, const SimRecord *model, const SimRecord *real,
                             SimTerminalStyle style);
