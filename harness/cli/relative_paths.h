/* Records without this machine's absolute paths, for a report that is compared between machines. */
#pragma once

#include "cli/plan.h"

/* Returns copies that live as long as the plan. A path beneath the working directory becomes
 * relative to it, and any other to the parent of what the command line named. */
SimRecords cli_records_with_relative_paths(const CliPlan *plan, SimRecords records);
