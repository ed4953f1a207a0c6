#include "explore/finding.h"

#include "explore/disturbance.h"
#include "explore/shrink.h"
#include "explore/trial.h"

/* Looks for one more `hold` with which the draft fails on every schedule. */
static SimDraft *force_order(const SimLab *lab, const SimDraft *draft, const SimMenu *menu,
                             const SimGroup *group) {
  for (guint i = 0; i < menu->all->len && sim_lab_has_time(lab); i++) {
    if (sim_menu_item(menu, i)->kind != SIM_DISTURB_HELD_CALL)
      continue;
    g_autoptr(SimDraft) held = sim_disturbance_apply(sim_menu_item(menu, i), draft);
    held->seed = 0;
    if (sim_trial_mending(lab, held, group))
      return g_steal_pointer(&held);
  }
  return NULL;
}

/* Returns a new draft that passes its trial: on every schedule if that can be had. */
static SimDraft *make_reliable(const SimLab *lab, const SimDraft *draft, const SimMenu *menu,
                               const SimGroup *group) {
  g_autoptr(SimDraft) unseeded = sim_draft_copy(draft);
  unseeded->seed = 0;
  if (sim_trial_mending(lab, unseeded, group))
    return g_steal_pointer(&unseeded);
  SimDraft *forced = force_order(lab, draft, menu, group);
  if (forced != NULL)
    return forced;

  for (guint64 seed = MAX(draft->seed, 1); seed < draft->seed + SIM_TRIAL_SEEDS; seed++) {
    g_autoptr(SimDraft) seeded = sim_draft_copy(draft);
    seeded->seed = seed;
    if (sim_trial_mending(lab, seeded, group))
      return g_steal_pointer(&seeded);
  }
  return NULL;
}

static void add_known_bug(SimScenario *scenario, SimArena *arena, SimRule rule,
                          const SimShowing *showing) {
  SimKnownBug *bug = sim_arena_array(arena, SimKnownBug, 1);
  *bug = (SimKnownBug){.breaks = rule, .step = showing->step};
  bug->then.items = sim_arena_array(arena, SimRule, SIM_N_RULES);
  bug->then.given = TRUE;
  for (SimRule other = 0; other < SIM_N_RULES; other++)
    if (showing->broke[other] && other != rule)
      bug->then.items[bug->then.len++] = other;
  scenario->known_bugs = (__typeof__(scenario->known_bugs)){bug, 1, TRUE};
}

/* That breach is a finding of its own, and would otherwise be this scenario's cause. */
static void waive(SimScenario *scenario, SimArena *arena, SimRule rule, SimShowing *showing) {
  SimWaiver *waivers = sim_arena_array(arena, SimWaiver, scenario->allow.len + 1);
  for (guint i = 0; i < scenario->allow.len; i++)
    waivers[i] = scenario->allow.items[i];
  waivers[scenario->allow.len].rule = rule;
  scenario->allow = (__typeof__(scenario->allow)){waivers, scenario->allow.len + 1, TRUE};
  showing->broke[rule] = FALSE;
}

static void write_up(SimDraft *draft, const SimLab *lab, SimArena *arena, const SimGroup *group,
                     SimShowing *showing) {
  static const char *const tags[] = {"explored"};
  SimScenario *scenario = &draft->scenario;
  const char *rule = sim_name_of(&sim_rule_names, group->rule);
  g_autofree char *phrase = sim_disturbance_kinds_phrase(group->kinds);
  scenario->name = sim_arena_printf(arena, "No %s after %s", rule, phrase);
  scenario->about = sim_arena_printf(arena, "With %s, %s.", phrase, showing->message);
  scenario->tags = (SimStrings){(const char **)tags, G_N_ELEMENTS(tags), TRUE};

  for (SimRule earlier = 0; earlier < SIM_N_RULES; earlier++)
    if (showing->broke_earlier[earlier])
      waive(scenario, arena, earlier, showing);
  add_known_bug(scenario, arena, group->rule, showing);
  if (showing->step > draft->steps->len)
    return;
  SimDraftStep *cause = sim_draft_step(draft, showing->step - 1);
  cause->comment = sim_arena_printf(
      arena, "%s%s%s %s breaks %s here.", cause->comment != NULL ? cause->comment : "",
      cause->comment != NULL ? "\n" : "", scenario->dialect->title, lab->version.text, rule);
}

static char *format_finding(const SimDraft *draft, const SimLab *lab, gboolean finished) {
  g_autofree char *name = g_path_get_basename(lab->original->file);
  g_autofree char *escaped = g_strescape(name, NULL);
  g_autofree char *yaml = sim_draft_format(draft, lab);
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

SimFinding *sim_finding_make(const SimLab *lab, const SimDraft *draft, SimGroup group) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimDraft) anywhere = sim_draft_copy(draft);
  anywhere->floor = 0;
  g_autoptr(SimResult) sighting = sim_draft_run(draft, lab);
  g_autoptr(SimMenu) menu = sim_menu_new(lab, anywhere, sighting);

  g_autoptr(SimDraft) reliable = make_reliable(lab, draft, menu, &group);
  g_autoptr(SimDraft) smallest = reliable != NULL ? sim_shrink(lab, reliable, &group, arena) : NULL;
  gboolean finished = sim_lab_has_time(lab);
  SimShowing showing;
  if (smallest == NULL || !sim_trial(lab, smallest, &group, arena, &showing))
    return NULL;

  group.kinds = sim_draft_kinds(smallest);
  write_up(smallest, lab, arena, &group, &showing);
  SimFinding finding = {group, smallest->steps->len, smallest->seed,
                        format_finding(smallest, lab, finished)};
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
