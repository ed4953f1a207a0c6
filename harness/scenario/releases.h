/* Which releases of a system there are, and which of them fixes a bug. */
#pragma once

#include "scenario/scenario.h"

#define SIM_ENTERPRISE_MARK " (Enterprise)"

typedef struct {
  SimVersion version;
  gboolean enterprise; /* Only paying customers got it. */
} SimRelease;

/* Returns a new array of each SimRelease in the dialect's `lines`, oldest first. */
GArray *sim_releases_list(const SimDialect *dialect);

/* Where a bug ends. A version is not set if there is no such release. */
typedef struct {
  SimVersion first_public;
  SimVersion enterprise; /* The first Enterprise-only release, if it comes before that. */
} SimFix;

/* The first releases after `version` that are outside `range`, which is NULL for all versions. */
SimFix sim_range_find_fix(const SimDialect *dialect, const char *range, const SimVersion *version);

/* The first releases after `version` on which none of the scenario's known bugs applies. */
SimFix sim_scenario_find_fix(const SimScenario *scenario, const SimVersion *version);

/* Returns a new string such as "1.4.12" or "1.8.0 (Enterprise: 1.7.8)", or NULL for no fix. */
char *sim_fix_format(const SimFix *fix);

/* Returns a new string with the first release of each run in `range`, such as
 * "1.6.11 (Enterprise), 1.7.8 (Enterprise), 1.8.0". */
char *sim_range_format_starts(const SimDialect *dialect, const char *range);

/* Returns a new sentence on how far to trust the model of `version`: it was never released, or
 * never compared with a binary. Returns NULL for a release that was compared. */
char *sim_release_caveat(const SimDialect *dialect, const SimVersion *version);
