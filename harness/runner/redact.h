/* Keeps a scenario's secrets out of a result, and so out of every report. */
#pragma once

#include "base/redact.h"
#include "runner/result.h"

/* Covers all free text. Names, paths and states stay as they are, for programs to read. */
void sim_result_redact(SimResult *result, SimSecrets secrets);
