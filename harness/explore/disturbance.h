/* The ways in which a scenario can be disturbed. None knows of any particular bug: they follow from
 * the calls, mounts and tasks of a run, and from the words that its system has. */
#pragma once

#include "explore/draft.h"

typedef struct SimDisturbance SimDisturbance;

struct SimDisturbance {
  SimDisturbanceKind kind;
  const char *comment;

  guint at;            /* The index of the step before which `step` goes, or that it alters. */
  SimStep step;        /* Unused by a schedule. */
  gboolean alters;     /* It is a `run` that takes the place of the step at `at`. */
  const SimStep *undo; /* Ends the disturbance, or NULL. */
  guint undo_at;       /* The index of the step before which that goes. */
  guint64 seed;        /* For a schedule. */

  /* Only on real code; see real/shortlist.h. */
  const SimDisturbance *interruption; /* Its step goes just before `undo`. Or NULL. */
  guint rank;
};

typedef struct {
  SimArena *arena;
  GArray *all; /* Of SimDisturbance, simplest first. */
} SimCandidates;

/* The list is cut short at about this length, which only a scenario of hundreds of steps reaches.
 */
#define SIM_CANDIDATES_LIMIT 50000

/* Lists every disturbance of `draft`, whose run gave `result`. Both must outlive the list. */
SimCandidates *sim_candidates_new(const SimSearchContext *context, const SimDraft *draft,
                                  const SimResult *result);
void sim_candidates_free(SimCandidates *candidates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimCandidates, sim_candidates_free)

static inline SimDisturbance *sim_candidates_item(const SimCandidates *candidates, guint index) {
  return &g_array_index(candidates->all, SimDisturbance, index);
}

/* Returns a new draft, which the disturbance's list must outlive. */
SimDraft *sim_disturbance_apply(const SimDisturbance *disturbance, const SimDraft *draft);

/* Picks other particulars at random: the code, the errno, the operations, how often. */
void sim_disturbance_vary(SimDisturbance *disturbance, GRand *random);
