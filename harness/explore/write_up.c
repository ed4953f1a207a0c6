#include "explore/write_up.h"

#include "runner/verdict.h"

typedef struct {
  const SimSearchContext *context;
  const GPtrArray *results;
  SimArena *arena;
  SimDraft *draft;

  const SimViolation *first; /* The group's, in the first run that shows it. */
  guint n_showing;
  gboolean moves; /* It does not always show in the same step. */
  gboolean waived[SIM_N_RULES];
  GArray *bugs; /* Of SimKnownBug. */
} WriteUp;

/* What is harmless alone and comes earlier is a finding of its own, and would be this one's cause.
 */
static void note_showing(WriteUp *up, const SimResult *result, const SimViolation *showing) {
  up->first = up->first != NULL ? up->first : showing;
  up->n_showing++;
  up->moves = up->moves || showing->step != up->first->step;
  SIM_EACH (other, result->violations)
    if (other->step < showing->step && other->rule != showing->rule &&
        sim_rule_is_harmless_alone(other->rule))
      up->waived[other->rule] = TRUE;
}

static void add_waivers(WriteUp *up) {
  SimScenario *scenario = &up->draft->scenario;
  SimWaiver *waivers = sim_arena_array(up->arena, SimWaiver, scenario->allow.len + SIM_N_RULES);
  guint count = 0;
  SIM_EACH (waiver, scenario->allow)
    waivers[count++] = *waiver;
  for (SimRule rule = 0; rule < SIM_N_RULES; rule++)
    if (up->waived[rule])
      waivers[count++].rule = rule;
  scenario->allow = (__typeof__(scenario->allow)){waivers, count, count > 0};
}

static void add_bug(WriteUp *up, const SimViolation *violation, gboolean with_step) {
  SimKnownBug bug = {.breaks = violation->rule,
                     .step = {with_step, with_step ? violation->step : 0}};
  for (guint i = 0; i < up->results->len; i++)
    bug.sometimes |= !sim_verdict_shows_bug(up->results->pdata[i], &bug, &up->context->version);

  bug.then.items = sim_arena_array(up->arena, SimRule, SIM_N_RULES);
  bug.then.given = TRUE;
  gboolean broke[SIM_N_RULES] = {0};
  for (guint i = 0; i < up->results->len; i++) {
    const SimResult *result = up->results->pdata[i];
    if (sim_verdict_shows_bug(result, &bug, &up->context->version))
      SIM_EACH (other, result->violations)
        broke[other->rule] = TRUE;
  }
  for (SimRule rule = 0; rule < SIM_N_RULES; rule++)
    if (broke[rule] && !up->waived[rule] && rule != bug.breaks)
      bug.then.items[bug.then.len++] = rule;
  g_array_append_val(up->bugs, bug);
}

/* The first violation of the run that is not waived, if no bug so far shows in its step. */
static const SimViolation *unlisted_cause(const WriteUp *up, const SimResult *result) {
  const SimViolation *cause = NULL;
  SIM_EACH (violation, result->violations) {
    if (up->waived[violation->rule] || (cause != NULL && violation->step != cause->step))
      continue;
    cause = cause != NULL ? cause : violation;
    for (guint i = 0; i < up->bugs->len; i++) {
      const SimKnownBug *bug = &g_array_index(up->bugs, SimKnownBug, i);
      if (bug->breaks == violation->rule && (!bug->step.given || bug->step.value == cause->step))
        return NULL;
    }
  }
  return cause;
}

static void add_bugs(WriteUp *up) {
  add_bug(up, up->first, !up->moves);
  for (guint i = 0; i < up->results->len; i++) {
    const SimViolation *cause = unlisted_cause(up, up->results->pdata[i]);
    if (cause != NULL)
      add_bug(up, cause, cause->rule == SIM_RULE_EXPECT);
  }
  SimScenario *scenario = &up->draft->scenario;
  scenario->known_bugs =
      (__typeof__(scenario->known_bugs)){(SimKnownBug *)up->bugs->data, up->bugs->len, TRUE};
}

static void describe(WriteUp *up, SimDisturbanceKinds kinds) {
  static const char *const tags[] = {"explored"};
  SimScenario *scenario = &up->draft->scenario;
  const char *rule = sim_name_of(&sim_rule_names, up->first->rule);
  g_autofree char *phrase = sim_disturbance_kinds_phrase(kinds);
  scenario->name = sim_arena_printf(up->arena, "No %s after %s", rule, phrase);
  scenario->about = sim_arena_printf(up->arena, "With %s, %s.", phrase, up->first->message);
  scenario->tags = (SimStrings){(const char **)tags, G_N_ELEMENTS(tags), TRUE};
  if (up->first->step > up->draft->steps->len)
    return;

  SimDraftStep *cause = sim_draft_step(up->draft, up->first->step - 1);
  cause->comment = sim_arena_printf(up->arena, "%s%sOn %s %s, %s breaks here.",
                                    cause->comment != NULL ? cause->comment : "",
                                    cause->comment != NULL ? "\n" : "", scenario->dialect->title,
                                    up->context->version.text, rule);
}

static char *format(const SimSearchContext *context, const SimDraft *draft, const char *remark) {
  g_autofree char *name = g_path_get_basename(context->original->file);
  g_autofree char *escaped = g_strescape(name, NULL);
  g_autofree char *yaml = sim_draft_format(draft, context);
  return g_strdup_printf("# Found by exploring %s, %s\n%s", escaped, remark, yaml);
}

SimFinding *sim_write_up_error(const SimSearchContext *context, const SimDraft *draft,
                               const SimResult *result) {
  SimFinding finding = {.group.kinds = sim_draft_kinds(draft),
                        .n_steps = draft->steps->len,
                        .error = g_strndup(result->reason, strcspn(result->reason, "\n")),
                        .text = format(context, draft, "on real code, where it ended in error.")};
  return g_memdup2(&finding, sizeof finding);
}

SimFinding *sim_write_up(const SimSearchContext *context, const SimDraft *draft, SimGroup group,
                         const GPtrArray *results, const char *remark) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(SimDraft) written = sim_draft_copy(draft);
  g_autoptr(GArray) bugs = g_array_new(FALSE, FALSE, sizeof(SimKnownBug));
  WriteUp up = {context, results, arena, written, .bugs = bugs};
  for (guint i = 0; i < results->len; i++) {
    const SimViolation *showing =
        sim_counted_violations_find(context, draft, results->pdata[i], &group);
    if (showing != NULL)
      note_showing(&up, results->pdata[i], showing);
  }
  if (up.first == NULL)
    return NULL;

  group.kinds = sim_draft_kinds(draft);
  add_waivers(&up);
  add_bugs(&up);
  describe(&up, group.kinds);
  SimFinding finding = {group, draft->steps->len, .n_showing = up.n_showing, .n_runs = results->len,
                        .text = format(context, written, remark)};
  return g_memdup2(&finding, sizeof finding);
}
