/* The rules' state, and what the scenario's steps add to it. */
#include "rules/driver.h"
#include "world/node.h"

static void system_crashed(gpointer data, const SimNode *node, const SimVolume *volume,
                           const char *text) {
  sim_rules_record(data,
                   (SimViolationSite){SIM_RULE_SYSTEM_CRASH, .node = node,
                                      .backing = volume != NULL ? volume->actual : NULL},
                   "%s", text);
}

static void note_start(SimRules *rules) {
  SIM_EACH (volume, rules->world->volumes)
    if (volume->spec->initial)
      sim_rules_note_volume(rules, volume->spec, TRUE);
  SIM_EACH (node, rules->scenario->fixture.nodes)
    rules->nodes[node->node->index] = (SimNodeHistory){
        .drained = node->drained,
        .plugin_stopped = !node->plugin_healthy,
        .disturbed = node->drained || !node->plugin_healthy,
    };
}

SimRules *sim_rules_new(SimWorld *world, const SimScenario *scenario) {
  SimRules *rules = g_new(SimRules, 1);
  *rules = (SimRules){
      .world = world,
      .scenario = scenario,
      .violations = g_array_new(FALSE, FALSE, sizeof(SimViolation)),
      .warnings = g_array_new(FALSE, FALSE, sizeof(SimViolation)),
      .recorded = g_hash_table_new(NULL, NULL),
      .in_flight = g_hash_table_new(NULL, NULL),
      .open_calls = g_hash_table_new(NULL, NULL),
      .failures = g_hash_table_new_full(NULL, NULL, NULL, g_free),
      .told = g_hash_table_new(NULL, NULL),
      .exempt = g_hash_table_new(NULL, NULL),
      .crashed = g_hash_table_new(NULL, NULL),
      .writers = g_hash_table_new(NULL, NULL),
      .publishes = g_hash_table_new(NULL, NULL),
      .volumes = g_hash_table_new(NULL, NULL),
      .on_nodes = g_hash_table_new(NULL, NULL),
      .nodes = sim_arena_array(world->arena, SimNodeHistory, world->nodes.len),
      .jobs = sim_arena_array(world->arena, SimJobHistory, world->jobs.len),
  };
  world->observer = (SimObserver){
      .call_arrived = sim_rules_call_arrived,
      .call_takes_effect = sim_rules_call_takes_effect,
      .call_completed = sim_rules_call_completed,
      .task_started = sim_rules_task_started,
      .system_crashed = system_crashed,
      .data = rules,
  };
  note_start(rules);
  return rules;
}

void sim_rules_free(SimRules *rules) {
  if (rules == NULL)
    return;
  rules->world->observer = (SimObserver){0};
  sim_driver_rules_free(rules->driver);
  g_array_unref(rules->violations);
  g_array_unref(rules->warnings);
  GHashTable *tables[] = {rules->in_flight, rules->recorded, rules->open_calls, rules->failures,
                          rules->told,      rules->exempt,   rules->crashed,    rules->writers,
                          rules->publishes, rules->volumes,  rules->on_nodes};
  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
    g_hash_table_unref(tables[i]);
  g_free(rules);
}

static gpointer find_or_add(SimRules *rules, GHashTable *table, gconstpointer key, gsize size) {
  gpointer value = g_hash_table_lookup(table, key);
  if (value == NULL) {
    value = sim_arena_alloc(rules->world->arena, size);
    g_hash_table_insert(table, (gpointer)key, value);
  }
  return value;
}

SimVolumeHistory *sim_rules_volume(SimRules *rules, const SimBacking *backing) {
  return find_or_add(rules, rules->volumes, backing, sizeof(SimVolumeHistory));
}

SimVolumeOnNodeHistory *sim_rules_on_node(SimRules *rules, SimBacking *backing, SimNode *node) {
  return find_or_add(rules, rules->on_nodes, sim_backing_on_node(backing, node),
                     sizeof(SimVolumeOnNodeHistory));
}

void sim_rules_remember(SimRules *rules, GSList **list, gconstpointer item) {
  *list = sim_arena_copy(rules->world->arena, &(GSList){(gpointer)item, *list}, sizeof(GSList));
}

static void note_job_step(SimRules *rules, const SimStep *step) {
  const SimJobRef *ref = &step->select.job;
  if (step->verb == SIM_VERB_RUN && rules->jobs[step->run->job->index].submitted_in == 0) {
    rules->jobs[step->run->job->index].submitted_in = rules->world->log.step;
  } else if (step->verb == SIM_VERB_STOP && sim_job_ref_is_whole(ref)) {
    sim_rules_note_stop(rules, sim_world_job(rules->world, ref->spec));
  } else if (step->verb == SIM_VERB_CRASH || step->verb == SIM_VERB_EXIT) {
    g_autoptr(GPtrArray) allocs = sim_world_select_allocs(rules->world, ref);
    for (guint i = 0; i < allocs->len; i++)
      g_hash_table_add(rules->crashed, allocs->pdata[i]);
  }
}

static void note_volume_step(SimRules *rules, const SimStep *step) {
  if (step->submitted != NULL)
    sim_rules_note_volume(rules, step->submitted,
                          step->verb == SIM_VERB_REGISTER || step->verb == SIM_VERB_CREATE);
  if (step->verb == SIM_VERB_DELETE)
    sim_rules_volume(rules, sim_world_volume(rules->world, step->select.volume)->actual)
        ->force_deleted = step->force;
}

static void note_node_step(SimNodeHistory *node, const SimStep *step) {
  if (step->verb == SIM_VERB_DRAIN || step->verb == SIM_VERB_OUT_OF_SERVICE)
    node->drained = step->enable;
  if (step->verb == SIM_VERB_ELIGIBLE || step->verb == SIM_VERB_DRAIN)
    node->ineligible = step->verb == SIM_VERB_ELIGIBLE && !step->enable;
  if (step->verb == SIM_VERB_PLUGIN && step->part != SIM_PART_CONTROLLER)
    node->plugin_stopped = step->action == SIM_PLUGIN_STOP;
  if (step->verb == SIM_VERB_PLUGIN && step->part != SIM_PART_NODE)
    node->controller_stopped = step->action == SIM_PLUGIN_STOP;
  node->disturbed |= node->drained || node->plugin_stopped || step->mounts_die ||
                     step->verb == SIM_VERB_POWER_OFF || step->verb == SIM_VERB_REBOOT ||
                     step->verb == SIM_VERB_PARTITION;
}

void sim_rules_note_step(SimRules *rules, const SimStep *step) {
  if (step->verb == SIM_VERB_EXPECT) {
    if (step->expect->state != SIM_JOB_NONE)
      sim_rules_note_expected_state(rules, &step->select.job, step->expect->state);
    return;
  }
  rules->n_requests++;
  note_job_step(rules, step);
  note_volume_step(rules, step);
  if (step->select.node != NULL)
    note_node_step(&rules->nodes[step->select.node->index], step);
}

void sim_rules_note_disk_fault(SimRules *rules, const SimNode *node, const SimBacking *backing) {
  if (backing != NULL)
    sim_rules_volume(rules, backing)->faulted = TRUE;
  else
    SIM_EACH (each, rules->world->nodes)
      rules->nodes[each->spec->index].faulted |= node == NULL || node == each;
}
