/* A scenario in the making: the original's steps, and the disturbances among them. */
#pragma once

#include "explore/kind.h"
#include "explore/search_context.h"

typedef struct {
  SimStep step;
  SimDisturbanceKinds kinds;  /* The disturbances that added or altered it; 0 in an original. */
  const SimRunSpec *pristine; /* What an altered `run` first submitted, or NULL. */
  const char *comment;        /* Or NULL. */
  guint origin;               /* The number of the original's step that it stands for, or 0. */
} SimDraftStep;

/* What its steps point to is borrowed. */
typedef struct {
  SimScenario scenario; /* All but its steps. */
  GArray *steps;        /* Of SimDraftStep. */
  guint64 seed;
  guint floor; /* No disturbance goes before this step, so that each set is tried only once. */
} SimDraft;

/* The original without its verdicts: no expectation, no known bug, and no fault that has to fire.
 * `healthy` is its result, which tells how long each expectation waited. Allocates in `arena`. */
SimDraft *sim_draft_new(const SimSearchContext *context, const SimResult *healthy, SimArena *arena);

/* Makes the events of the original's result count steps as its new draft does. */
void sim_draft_renumber_events(const SimDraft *draft, SimResult *result);

SimDraft *sim_draft_copy(const SimDraft *draft);
void sim_draft_free(SimDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SimDraft, sim_draft_free)

static inline SimDraftStep *sim_draft_step(const SimDraft *draft, guint index) {
  return &g_array_index(draft->steps, SimDraftStep, index);
}

SimDisturbanceKinds sim_draft_kinds(const SimDraft *draft);

/* Returns a new string with the draft as a commented YAML file. */
char *sim_draft_format(const SimDraft *draft, const SimSearchContext *context);

/* Loads that text. Returns NULL if it is no valid scenario, say because a job's `run` has gone. */
const SimScenario *sim_draft_reload(const SimDraft *draft, const SimSearchContext *context,
                                    SimArena *arena);

SimResult *sim_draft_run(const SimDraft *draft, const SimSearchContext *context);

/* Takes an item out of a SIM_LIST, whose array other drafts share. */
#define SIM_DRAFT_REMOVE(arena, list, index)                                                       \
  ((list).items = sim_copy_without(arena, (list).items, sizeof *(list).items, (list).len, index),  \
   (list).len--)
gpointer sim_copy_without(SimArena *arena, gconstpointer items, gsize size, guint len, guint index);
