/* A failure that the search came upon, as a scenario of its own. */
#pragma once

#include "explore/counted_violations.h"

typedef struct {
  SimGroup group;
  guint n_steps;
  guint n_showing, n_runs; /* It showed in so many of so many runs of the file. */
  guint64 seed;            /* 0, unless it is too rare for a default run: then one that shows it. */
  /* If not NULL, it is a run on real code that ended in error for this reason, and broke no rule.
   */
  char *error;
  char *text; /* The commented YAML file. */
} SimFinding;

/* Forces the order of a draft whose run broke the group's rule, shrinks it, and writes it up. Gives
 * NULL if it cannot be made into a scenario that reproduces. If time runs out it stays as small as
 * it has become. */
SimFinding *sim_finding_make(const SimSearchContext *context, const SimDraft *draft,
                             SimGroup group);

void sim_finding_free(SimFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimFinding, sim_finding_free)

static inline gboolean sim_finding_is_race(const SimFinding *finding) {
  return finding->n_showing < finding->n_runs;
}

/* Sorts SimFindings by group, and drops each that a better one makes needless. */
void sim_findings_keep_best(GPtrArray *findings);
