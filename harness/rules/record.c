/* Recording violations: once each, unless waived, and with the harm that came of them. */
#include "rules/driver.h"
#include "world/node.h"

typedef struct {
  guint step;
  guint violation;
} Recording;

/* A rule that a call in flight has broken. */
typedef struct {
  SimRule rule;
  guint violation;
} Charge;

SimViolations sim_rules_violations(const SimRules *rules) {
  return (SimViolations){(SimViolation *)rules->violations->data, rules->violations->len, TRUE};
}

SimViolations sim_rules_warnings(const SimRules *rules) {
  return (SimViolations){(SimViolation *)rules->warnings->data, rules->warnings->len, TRUE};
}

static gboolean is_waived(const SimRules *rules, const SimViolationSite *site) {
  SIM_EACH (waiver, rules->scenario->allow) {
    const SimVolume *volume = sim_world_volume(rules->world, waiver->volume);
    if (waiver->rule == site->rule &&
        (!waiver->step.given || waiver->step.value == rules->world->log.step) &&
        (volume == NULL || sim_volume_is(volume, site->backing)))
      return TRUE;
  }
  return FALSE;
}

static const char *id_of(const SimBacking *backing) {
  return backing != NULL ? backing->external_id : NULL;
}

static guint add_violation(SimRules *rules, const SimViolationSite *site, const char *message) {
  SimWorld *world = rules->world;
  const char *name = sim_name_of(&sim_rule_names, site->rule);
  if (is_waived(rules, site)) {
    sim_world_note(world, site->node, NULL, "%s is allowed here: %s", name, message);
    return SIM_NO_VIOLATION;
  }

  SimViolation violation = {
      .rule = site->rule,
      .at_fault = sim_rules_party_at_fault(rules, site),
      .step = world->log.step,
      .message = message,
      .call = site->call,
      .node = site->node != NULL ? site->node->name : NULL,
      .volume = id_of(site->backing),
      .other_volume = id_of(site->other_backing),
      .job = site->job != NULL ? sim_arena_intern(world->arena, site->job->spec->name) : NULL,
  };
  if (sim_rule_is_warning(site->rule)) {
    violation.event = MAX(world->log.events->len, 1) - 1;
    g_array_append_val(rules->warnings, violation);
    return SIM_NO_VIOLATION;
  }
  violation.event = sim_log_remark(&world->log, &(SimEvent){
                                                    .kind = SIM_EVENT_VIOLATION,
                                                    .node = violation.node,
                                                    .volume = violation.volume,
                                                    .text = name,
                                                });
  g_array_append_val(rules->violations, violation);
  return rules->violations->len - 1;
}

static G_GNUC_PRINTF(3, 0) guint
    record(SimRules *rules, SimViolationSite site, const char *format, va_list args) {
  SimWorld *world = rules->world;
  g_autofree char *text = g_strdup_vprintf(format, args);
  const char *message = sim_arena_intern(world->arena, text);
  Recording *recording = g_hash_table_lookup(rules->recorded, message);
  if (recording == NULL || recording->step != world->log.step) {
    recording = sim_arena_array(world->arena, Recording, 1);
    *recording = (Recording){world->log.step, add_violation(rules, &site, message)};
    g_hash_table_insert(rules->recorded, (gpointer)message, recording);
  }
  return recording->violation;
}

guint sim_rules_record(SimRules *rules, SimViolationSite site, const char *format, ...) {
  va_list args;
  va_start(args, format);
  guint violation = record(rules, site, format, args);
  va_end(args);
  return violation;
}

void sim_rules_fail_step(SimRules *rules, SimViolationSite site, const char *format, ...) {
  site.rule = SIM_RULE_EXPECT;
  va_list args;
  va_start(args, format);
  record(rules, site, format, args);
  va_end(args);
}

