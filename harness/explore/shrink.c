#include "explore/shrink.h"

#include "explore/reproduce.h"

typedef struct {
  const SimSearchContext *context;
  const SimGroup *group;
  SimArena *arena;
  SimDraft *best;
} Shrinker;

/* Takes `candidate`, and makes it the best if it still fails in the same way. */
static gboolean try_draft(Shrinker *shrinker, SimDraft *candidate) {
  gboolean fails = sim_search_context_has_time(shrinker->context) &&
                   sim_reproduce(shrinker->context, candidate, shrinker->group);
  sim_draft_free(fails ? shrinker->best : candidate);
  if (fails)
    shrinker->best = candidate;
  return fails;
}

static gboolean try_without(Shrinker *shrinker, guint first, guint count) {
  SimDraft *candidate = sim_draft_copy(shrinker->best);
  g_array_remove_range(candidate->steps, first, count);
  return try_draft(shrinker, candidate);
}

/* Long runs of steps first, then single ones; always from the end, so that a step's dependants have
 * gone before it is tried. */
static gboolean drop_steps(Shrinker *shrinker) {
  gboolean shrank = FALSE;
  for (guint count = MAX(shrinker->best->steps->len / 2, 1); count > 0; count /= 2)
    for (guint end = shrinker->best->steps->len; end >= count;
         end = MIN(end - count, shrinker->best->steps->len))
      shrank = try_without(shrinker, end - count, count) || shrank;
  return shrank;
}

/* Some steps can only go together, such as a job's `run` and its `stop`. */
static gboolean drop_pair(Shrinker *shrinker) {
  for (guint second = shrinker->best->steps->len; second-- > 1;)
    for (guint first = second; first-- > 0 && sim_search_context_has_time(shrinker->context);) {
      SimDraft *candidate = sim_draft_copy(shrinker->best);
      g_array_remove_index(candidate->steps, second);
      g_array_remove_index(candidate->steps, first);
      if (try_draft(shrinker, candidate))
        return TRUE;
    }
  return FALSE;
}

/* Drops one step from a `parallel`. The last of them takes its place. */
static gboolean thin_parallel(Shrinker *shrinker) {
  for (guint i = 0; i < shrinker->best->steps->len; i++)
    for (guint part = sim_draft_step(shrinker->best, i)->step.parallel.len; part-- > 0;) {
      SimDraft *candidate = sim_draft_copy(shrinker->best);
      SimStep *step = &sim_draft_step(candidate, i)->step;
      if (step->parallel.len > 1)
        SIM_DRAFT_REMOVE(shrinker->arena, step->parallel, part);
      else
        *step = step->parallel.items[0];
      if (try_draft(shrinker, candidate))
        return TRUE;
    }
  return FALSE;
}

/* Each makes a step plainer, and returns FALSE if it is that plain already. */
typedef gboolean Simplifier(SimDraftStep *entry);

static gboolean restore_options(SimDraftStep *entry) {
  if (entry->pristine == NULL)
    return FALSE;
  SimDraftStep restored = {entry->step};
  restored.step.run = entry->pristine;
  *entry = restored;
  return TRUE;
}

static gboolean require_firing(SimDraftStep *entry) {
  gboolean was_optional = entry->step.optional;
  entry->step.optional = FALSE;
  return was_optional;
}

static gboolean fail_once(SimDraftStep *entry) {
  gboolean repeats = entry->step.verb == SIM_VERB_FAIL && entry->step.times != 1;
  if (repeats)
    entry->step.times = 1;
  return repeats;
}

static gboolean wait_for_plugin(SimDraftStep *entry) {
  gboolean hurried = entry->step.until == SIM_UNTIL_AGENT;
  if (hurried)
    entry->step.until = SIM_UNTIL_DEFAULT;
  return hurried;
}

static gboolean simplify_steps(Shrinker *shrinker, Simplifier *simplify) {
  gboolean simpler = FALSE;
  for (guint i = 0; i < shrinker->best->steps->len; i++) {
    g_autoptr(SimDraft) candidate = sim_draft_copy(shrinker->best);
    if (simplify(sim_draft_step(candidate, i)))
      simpler = try_draft(shrinker, g_steal_pointer(&candidate)) || simpler;
  }
  return simpler;
}

static gboolean drop_fixture(Shrinker *shrinker) {
  if (shrinker->best->scenario.fixture.file == NULL)
    return FALSE;
  SimDraft *candidate = sim_draft_copy(shrinker->best);
  candidate->scenario.fixture = (SimFixture){0};
  return try_draft(shrinker, candidate);
}

static void drop_volumes(Shrinker *shrinker) {
  for (guint i = shrinker->best->scenario.declarations.volumes.len; i-- > 0;) {
    SimDraft *candidate = sim_draft_copy(shrinker->best);
    SIM_DRAFT_REMOVE(shrinker->arena, candidate->scenario.declarations.volumes, i);
    try_draft(shrinker, candidate);
  }
}

static void drop_nodes(Shrinker *shrinker) {
  for (guint i = shrinker->best->scenario.declarations.nodes.len;
       i-- > 0 && shrinker->best->scenario.declarations.nodes.len > 1;) {
    SimDraft *candidate = sim_draft_copy(shrinker->best);
    SIM_DRAFT_REMOVE(shrinker->arena, candidate->scenario.declarations.nodes, i);
    try_draft(shrinker, candidate);
  }
}

SimDraft *sim_shrink(const SimSearchContext *context, const SimDraft *draft, const SimGroup *group,
                     SimArena *arena) {
  Shrinker shrinker = {context, group, arena, sim_draft_copy(draft)};
  while (drop_steps(&shrinker) || thin_parallel(&shrinker) || drop_fixture(&shrinker) ||
         simplify_steps(&shrinker, restore_options) || simplify_steps(&shrinker, wait_for_plugin) ||
         simplify_steps(&shrinker, fail_once) || drop_pair(&shrinker))
    continue;
  simplify_steps(&shrinker, require_firing);
  drop_volumes(&shrinker);
  drop_nodes(&shrinker);

  return shrinker.best;
}
