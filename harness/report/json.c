/* The JSON report. Scripts depend on it: fields may be added, but none removed or changed. */
#include "report/facts.h"
#include "report/json_writer.h"
#include "report/report.h"

enum {
  FORMAT = 1,
};

static void set_text_if_any(JsonObject *row, const char *key, const char *text) {
  if (text != NULL)
    sim_json_set_text(row, key, text);
}

static void set_repeats(JsonObject *row, const SimEvent *event) {
  if (event->repeats > 1)
    json_object_set_int_member(row, "repeats", (gint64)event->repeats);
}

static void write_strings(SimJsonWriter *json, const char *key, SimStrings strings) {
  sim_json_open(json, key, '[');
  SIM_EACH (text, strings)
    sim_json_text(json, NULL, *text);
  sim_json_close(json, ']');
}

static void write_cause(SimJsonWriter *json, const SimRecord *record) {
  SimViolations cause = sim_result_cause(record->result);
  if (cause.len == 0) {
    sim_json_row(json, "cause", NULL);
    return;
  }
  JsonArray *rules = json_array_new();
  gboolean listed[SIM_N_RULES] = {0};
  SIM_EACH (violation, cause) {
    if (!listed[violation->rule])
      json_array_add_string_element(rules, sim_name_of(&sim_rule_names, violation->rule));
    listed[violation->rule] = TRUE;
  }
  JsonObject *row = json_object_new();
  json_object_set_int_member(row, "step", cause.items[0].step);
  json_object_set_int_member(row, "line", sim_record_pos(record).line);
  json_object_set_array_member(row, "rules", rules);
  sim_json_row(json, "cause", row);
}

static void write_violations(SimJsonWriter *json, const char *key, const SimRecord *record,
                             SimViolations violations) {
  sim_json_open(json, key, '[');
  SIM_EACH (violation, violations) {
    JsonObject *row = json_object_new();
    sim_json_set_text(row, "rule", sim_name_of(&sim_rule_names, violation->rule));
    sim_json_set_text(row, "at_fault", sim_name_of(&sim_party_names, violation->at_fault));
    json_object_set_int_member(row, "step", violation->step);
    json_object_set_int_member(row, "line", sim_record_step_pos(record, violation->step).line);
    sim_json_set_text(row, "message", violation->message);
    sim_json_set_text(row, "harm", violation->harm);
    sim_json_set_text(row, "job", violation->job);
    sim_json_set_text(row, "node", violation->node);
    sim_json_set_text(row, "volume", violation->volume);
    sim_json_set_text(row, "call", sim_name_of(&sim_call_names, violation->call));
    json_object_set_int_member(row, "event", violation->event);
    sim_json_row(json, NULL, row);
  }
  sim_json_close(json, ']');
}

static void write_known_bugs(SimJsonWriter *json, const SimRecord *record) {
  sim_json_open(json, "known_bugs", '[');
  SIM_EACH (bug, record->scenario->known_bugs) {
    if (!sim_record_bug_applies(record, bug))
      continue;
    JsonObject *row = json_object_new();
    sim_json_set_text(row, "breaks", sim_name_of(&sim_rule_names, bug->breaks));
    sim_json_set_text(row, "versions", bug->versions);
    sim_json_set_text(row, "link", bug->link);
    sim_json_set_text(row, "symptom", bug->symptom);
    sim_json_set_text(row, "impact", sim_name_of(&sim_impact_names, sim_known_bug_impact(bug)));
    sim_json_row(json, NULL, row);
  }
  sim_json_close(json, ']');
}

static void write_calls(SimJsonWriter *json, const SimResult *result) {
  sim_json_open(json, "calls", '[');
  for (guint i = 0; i < result->events.len; i++) {
    const SimEvent *event = result->events.items[i];
    if (event->kind != SIM_EVENT_CALL || event->call == SIM_CALL_PROBE)
      continue;
    JsonObject *row = json_object_new();
    sim_json_set_text(row, "call", sim_name_of(&sim_call_names, event->call));
    sim_json_set_text(row, "node", event->node);
    sim_json_set_text(row, "volume", event->volume);
    sim_json_set_text(row, "staging_path", event->staging_path);
    sim_json_set_text(row, "target_path", event->path);
    sim_json_set_text(row, "code", sim_name_of(&sim_code_names, event->code));
    json_object_set_boolean_member(row, "changed", event->changed);
    set_repeats(row, event);
    sim_json_row(json, NULL, row);
  }
  sim_json_close(json, ']');
}

static void write_placements(SimJsonWriter *json, const char *key, SimPlacements placements) {
  sim_json_open(json, key, '[');
  SIM_EACH (placement, placements) {
    JsonObject *row = json_object_new();
    sim_json_set_text(row, "node", placement->node);
    set_text_if_any(row, "path", placement->path);
    sim_json_set_text(row, "volume", placement->volume);
    sim_json_row(json, NULL, row);
  }
  sim_json_close(json, ']');
}

