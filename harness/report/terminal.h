/* The report that a person reads. Each function appends to `out`. */
#pragma once

#include "runner/record.h"

typedef struct {
  gboolean colour;
  gboolean wrap;               /* A run may take a second line, since no script is reading. */
  gboolean explain_reproduced; /* Diagnose reproduced bugs too, not just failures. */
  gboolean verbose;            /* Show every run's whole timeline, and its warnings. */
} SimTerminalStyle;

/* The run's one line. */
void sim_terminal_line(GString *out, const SimRecord *record, SimTerminalStyle style);

/* Its diagnosis, or nothing if it needs none. */
void sim_terminal_diagnosis(GString *out, const SimRecord *record, SimTerminalStyle style);

/* The diagnosis of each run that needs one. Where a scenario goes on one version just as on the one
 * before, it is told once. */
void sim_terminal_diagnoses(GString *out, SimRecords records, SimTerminalStyle style);

/* The closing count. */
void sim_terminal_summary(GString *out, SimRecords records, SimTerminalStyle style);

/* Returns a new string with the diagnosis as other reports quote it: without colour or blank lines
 * around it, and for a reproduced bug too. */
char *sim_terminal_quote(const SimRecord *record);
