/* The option --driver. */
#pragma once

#include "cli/plan.h"

/* Sets the plan's driver: the one that --driver describes, or else the simulated one. Its secrets
 * become those of every scenario in the plan's suite too. */
gboolean cli_plan_choose_driver(CliPlan *plan, GError **error);
