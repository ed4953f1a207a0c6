/* Everything that a batch of runs prints and writes. */
#pragma once

#include "cli/plan.h"
#include "report/terminal.h"

typedef struct CliReporter CliReporter;

/* Refuses reports that could not be written, so call it before anything runs. Borrows `plan`. */
CliReporter *cli_reporter_new(const CliPlan *plan, GError **error);
void cli_reporter_free(CliReporter *reporter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliReporter, cli_reporter_free)

/* Appends what a person should see of a record as soon as it is ready. It may amend the record,
 * and those before it are at record[-1] and so on. */
typedef void (*CliDescribeFunc)(GString *out, SimRecord *record, SimTerminalStyle style);

/* Appends what follows the last record. */
typedef void (*CliConcludeFunc)(GString *out, SimRecords records, SimTerminalStyle style);

/* Runs the plan's tasks, showing progress on a terminal, and writes the reports. The text for a
 * person goes to standard output, or to standard error if a report goes there. Fails with
 * SIM_ERROR_INVALID, after all that, if every run was skipped. */
gboolean cli_reporter_run(CliReporter *reporter, CliDescribeFunc describe, CliConcludeFunc conclude,
                          int *out_status, GError **error);
