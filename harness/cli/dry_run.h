/* Finding what keeps a valid scenario from reaching a verdict. */
#pragma once

#include "cli/plan.h"

/* Runs each task that is on a model once, in memory and with the simulated driver. Fails with
 * SIM_ERROR_INVALID, and a line for each, if any ends in error. Verdicts do not matter. */
gboolean cli_dry_run(const CliPlan *plan, GError **error);