static void write_jobs(SimJsonWriter *json, const SimResult *result) {
  JsonObject *row = json_object_new();
  SIM_EACH (job, result->jobs)
    sim_json_set_text(row, job->key, job->value);
  sim_json_row(json, "jobs", row);
}

static void write_declarations(SimJsonWriter *json, const SimDeclarations *declarations) {
  sim_json_open(json, "nodes", '[');
  SIM_EACH (node, declarations->nodes)
    sim_json_text(json, NULL, (*node)->name);
  sim_json_close(json, ']');

  sim_json_open(json, "volumes", '[');
  SIM_EACH (volume, declarations->volumes) {
    JsonObject *row = json_object_new();
    sim_json_set_text(row, "ref", (*volume)->ref);
    sim_json_set_text(row, "external_id", (*volume)->external_id);
    sim_json_row(json, NULL, row);
  }
  sim_json_close(json, ']');
}

static void write_steps(SimJsonWriter *json, const SimRecord *record) {
  sim_json_open(json, "steps", '[');
  for (guint step = 1; step <= record->scenario->steps.len; step++) {
    JsonObject *row = json_object_new();
    json_object_set_int_member(row, "line", sim_record_step_pos(record, step).line);
    sim_json_set_text(row, "text", sim_record_step_text(record, step));
    sim_json_row(json, NULL, row);
  }
  sim_json_close(json, ']');
}

static JsonObject *new_event_row(const SimEvent *event) {
  JsonObject *row = json_object_new();
  sim_json_set_text(row, "kind", sim_name_of(&sim_event_kind_names, event->kind));
  json_object_set_int_member(row, "step", event->step);
  json_object_set_int_member(row, "time_us", event->time);
  set_text_if_any(row, "node", event->node);
  set_text_if_any(row, "volume", event->volume);
  set_text_if_any(row, "alloc", event->alloc);
  set_text_if_any(row, "call", sim_name_of(&sim_call_names, event->call));
  set_text_if_any(row, "staging_path", event->staging_path);
  set_text_if_any(row, "path", event->path);
  if (event->kind == SIM_EVENT_CALL) {
    sim_json_set_text(row, "code", sim_name_of(&sim_code_names, event->code));
    json_object_set_boolean_member(row, "changed", event->changed);
  }
  set_text_if_any(row, "text", event->text);
  set_repeats(row, event);
  return row;
}

static void write_broken_rules(SimJsonWriter *json, const SimRecord *record) {
  JsonObject *row = json_object_new();
  for (SimRule rule = 0; rule < SIM_N_RULES; rule++)
    if (record->broke[rule] > 0)
      json_object_set_int_member(row, sim_name_of(&sim_rule_names, rule),
                                 (gint64)record->broke[rule]);
  sim_json_row(json, "broke", row);
}

static void write_run(SimJsonWriter *json, const SimRecord *record) {
  const SimScenario *scenario = record->scenario;
  const SimResult *result = record->result;
  sim_json_open(json, NULL, '{');
  sim_json_text(json, "file", scenario->file);
  sim_json_count(json, "document", scenario->document);
  sim_json_text(json, "name", scenario->name);
  sim_json_text(json, "about", scenario->about);
  write_strings(json, "links", scenario->links);
  write_strings(json, "tags", scenario->tags);
  sim_json_text(json, "system", scenario->dialect->name);
  sim_json_text(json, "version", record->version.text);
  sim_json_text(json, "engine", record->engine);
  sim_json_text(json, "disk", sim_record_disk(record));
  sim_json_text(json, "driver", record->driver);
  sim_json_count(json, "seed", result->seed);
  sim_json_count(json, "repeats", record->repeats);
  sim_json_count(json, "occurrences", record->occurrences);
  write_broken_rules(json, record);
  sim_json_milliseconds(json, "duration_ms", record->wall);

  sim_json_text(json, "status", sim_record_status(record));
  sim_json_flag(json, "counts_as_failure", record->counts_as_failure);
  sim_json_text(json, "reason", result->reason);
  write_cause(json, record);
  write_violations(json, "violations", record, result->violations);
  write_violations(json, "warnings", record, result->warnings);
  write_known_bugs(json, record);

  write_calls(json, result);
  write_placements(json, "mounts", result->mounts);
  write_placements(json, "attachments", result->attachments);
  write_jobs(json, result);

  write_declarations(json, &scenario->declarations);
  write_steps(json, record);
  sim_json_open(json, "events", '[');
  SIM_EACH (event, result->events)
    sim_json_row(json, NULL, new_event_row(*event));
  sim_json_close(json, ']');
  sim_json_close(json, '}');
}

void sim_report_json(GString *out, SimRecords records) {
  g_auto(SimJsonWriter) json = {0};
  sim_json_writer_init(&json, out);
  sim_json_open(&json, NULL, '{');
  sim_json_count(&json, "format", FORMAT);
  sim_json_text(&json, "stagesim", STAGESIM_VERSION);
  sim_json_open(&json, "runs", '[');
  SIM_EACH (record, records)
    write_run(&json, record);
  sim_json_close(&json, ']');
  sim_json_close(&json, '}');
}
