#include "explore/disturbance.h"

#include <errno.h>

#define PICK(random, choices) (choices)[g_rand_int_range((random), 0, G_N_ELEMENTS(choices))]

static void insert(SimDraft *draft, guint index, const SimStep *step, SimDisturbanceKind kind,
                   const char *comment) {
  SimDraftStep entry = {*step, 1U << kind, .comment = comment};
  entry.step.text = sim_name_of(&sim_verb_names, step->verb);
  g_array_insert_val(draft->steps, index, entry);
}

SimDraft *sim_disturbance_apply(const SimDisturbance *disturbance, const SimDraft *draft) {
  SimDraft *disturbed = sim_draft_copy(draft);
  guint at = disturbance->at;
  if (disturbance->kind == SIM_DISTURB_SCHEDULE) {
    disturbed->seed = disturbance->seed;
  } else if (disturbance->alters) {
    SimDraftStep *entry = sim_draft_step(disturbed, at);
    entry->pristine = entry->pristine != NULL ? entry->pristine : entry->step.run;
    entry->step.run = disturbance->step.run;
    entry->kinds |= 1U << disturbance->kind;
    entry->comment = disturbance->comment;
    disturbed->floor = at;
  } else {
    if (disturbance->undo != NULL)
      insert(disturbed, disturbance->undo_at, disturbance->undo, disturbance->kind, NULL);
    const SimDisturbance *second = disturbance->interruption;
    if (second != NULL)
      insert(disturbed, disturbance->undo_at, &second->step, second->kind, second->comment);
    insert(disturbed, at, &disturbance->step, disturbance->kind, disturbance->comment);
    disturbed->floor = at + 1;
  }
  return disturbed;
}

void sim_disturbance_vary(SimDisturbance *disturbance, GRand *random) {
  /* Codes such as NOT_FOUND and OK would be lies, and what follows from a lie is no bug. */
  static const SimCode codes[] = {
      SIM_CODE_INTERNAL,          SIM_CODE_UNAVAILABLE,         SIM_CODE_ABORTED,
      SIM_CODE_DEADLINE_EXCEEDED, SIM_CODE_FAILED_PRECONDITION, SIM_CODE_RESOURCE_EXHAUSTED};
  static const int errnums[] = {EIO, ESTALE, ENOSPC, EACCES, EROFS, ENOTCONN};
  static const guint times[] = {0, 1, 2, 3};

  SimStep *step = &disturbance->step;
  if (disturbance->kind == SIM_DISTURB_SCHEDULE) {
    disturbance->seed = g_rand_int(random) | 1;
  } else if (step->verb == SIM_VERB_FAIL) {
    step->code = PICK(random, codes);
    step->times = PICK(random, times);
  } else if (step->verb == SIM_VERB_BREAK) {
    step->errnum = PICK(random, errnums);
    if (g_rand_boolean(random))
      step->ops = 1U << g_rand_int_range(random, 0, FUSEFS_N_OPS);
  }
}