static gboolean uses_volume_of(const SimAlloc *alloc, const SimCallInfo *call) {
  if (alloc->node == call->node)
    SIM_EACH (use, alloc->uses)
      if (sim_volume_is(use->volume, call->backing))
        return TRUE;
  return FALSE;
}

/* The allocation on whose behalf a call comes. This goes by calls and tasks, not by allocations'
 * states, of which a real system tells only later. */
static const SimAlloc *alloc_behind(SimRules *rules, const SimCallInfo *call) {
  if (call->alloc != NULL || call->node == NULL || call->backing == NULL)
    return call->alloc;
  gboolean undoes = call->request->call == SIM_CALL_NODE_UNSTAGE ||
                    call->request->call == SIM_CALL_CONTROLLER_UNPUBLISH;
  const SimAlloc *releaser = sim_rules_on_node(rules, call->backing, call->node)->releaser;
  if (undoes && releaser != NULL)
    return releaser;

  const SimAlloc *newest = NULL;
  for (const GList *link = rules->world->allocs.tail; link != NULL; link = link->prev) {
    const SimAlloc *alloc = link->data;
    if (!uses_volume_of(alloc, call))
      continue;
    gboolean is_starting = sim_alloc_is_active(alloc) && alloc->started_turn == 0;
    if (!alloc->task_running && is_starting != undoes)
      return alloc;
    newest = newest != NULL ? newest : alloc;
  }
  return newest;
}

gboolean sim_rules_call_broke(const SimRules *rules, const SimCallInfo *call, SimRule rule,
                              guint *out_violation) {
  for (const GSList *link = g_hash_table_lookup(rules->open_calls, call); link != NULL;
       link = link->next) {
    const Charge *charge = link->data;
    if (charge->rule == rule) {
      *out_violation = charge->violation;
      return TRUE;
    }
  }
  return FALSE;
}

void sim_rules_record_call(SimRules *rules, SimRule rule, const SimCallInfo *call,
                           const SimBacking *other, const char *format, ...) {
  Charge charge = {rule};
  if (sim_rules_call_broke(rules, call, rule, &charge.violation) ||
      !sim_rules_charge_stands(rules, rule, call))
    return;

  g_autoptr(GString) text = g_string_new(sim_name_of(&sim_call_names, call->request->call));
  if (call->backing != NULL)
    g_string_append_printf(text, " of volume %s", sim_backing_name(call->backing));
  const SimAlloc *alloc = sim_rule_is_warning(rule) ? NULL : alloc_behind(rules, call);
  if (alloc != NULL)
    g_string_append_printf(text, " for job %s", alloc->name);
  if (call->node != NULL)
    g_string_append_printf(text, " on %s", call->node->name);
  g_string_append_c(text, ' ');
  va_list args;
  va_start(args, format);
  g_string_append_vprintf(text, format, args);
  va_end(args);

  SimViolationSite site = {rule,       call->request->call,
                           call->node, call->backing,
                           other,      alloc != NULL ? alloc->job : NULL};
  charge.violation = sim_rules_record(rules, site, "%s", text->str);
  GSList *charges = g_hash_table_lookup(rules->open_calls, call);
  sim_rules_remember(rules, &charges, sim_arena_copy(rules->world->arena, &charge, sizeof charge));
  g_hash_table_insert(rules->open_calls, (gpointer)call, charges);
}

enum {
  /* More would only repeat the point, and a thousand jobs can wait for one volume. */
  LONGEST_HARM = 400,
};

void sim_rules_add_harm(SimRules *rules, guint violation, const char *format, ...) {
  if (violation == SIM_NO_VIOLATION)
    return;
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);

  const char **harm = &g_array_index(rules->violations, SimViolation, violation).harm;
  if (*harm == NULL)
    *harm = sim_arena_strdup(rules->world->arena, text);
  else if (strlen(*harm) < LONGEST_HARM && strstr(*harm, text) == NULL)
    *harm = sim_arena_printf(rules->world->arena, "%s; %s", *harm, text);
}
