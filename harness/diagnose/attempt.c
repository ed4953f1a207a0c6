#include "diagnose/attempt.h"

#include "base/error.h"
#include "scenario/language/load.h"

struct SimAttempts {
  SimArena *arena;
  const SimModelRunner *runner;
  const SimModelState *state;
  char *fixture;
  GHashTable *given; /* The keys of what breaks even if nothing is done. */
};

/* A scenario, with its text. */
typedef struct {
  SimArena *arena;
  GString *text;
  const SimScenario *scenario;
  SimVersion version;
  guint n_set_up; /* The steps that only complete the state. */
} Script;

static void script_clear(Script *script) {
  sim_arena_free(script->arena);
  if (script->text != NULL)
    g_string_free(script->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

static gboolean load_script(const SimAttempts *attempts, const GPtrArray *actions,
                            gboolean restarted, const char *fixture, Script *out, GError **error) {
  const SimModelState *state = attempts->state;
  guint n_actions = actions != NULL ? actions->len : 0;
  out->version = state->release;
  for (guint i = 0; i < n_actions; i++)
    if (((const SimAction *)actions->pdata[i])->release != NULL)
      out->version = *((const SimAction *)actions->pdata[i])->release;

  out->text = sim_model_state_format_scenario(state, fixture, &out->version, &out->n_set_up);
  g_string_append(out->text, restarted ? "  - restart\n" : "");
  out->n_set_up += restarted ? 1 : 0;
  for (guint i = 0; i < n_actions; i++) {
    const SimAction *action = actions->pdata[i];
    /* An unmount's title has the node's own path, which is not for this file. */
    g_autofree char *title = g_strescape(action->title, "\"");
    if (!action->unmounts)
      g_string_append_printf(out->text, "  # %s\n", title);
    g_string_append(out->text, action->step);
    g_string_append(out->text, action->checks != NULL ? action->checks : "");
  }
  g_string_append(out->text, n_actions == 0 ? "  - wait: 1s\n" : "");

  const SimDialect *const dialects[] = {state->system->dialect, NULL};
  SimScenarios loaded;
  out->arena = sim_arena_new();
  if (!sim_scenarios_load_with_fixture(out->arena, dialects, "state.yaml", out->text->str,
                                       attempts->fixture, &loaded, error))
    return FALSE;
  out->scenario = loaded.items;
  return TRUE;
}

static SimResult *run_script(const SimAttempts *attempts, const Script *script, guint64 seed) {
  return sim_model_run(attempts->runner, attempts->state->system, script->scenario,
                       &script->version, seed);
}

static gboolean has_verdict(const SimResult *result) {
  return result->status != SIM_STATUS_ERROR && result->status != SIM_STATUS_SKIPPED;
}

static char *key_of(const SimViolation *violation) {
  return g_strdup_printf("%d %s", violation->rule, violation->message);
}

SimAttempts *sim_attempts_new(SimArena *arena, const SimModelRunner *runner,
                              const SimModelState *state, GError **error) {
  g_autoptr(SimAttempts) attempts = g_new(SimAttempts, 1);
  *attempts = (SimAttempts){arena, runner, state, sim_model_state_format_fixture(state),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  g_auto(Script) script = {0};
  if (!load_script(attempts, NULL, FALSE, "fixture.yaml", &script, error))
    return NULL;
  g_autoptr(SimResult) result = run_script(attempts, &script, 0);
  if (!has_verdict(result)) {
    sim_fail(error, SIM_ERROR_FAILED, "%s", result->reason);
    return NULL;
  }
  SIM_EACH (violation, result->violations)
    if (violation->step > script.n_set_up)
      g_hash_table_add(attempts->given, key_of(violation));
  return g_steal_pointer(&attempts);
}

void sim_attempts_free(SimAttempts *attempts) {
  if (attempts == NULL)
    return;
  g_free(attempts->fixture);
  g_hash_table_unref(attempts->given);
  g_free(attempts);
}

static const SimViolation *find_harm(const SimAttempts *attempts, const Script *script,
                                     const SimResult *result) {
  const SimViolation *worst = NULL;
  SIM_EACH (violation, result->violations) {
    g_autofree char *key = key_of(violation);
    if (violation->step > script->n_set_up && !g_hash_table_contains(attempts->given, key) &&
        (worst == NULL || sim_rule_compare_harm(violation->rule, worst->rule) < 0))
      worst = violation;
  }
  return worst;
}

/* The model's name for the node would mean nothing to the reader. */
static const char *describe(SimArena *arena, const SimViolation *violation) {
  g_autoptr(GString) text = g_string_new(violation->message);
  if (violation->harm != NULL)
    g_string_append_printf(text, "; %s", violation->harm);
  g_string_replace(text, " on " SIM_STATE_NODE " ", " ", 0);
  return sim_arena_strdup(arena, text->str);
}

/* Whether the mount lasts through the run. One that is made again on its path is another. */
static gboolean is_left(const Script *script, const SimResult *result, const SimStateMount *mount) {
  SIM_EACH (event, result->events)
    if ((*event)->kind == SIM_EVENT_UNMOUNT && (*event)->step > script->n_set_up &&
        g_str_equal((*event)->path, mount->path))
      return FALSE;
  return TRUE;
}

/* Whether mounts that were made anew are as bad as the old. */
static gboolean comes_back(const Script *script, const SimResult *result) {
  SIM_EACH (violation, result->violations)
    if (violation->step > script->n_set_up &&
        (violation->rule == SIM_RULE_WRONG_VOLUME || violation->rule == SIM_RULE_DOUBLE_STAGING ||
         violation->rule == SIM_RULE_LEAKED_MOUNT))
      return TRUE;
  return FALSE;
}

SimOutcome sim_attempt(const SimAttempts *attempts, const GPtrArray *actions, gboolean restarted,
                       guint n_schedules) {
  g_auto(Script) script = {0};
  g_autoptr(GError) error = NULL;
  if (!load_script(attempts, actions, restarted, "fixture.yaml", &script, &error))
    return (SimOutcome){sim_arena_strdup(attempts->arena, error->message),
                        .n_harmful = n_schedules};

  SimOutcome outcome = {0};
  for (guint seed = 0; seed < n_schedules; seed++) {
    g_autoptr(SimResult) result = run_script(attempts, &script, seed);
    if (!has_verdict(result))
      return (SimOutcome){sim_arena_strdup(attempts->arena, result->reason),
                          .n_harmful = n_schedules};
    const SimViolation *harm = find_harm(attempts, &script, result);
    if (harm != NULL &&
        (outcome.n_harmful++ == 0 || sim_rule_compare_harm(harm->rule, outcome.rule) < 0)) {
      outcome.rule = harm->rule;
      outcome.harm = describe(attempts->arena, harm);
    }
    guint n_left = 0;
    SIM_EACH_LINK (SimStateMount, mount, attempts->state->mounts)
      n_left += mount->seen->at_fault && is_left(&script, result, mount) ? 1 : 0;
    outcome.n_left = MAX(outcome.n_left, n_left == 0 && comes_back(&script, result) ? 1 : n_left);
  }
  return outcome;
}

static void append_known_bugs(const SimAttempts *attempts, Script *script) {
  guint counts[SIM_N_RULES] = {0};
  guint steps[SIM_N_RULES] = {0};
  for (guint seed = 0; seed < SIM_ALL_SCHEDULES; seed++) {
    g_autoptr(SimResult) result = run_script(attempts, script, seed);
    gboolean seen[SIM_N_RULES] = {0};
    SIM_EACH (violation, result->violations) {
      if (!seen[violation->rule] && counts[violation->rule]++ == 0)
        steps[violation->rule] = violation->step;
      seen[violation->rule] = TRUE;
    }
  }

  const char *key = "known_bugs:\n";
  for (SimRule rule = 0; rule < SIM_N_RULES; rule++) {
    if (counts[rule] == 0)
      continue;
    g_string_append_printf(script->text, "%s  - {breaks: %s, step: %u, then: []%s}\n", key,
                           sim_name_of(&sim_rule_names, rule), steps[rule],
                           counts[rule] < SIM_ALL_SCHEDULES ? ", sometimes: true" : "");
    key = "";
  }
}

char *sim_attempt_format(const SimAttempts *attempts, const GPtrArray *actions,
                         const char *fixture) {
  g_auto(Script) script = {0};
  if (!load_script(attempts, actions, FALSE, fixture, &script, NULL))
    g_assert_not_reached();
  g_string_prepend(script.text, actions->len > 0 ? "name: The way out of a node's state\n"
                                                 : "name: A node as it was found\n");
  append_known_bugs(attempts, &script);
  return g_strdup(script.text->str);
}
