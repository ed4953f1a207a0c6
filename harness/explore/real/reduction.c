#include "explore/real/reduction.h"

static void add(GArray *list, SimReduction reduction) {
  g_array_append_val(list, reduction);
}

GArray *sim_reductions_list(const SimDraft *draft, const SimGroup *group) {
  const SimDeclarations *declared = &draft->scenario.declarations;
  GArray *list = g_array_new(FALSE, FALSE, sizeof(SimReduction));
  SIM_EACH (job, declared->jobs)
    add(list, (SimReduction){.job = *job});
  SIM_EACH (volume, declared->volumes)
    add(list, (SimReduction){.volume = *volume});
  /* The clean run shows that a job could have run. It says nothing once a step that made room for
   * the job is gone. */
  if (group->rule == SIM_RULE_JOB_NOT_RUNNING)
    return list;
  for (guint i = 1; i < declared->nodes.len; i++)
    add(list, (SimReduction){.node = declared->nodes.items[i]});
  for (guint step = draft->steps->len; step > 0; step--)
    add(list, (SimReduction){.step = step});
  return list;
}

static gboolean names_job(const SimStep *step, const SimJobSpec *job) {
  return step->select.job.spec == job || (step->run != NULL && step->run->job == job);
}

static gboolean takes_out(const GArray *reductions, const SimStep *step, guint number) {
  for (guint i = 0; i < reductions->len; i++) {
    const SimReduction *reduction = &g_array_index(reductions, SimReduction, i);
    if (reduction->job != NULL ? names_job(step, reduction->job) : reduction->step == number)
      return TRUE;
  }
  return FALSE;
}

/* Returns FALSE if nothing is left of it. */
static gboolean thin_parallel(SimStep *step, const GArray *reductions, SimArena *arena) {
  SimSteps kept = {sim_arena_array(arena, SimStep, step->parallel.len), 0, TRUE};
  SIM_EACH (part, step->parallel)
    if (!takes_out(reductions, part, G_MAXUINT))
      kept.items[kept.len++] = *part;
  step->parallel = kept;
  if (kept.len == 1)
    *step = kept.items[0];
  return kept.len > 0;
}

SimDraft *sim_reductions_apply(const SimDraft *draft, const GArray *reductions, SimArena *arena) {
  SimDraft *smaller = sim_draft_copy(draft);
  for (guint i = smaller->steps->len; i-- > 0;) {
    SimStep *step = &sim_draft_step(smaller, i)->step;
    if (takes_out(reductions, step, i + 1) ||
        (step->verb == SIM_VERB_PARALLEL && !thin_parallel(step, reductions, arena)))
      g_array_remove_index(smaller->steps, i);
  }

  SimDeclarations *declared = &smaller->scenario.declarations;
  for (guint i = 0; i < reductions->len; i++) {
    const SimReduction *reduction = &g_array_index(reductions, SimReduction, i);
    for (guint k = declared->nodes.len; k-- > 0;)
      if (declared->nodes.items[k] == reduction->node)
        SIM_DRAFT_REMOVE(arena, declared->nodes, k);
    for (guint k = declared->volumes.len; k-- > 0;)
      if (declared->volumes.items[k] == reduction->volume)
        SIM_DRAFT_REMOVE(arena, declared->volumes, k);
  }
  return smaller;
}
