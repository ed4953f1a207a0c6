/* Reports for machines and browsers. Each appends one whole, valid document to `out`. */
#pragma once

#include "runner/record.h"

void sim_report_json(GString *out, SimRecords records);
void sim_report_junit(GString *out, SimRecords records);
void sim_report_tap(GString *out, SimRecords records);
void sim_report_html(GString *out, SimRecords records);

/* GitHub Actions workflow commands that annotate the lines at which runs failed. */
void sim_report_github(GString *out, SimRecords records);
