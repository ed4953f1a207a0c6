/* From a failing draft and its runs to the file that says what is known to break. */
#pragma once

#include "explore/finding.h"

/* For a draft whose run ended in error. It may be the doing of the code under test, as when a
 * driver cannot start again. */
SimFinding *sim_write_up_error(const SimSearchContext *context, const SimDraft *draft,
                               const SimResult *result);

/* `results` are SimResults of the draft, all with a verdict. Gives NULL unless one of them shows
 * the group's rule and call. The file lists all that broke in any of them, so that each would be
 * `reproduced` or `passed`. `remark` goes in its first lines, as a comment. */
SimFinding *sim_write_up(const SimSearchContext *context, const SimDraft *draft, SimGroup group,
                         const GPtrArray *results, const char *remark);
