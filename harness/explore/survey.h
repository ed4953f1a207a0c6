/* A list of candidates in the making, shared by candidates.c and candidates_cluster.c. */
#pragma once

#include "explore/disturbance.h"
#include "scenario/types/words.h"

typedef struct {
  SimCandidates *candidates;
  const SimSearchContext *context;
  const SimDraft *draft;
  const SimDeclarations *declarations;
  guint at; /* The point under way: before the step with this index. */

  /* What is there at that point. */
  GPtrArray *mounts; /* Of SimEvent. */
  GPtrArray *tasks;  /* Of SimEvent. */
} SimSurvey;

static inline gboolean sim_survey_system_has(const SimSurvey *survey, const char *place,
                                             const char *word) {
  return sim_dialect_has_word(survey->draft->scenario.dialect, place, word);
}

/* Adds a disturbance at the survey's point. It is borrowed until the next is added. */
SimDisturbance *sim_survey_offer(SimSurvey *survey, SimDisturbanceKind kind, SimStep step,
                                 const char *comment);

/* Offers `step` with `undo` after each number of steps from `fewest` to the end. */
void sim_survey_offer_spans(SimSurvey *survey, SimDisturbanceKind kind, SimStep step, SimStep undo,
                            guint fewest, const char *comment);

/* Offers all that can befall nodes, plugins and servers. */
void sim_survey_disturb_cluster(SimSurvey *survey);
