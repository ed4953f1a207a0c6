#include "explore/draft.h"

#include "scenario/language/load.h"
#include "scenario/language/write.h"

/* How long each step took, by its number. */
static SimDuration *step_durations(const SimResult *result, guint n_steps) {
  SimDuration *durations = g_new0(SimDuration, n_steps + 2);
  SimTime began = 0;
  SIM_EACH (event, result->events)
    if ((*event)->kind == SIM_EVENT_STEP) {
      durations[(*event)->step - 1] = (*event)->time - began;
      began = (*event)->time;
    }
  return durations;
}

static SimStep wait_step(SimDuration duration) {
  SimDuration seconds = (duration + SIM_SECOND - 1) / SIM_SECOND;
  return (SimStep){.verb = SIM_VERB_WAIT, .text = "wait", .duration = seconds * SIM_SECOND};
}

static void strip_verdicts(SimScenario *scenario, const SimVersion *version, SimArena *arena) {
  scenario->known_bugs = (__typeof__(scenario->known_bugs)){0};
  scenario->links = scenario->tags = (SimStrings){0};
  scenario->versions.items = sim_arena_copy(arena, version, sizeof *version);
  /* A user's own build may be of a release that no file can name. */
  scenario->versions.given = sim_range_contains(scenario->dialect->releases, version);
  scenario->versions.len = scenario->versions.given;

  /* Steps are about to move, so a waiver can no longer name one. */
  scenario->allow.items =
      sim_arena_copy(arena, scenario->allow.items, scenario->allow.len * sizeof(SimWaiver));
  SIM_EACH (waiver, scenario->allow)
    waiver->step.given = FALSE;
}

static gboolean is_empty(const SimStep *step) {
  return step->verb == SIM_VERB_PARALLEL && step->parallel.len == 0;
}

/* What a step asserts is no part of what is explored, be it inside a `parallel`. */
static void relax(SimStep *step, SimArena *arena) {
  step->optional =
      step->verb == SIM_VERB_FAIL || step->verb == SIM_VERB_HOLD || step->verb == SIM_VERB_BREAK;
  SimStep *parts = sim_arena_array(arena, SimStep, step->parallel.len);
  guint n_parts = 0;
  SIM_EACH (part, step->parallel) {
    if (part->verb == SIM_VERB_EXPECT && part->expect->within == 0)
      continue;
    parts[n_parts] = part->verb == SIM_VERB_EXPECT ? wait_step(part->expect->within) : *part;
    relax(&parts[n_parts], arena);
    n_parts += !is_empty(&parts[n_parts]);
  }
  step->parallel.items = parts;
  step->parallel.len = n_parts;
}

SimDraft *sim_draft_new(const SimSearchContext *context, const SimResult *healthy,
                        SimArena *arena) {
  SimDraft *draft = g_new0(SimDraft, 1);
  draft->scenario = *context->original;
  draft->steps = g_array_new(FALSE, FALSE, sizeof(SimDraftStep));
  strip_verdicts(&draft->scenario, &context->version, arena);

  SimSteps steps = context->original->steps;
  g_autofree SimDuration *durations = step_durations(healthy, steps.len);
  for (guint i = 0; i < steps.len; i++) {
    SimDraftStep entry = {steps.items[i], .origin = i + 1};
    if (entry.step.verb == SIM_VERB_EXPECT &&
        (durations[i + 1] == 0 || entry.step.expect->within == 0))
      continue;
    if (entry.step.verb == SIM_VERB_EXPECT)
      entry.step = wait_step(durations[i + 1]);
    relax(&entry.step, arena);
    if (!is_empty(&entry.step))
      g_array_append_val(draft->steps, entry);
  }
  return draft;
}

void sim_draft_renumber_events(const SimDraft *draft, SimResult *result) {
  guint grace = draft->scenario.steps.len + 1;
  guint number = 0;
  SIM_EACH (event, result->events) {
    while (number < draft->steps->len && sim_draft_step(draft, number)->origin <= (*event)->step)
      number++;
    (*event)->step = number + ((*event)->step == grace);
  }
}

SimDraft *sim_draft_copy(const SimDraft *draft) {
  SimDraft *copy = g_memdup2(draft, sizeof *draft);
  copy->steps = g_array_sized_new(FALSE, FALSE, sizeof(SimDraftStep), draft->steps->len + 2);
  g_array_append_vals(copy->steps, draft->steps->data, draft->steps->len);
  return copy;
}

void sim_draft_free(SimDraft *draft) {
  if (draft == NULL)
    return;
  g_array_unref(draft->steps);
  g_free(draft);
}

SimDisturbanceKinds sim_draft_kinds(const SimDraft *draft) {
  SimDisturbanceKinds kinds = draft->seed != 0 ? 1U << SIM_DISTURB_SCHEDULE : 0;
  for (guint i = 0; i < draft->steps->len; i++)
    kinds |= sim_draft_step(draft, i)->kinds;
  return kinds;
}

/* The caller frees the scenario's array of steps. */
static SimScenario assemble(const SimDraft *draft) {
  SimScenario scenario = draft->scenario;
  scenario.steps = (SimSteps){g_new(SimStep, draft->steps->len), draft->steps->len, TRUE};
  for (guint i = 0; i < draft->steps->len; i++)
    scenario.steps.items[i] = sim_draft_step(draft, i)->step;
  return scenario;
}

char *sim_draft_format(const SimDraft *draft, const SimSearchContext *context) {
  g_autofree const char **comments = g_new0(const char *, draft->steps->len + 1);
  for (guint i = 0; i < draft->steps->len; i++)
    comments[i] = sim_draft_step(draft, i)->comment;
  SimScenario scenario = assemble(draft);
  char *text = sim_scenario_format(&scenario, comments, context->folder);
  g_free(scenario.steps.items);
  return text;
}

const SimScenario *sim_draft_reload(const SimDraft *draft, const SimSearchContext *context,
                                    SimArena *arena) {
  g_autofree char *text = sim_draft_format(draft, context);
  g_autofree char *path = g_build_filename(context->folder, "finding.yaml", NULL);
  SimScenarios loaded = {0};
  sim_scenarios_load_text(arena, context->dialects, path, text, strlen(text), &loaded, NULL);
  return loaded.len == 1 ? loaded.items : NULL;
}

SimResult *sim_draft_run(const SimDraft *draft, const SimSearchContext *context) {
  SimScenario scenario = assemble(draft);
  SimResult *result = sim_search_context_run(context, &scenario, draft->seed);
  g_free(scenario.steps.items);
  return result;
}

gpointer sim_copy_without(SimArena *arena, gconstpointer items, gsize size, guint len,
                          guint index) {
  char *copy = sim_arena_copy(arena, items, len * size);
  memmove(copy + index * size, copy + (index + 1) * size, (len - index - 1) * size);
  return copy;
}
