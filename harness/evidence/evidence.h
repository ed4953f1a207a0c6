/* What users bring from a node: mount tables, and the JSON of their orchestrator's command line. */
#pragma once

#include "evidence/layout.h"
#include "evidence/mount_table.h"

typedef struct {
  SimArena *arena; /* Holds the tables and the records. */
  GPtrArray *layouts;
  GPtrArray *matchers; /* The SimPathMatcher of each layout. */
  GQueue tables;       /* Of SimMountTable. */
  SimClusterRecords *records;
  const SimLayout *records_layout; /* That of the system whose JSON was read, or NULL. */
} SimEvidence;

SimEvidence *sim_evidence_new(void);
void sim_evidence_free(SimEvidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimEvidence, sim_evidence_free)

/* Comes before any reading. */
void sim_evidence_add_layout(SimEvidence *evidence, const SimLayout *layout);

/* Returns the first layout that knows `path`, or NULL. */
const SimLayout *sim_evidence_match(const SimEvidence *evidence, const char *path,
                                    SimMountPlace *out);

/* Adds the tables and JSON documents in a file, and passes over the prompts, fences and prose
 * around them. Fails with SIM_ERROR_INVALID, and a message that starts with `file`, if there are
 * none, or if a line that it cannot read may be about a mount. No message quotes the file. */
gboolean sim_evidence_read(SimEvidence *evidence, const char *file, const char *bytes, gsize len,
                           GError **error);
