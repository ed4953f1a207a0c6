#include "explore/survey.h"

SimDisturbance *sim_survey_offer(SimSurvey *survey, SimDisturbanceKind kind, SimStep step,
                                 const char *comment) {
  SimDisturbance disturbance = {.kind = kind, .comment = comment, .at = survey->at, .step = step};
  g_array_append_val(survey->candidates->all, disturbance);
  return sim_candidates_item(survey->candidates, survey->candidates->all->len - 1);
}

void sim_survey_offer_spans(SimSurvey *survey, SimDisturbanceKind kind, SimStep step, SimStep undo,
                            guint fewest, const char *comment) {
  const SimStep *kept = sim_arena_copy(survey->candidates->arena, &undo, sizeof undo);
  for (guint end = survey->at + fewest;
       end <= survey->draft->steps->len && survey->candidates->all->len < SIM_CANDIDATES_LIMIT;
       end++) {
    SimDisturbance *disturbance = sim_survey_offer(survey, kind, step, comment);
    disturbance->undo = kept;
    disturbance->undo_at = end;
  }
}
