#include "rules/breach.h"
#include "world/node.h"
#include "world/volume.h"

SimRules *sim_rules_new(SimWorld *world, const SimScenario *scenario) {
  SimRules *rules = g_new(SimRules, 1);
  *rules = (SimRules){
      .world = world,
      .scenario = scenario,
      .violations = g_array_new(FALSE, FALSE, sizeof(SimViolation)),
      .warnings = g_array_new(FALSE, FALSE, sizeof(SimViolation)),
      .recorded = g_hash_table_new(NULL, NULL),
      .failures = g_hash_table_new(NULL, NULL),
      .suspects = g_hash_table_new(NULL, NULL),
      .exempt = g_hash_table_new(NULL, NULL),
  };
  world->observer = (SimObserver){
      .call_arrived = sim_rules_call_arrived,
      .call_completed = sim_rules_call_completed,
      .task_started = sim_rules_task_started,
      .data = rules,
  };
  return rules;
}

void sim_rules_free(SimRules *rules) {
  if (rules == NULL)
    return;
  rules->world->observer = (SimObserver){0};
  g_array_unref(rules->violations);
  g_array_unref(rules->warnings);
  g_hash_table_unref(rules->recorded);
  g_hash_table_unref(rules->failures);
  g_hash_table_unref(rules->suspects);
  g_hash_table_unref(rules->exempt);
  g_free(rules);
}

SimViolations sim_rules_violations(const SimRules *rules) {
  return (SimViolations){(SimViolation *)rules->violations->data, rules->violations->len, TRUE};
}

SimViolations sim_rules_warnings(const SimRules *rules) {
  return (SimViolations){(SimViolation *)rules->warnings->data, rules->warnings->len, TRUE};
}

static gboolean is_waived(const SimRules *rules, const SimBreach *breach) {
  SIM_EACH (waiver, rules->scenario->allow)
    if (waiver->rule == breach->rule &&
        (waiver->step == 0 || waiver->step == rules->world->log.step) &&
        (waiver->volume == NULL ||
         sim_volume_is(sim_world_volume(rules->world, waiver->volume), breach->backing)))
      return TRUE;
  return FALSE;
}

/* Takes note of an interned message, and tells whether this step has had it before. */
static gboolean is_repeat(SimRules *rules, const char *message) {
  gpointer mark = GUINT_TO_POINTER(rules->world->log.step + 1);
  if (g_hash_table_lookup(rules->recorded, message) == mark)
    return TRUE;
  g_hash_table_insert(rules->recorded, (gpointer)message, mark);
  return FALSE;
}

static G_GNUC_PRINTF(3, 0) void record(SimRules *rules, SimBreach breach, const char *format,
                                       va_list args) {
  SimWorld *world = rules->world;
  g_autofree char *text = g_strdup_vprintf(format, args);
  SimViolation violation = {
      .rule = breach.rule,
      .step = MAX(world->log.step, 1),
      .message = sim_arena_intern(world->arena, text),
      .call = breach.call,
      .node = breach.node != NULL ? breach.node->name : NULL,
      .volume = breach.backing != NULL ? breach.backing->external_id : NULL,
  };
  if (is_repeat(rules, violation.message))
    return;

  const char *name = sim_name_of(&sim_rule_names, breach.rule);
  if (is_waived(rules, &breach)) {
    sim_world_note(world, breach.node, NULL, "%s is allowed here: %s", name, text);
  } else if (sim_rule_is_warning(breach.rule)) {
    violation.event = MAX(world->log.events->len, 1) - 1;
    g_array_append_val(rules->warnings, violation);
  } else {
    violation.event = sim_log_remark(&world->log, &(SimEvent){
                                                      .kind = SIM_EVENT_VIOLATION,
                                                      .node = violation.node,
                                                      .volume = violation.volume,
                                                      .text = name,
                                                  });
    g_array_append_val(rules->violations, violation);
  }
}

void sim_rules_record(SimRules *rules, SimBreach breach, const char *format, ...) {
  va_list args;
  va_start(args, format);
  record(rules, breach, format, args);
  va_end(args);
}

void sim_rules_fail_step(SimRules *rules, const SimNode *node, const SimVolume *volume,
                         const char *format, ...) {
  SimBreach breach = {SIM_RULE_EXPECT, .node = node,
                      .backing = volume != NULL ? volume->actual : NULL};
  va_list args;
  va_start(args, format);
  record(rules, breach, format, args);
  va_end(args);
}
