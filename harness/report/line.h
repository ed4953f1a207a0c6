/* The columns that the lines of runs and of comparisons share. */
#pragma once

#include "report/terminal_writer.h"
#include "runner/record.h"

/* Writes the verdict, the system and version, and the scenario's name. */
void sim_line_begin(SimTerminalWriter *writer, SimTextStyle style, const char *verdict,
                    const SimRecord *record);

/* Returns a new string with how many runs went as the one that is shown: "3 of 100 schedules", or
 * on a binary "3 of 10 runs". */
char *sim_line_frequency(const SimRecord *record);
