/* The files that `diagnose` reads and writes. */
#pragma once

#include <stdio.h>

#include "diagnose/diagnose.h"

/* Reads `paths`, which is NULL-terminated and may hold "-". If there are none, it reads what is
 * piped to it. If that gives no mount table, it reads this machine's. */
gboolean cli_evidence_read(SimEvidence *evidence, const char *const *paths, GError **error);

/* Writes each node's scenario and fixture in `folder`, and names them on `stream`. Writes none if
 * one would replace another file. */
gboolean cli_evidence_write_scenarios(const SimDiagnosis *diagnosis, const char *folder,
                                      FILE *stream, GError **error);
