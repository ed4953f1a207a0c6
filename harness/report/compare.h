/* Where two runs of one scenario first part; see runner/comparison.h. */
#pragma once

#include "report/terminal.h"

/* Appends one line for the pair and, if they differ, the first difference side by side. */
void sim_terminal_comparison(GString *out, const SimRecord *model, const SimRecord *real,
                             SimTerminalStyle style);
