/* A failure that the search came upon, as a scenario of its own. */
#pragma once

#include "explore/counted_violations.h"

typedef struct {
  SimGroup group;
  guint n_steps;
  /* 0, unless no `hold` could force the order: then the seed on which it shows. */
  guint64 seed;
  char *text; /* The commented YAML file. */
} SimFinding;

/* Forces the order of a draft whose run broke the group's rule, shrinks it, and writes it up. Gives
 * NULL if it cannot be made into a scenario that reproduces. If time runs out it stays as small as
 * it has become. */
SimFinding *sim_finding_make(const SimSearchContext *context, const SimDraft *draft,
                             SimGroup group);

void sim_finding_free(SimFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimFinding, sim_finding_free)

/* Orders findings by group, and within one the better first. */
int sim_finding_compare(const SimFinding *a, const SimFinding *b);

/* Whether `a` makes `b` needless. */
gboolean sim_finding_covers(const SimFinding *a, const SimFinding *b);
