/* What `stagesim bugs` prints. Each function appends to `out`. */
#pragma once

#include "bugs/listing.h"

/* `library` is left off the paths of scenarios, if it is not NULL. */
void sim_terminal_bugs(GString *out, const SimBugListing *listing, const char *library,
                       gboolean colour);

void sim_report_bugs_json(GString *out, const SimBugListing *listing);
