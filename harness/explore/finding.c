#include "explore/finding.h"

#include "explore/disturbance.h"
#include "explore/reproduce.h"
#include "explore/shrink.h"

/* Looks for one more `hold` with which the draft fails on every schedule. */
static SimDraft *force_order(const SimSearchContext *context, const SimDraft *draft,
                             const SimCandidates *candidates, const SimGroup *group) {
  for (guint i = 0; i < candidates->all->len && sim_search_context_has_time(context); i++) {
    if (sim_candidates_item(candidates, i)->kind != SIM_DISTURB_HELD_CALL)
      continue;
    g_autoptr(SimDraft) held = sim_disturbance_apply(sim_candidates_item(candidates, i), draft);
    held->seed = 0;
    if (sim_reproduce_find_fix(context, held, group))
      return g_steal_pointer(&held);
  }
  return NULL;
}

/* Returns a new draft that reproduces the finding: on every schedule if that can be had. */
static SimDraft *make_reliable(const SimSearchContext *context, const SimDraft *draft,
                               const SimCandidates *candidates, const SimGroup *group) {
  g_autoptr(SimDraft) unseeded = sim_draft_copy(draft);
  unseeded->seed = 0;
  if (sim_reproduce_find_fix(context, unseeded, group))
    return g_steal_pointer(&unseeded);
  SimDraft *forced = force_order(context, draft, candidates, group);
  if (forced != NULL)
    return forced;

  for (guint64 seed = MAX(draft->seed, 1); seed < draft->seed + SIM_REPRODUCE_SEEDS; seed++) {
    g_autoptr(SimDraft) seeded = sim_draft_copy(draft);
    seeded->seed = seed;
    if (sim_reproduce_find_fix(context, seeded, group))
      return g_steal_pointer(&seeded);
  }
  return NULL;
}

static void add_known_bug(SimScenario *scenario, SimArena *arena, SimRule rule,
                          const SimReproduction *reproduction) {
  SimKnownBug *bug = sim_arena_array(arena, SimKnownBug, 1);
  *bug = (SimKnownBug){.breaks = rule, .step = {TRUE, reproduction->step}};
  bug->then.items = sim_arena_array(arena, SimRule, SIM_N_RULES);
  bug->then.given = TRUE;
  for (SimRule other = 0; other < SIM_N_RULES; other++)
    if (reproduction->broke[other] && other != rule)
      bug->then.items[bug->then.len++] = other;
  scenario->known_bugs = (__typeof__(scenario->known_bugs)){bug, 1, TRUE};
}

/* That breach is a finding of its own, and would otherwise be this scenario's cause. */
static void waive(SimScenario *scenario, SimArena *arena, SimRule rule,
                  SimReproduction *reproduction) {
  SimWaiver *waivers = sim_arena_array(arena, SimWaiver, scenario->allow.len + 1);
  for (guint i = 0; i < scenario->allow.len; i++)
    waivers[i] = scenario->allow.items[i];
  waivers[scenario->allow.len].rule = rule;
  scenario->allow = (__typeof__(scenario->allow)){waivers, scenario->allow.len + 1, TRUE};
  reproduction->broke[rule] = FALSE;
}

static void write_up(SimDraft *draft, const SimSearchContext *context, SimArena *arena,
                     const SimGroup *group, SimReproduction *reproduction) {
  static const char *const tags[] = {"explored"};
  SimScenario *scenario = &draft->scenario;
  const char *rule = sim_name_of(&sim_rule_names, group->rule);
  g_autofree char *phrase = sim_disturbance_kinds_phrase(group->kinds);
  scenario->name = sim_arena_printf(arena, "No %s after %s", rule, phrase);
  scenario->about = sim_arena_printf(arena, "With %s, %s.", phrase, reproduction->message);
  scenario->tags = (SimStrings){(const char **)tags, G_N_ELEMENTS(tags), TRUE};

  for (SimRule earlier = 0; earlier < SIM_N_RULES; earlier++)
    if (reproduction->broke_earlier[earlier])
      waive(scenario, arena, earlier, reproduction);
  add_known_bug(scenario, arena, group->rule, reproduction);
  if (reproduction->step > draft->steps->len)
    return;
  SimDraftStep *cause = sim_draft_step(draft, reproduction->step - 1);
  cause->comment = sim_arena_printf(
      arena, "%s%s%s %s breaks %s here.", cause->comment != NULL ? cause->comment : "",
      cause->comment != NULL ? "\n" : "", scenario->dialect->title, context->version.text, rule);
}

static char *format_finding(const SimDraft *draft, const SimSearchContext *context,
                            gboolean finished) {
  g_autofree char *name = g_path_get_basename(context->original->file);
  g_autofree char *escaped = g_strescape(name, NULL);
  g_autofree char *yaml = sim_draft_format(draft, context);
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, "# Found by exploring %s, and shrunk until %s.\n", escaped,
                         finished ? "no step can go" : "the budget ended");
  if (draft->seed != 0)
    g_string_append_printf(text,
                           "# No hold %s its order: run it with --seed %" G_GUINT64_FORMAT ".\n",
                           finished ? "forces" : "was found in time to force", draft->seed);
  g_string_append(text, yaml);
  return g_string_free(text, FALSE);
}

SimFinding *sim_finding_make(const SimSearchContext *context, const SimDraft *draft,
                             SimGroup group) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimDraft) anywhere = sim_draft_copy(draft);
  anywhere->floor = 0;
  g_autoptr(SimResult) sighting = sim_draft_run(draft, context);
  g_autoptr(SimCandidates) candidates = sim_candidates_new(context, anywhere, sighting);

  g_autoptr(SimDraft) reliable = make_reliable(context, draft, candidates, &group);
  g_autoptr(SimDraft) smallest =
      reliable != NULL ? sim_shrink(context, reliable, &group, arena) : NULL;
  gboolean finished = sim_search_context_has_time(context);
  SimReproduction reproduction;
  if (smallest == NULL || !sim_reproduce(context, smallest, &group, arena, &reproduction))
    return NULL;

  group.kinds = sim_draft_kinds(smallest);
  write_up(smallest, context, arena, &group, &reproduction);
  SimFinding finding = {group, smallest->steps->len, smallest->seed,
                        format_finding(smallest, context, finished)};
  return g_memdup2(&finding, sizeof finding);
}

void sim_finding_free(SimFinding *finding) {
  if (finding == NULL)
    return;
  g_free(finding->text);
  g_free(finding);
}

int sim_finding_compare(const SimFinding *a, const SimFinding *b) {
  const guint64 keys[][2] = {
      {a->group.rule, b->group.rule},     {a->group.call, b->group.call},
      {a->group.kinds, b->group.kinds},   {a->n_steps, b->n_steps},
      {strlen(a->text), strlen(b->text)},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return strcmp(a->text, b->text);
}

gboolean sim_finding_covers(const SimFinding *a, const SimFinding *b) {
  return sim_group_covers(&a->group, &b->group) && sim_finding_compare(a, b) <= 0;
}
