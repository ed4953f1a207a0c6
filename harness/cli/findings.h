/* The findings of one search, as files in a folder. */
#pragma once

#include "cli/plan.h"
#include "explore/explore.h"

typedef struct {
  const SimFinding *finding;
  const char *path;
  const char *mark; /* What a binary made of it: "confirmed" or "not confirmed". Or NULL. */
} CliFindingFile;

typedef SIM_LIST(CliFindingFile) CliFindingFiles;

/* Writes each finding of `task` into `folder`, replacing no file that says something else. */
gboolean cli_findings_write(const CliPlan *plan, const SimTask *task, const GPtrArray *findings,
                            const char *folder, CliFindingFiles *out, GError **error);

/* Replays the files on `binary`, and marks each, in its first line too. A finding that needs a
 * seed is left out. */
gboolean cli_findings_confirm(const CliPlan *plan, const SimProbedBinary *binary,
                              CliFindingFiles files, GError **error);
