/* What every report says of a run, so that they all say the same. Text is not yet escaped. */
#pragma once

#include "runner/record.h"

/* The violations of the first step in which anything broke, and all later ones. */
SimViolations sim_result_cause(const SimResult *result);
SimViolations sim_result_consequences(const SimResult *result);

/* The one violation that stands for the run: the first of the cause that a known bug names, else
 * the first. NULL if nothing broke. */
const SimViolation *sim_record_chief_violation(const SimRecord *record);

/* Of the known bugs that a `reproduced` run showed, the first of the most harmful. Else NULL. */
const SimKnownBug *sim_record_worst_bug(const SimRecord *record);

gboolean sim_record_bug_applies(const SimRecord *record, const SimKnownBug *bug);

/* Step 0 is the set-up, which has the scenario's position. The step after the last is the grace
 * period, which has the position of the last. */
SimPos sim_record_step_pos(const SimRecord *record, guint step);
const char *sim_record_step_text(const SimRecord *record, guint step);

/* Where to look: the cause, the known bug that is gone, or else the scenario itself. */
SimPos sim_record_pos(const SimRecord *record);

const char *sim_record_status(const SimRecord *record);
const char *sim_record_disk(const SimRecord *record);

/* These return new strings. */

/* "nomad 1.7.7", or "real nomad 1.7.7". */
char *sim_record_target(const SimRecord *record);

/* "Same volume ID in two namespaces (nomad 1.7.7)" */
char *sim_record_title(const SimRecord *record);

/* Why the run has its status, in a sentence. Empty for a run that passed. */
char *sim_record_gist(const SimRecord *record);

/* The same for a `reproduced` run, in a report that has no such status. */
char *sim_record_known_failure(const SimRecord *record);

/* Such as " (the driver's fault)"; empty in a run that judges no driver. */
const char *sim_violation_fault(const SimViolation *violation);
