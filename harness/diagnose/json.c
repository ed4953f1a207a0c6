/* A diagnosis as JSON. */
#include "net/json.h"
#include "diagnose/diagnose.h"
#include "report/json_writer.h"

enum {
  FORMAT = 1,
};

static JsonArray *add_list(JsonObject *object, const char *name) {
  JsonArray *list = json_array_new();
  json_object_set_array_member(object, name, list);
  return list;
}

static const char *text_of(const SimVersion *version) {
  return sim_version_is_set(version) ? version->text : NULL;
}

static void set_origin(JsonObject *row, const SimNodeDiagnosis *node) {
  sim_json_set_text(row, "system", node->system->dialect->name);
  sim_json_set_text(row, "file", node->mounts != NULL ? node->mounts->table->file : NULL);
  sim_json_set_text(row, "node", node->mounts != NULL ? node->mounts->name : NULL);
}

static JsonObject *finding_row(const SimNodeDiagnosis *node, const SimExplainedFinding *explained) {
  const SimMountFinding *finding = explained->finding;
  JsonObject *row = json_object_new();
  sim_json_set_text(row, "rule", sim_name_of(&sim_rule_names, finding->rule));
  sim_json_set_text(row, "certainty", finding->certain ? "certain" : "likely");
  JsonArray *paths = add_list(row, "paths");
  SIM_EACH_LINK (SimCsiMount, mount, finding->mounts)
    json_array_add_string_element(paths, mount->row->path);
  sim_json_set_text(row, "message", finding->message);
  sim_json_set_text(row, "settle", finding->settle);
  set_origin(row, node);

  add_list(row, "bugs");
  SIM_EACH (cause, explained->causes) {
    JsonObject *bug = sim_json_append(row, "bugs");
    sim_json_set_text(bug, "symptom", cause->bug->symptom);
    sim_json_set_text(bug, "fixed_in", text_of(&cause->fix.first_public));
    sim_json_set_text(bug, "fixed_in_enterprise", text_of(&cause->fix.enterprise));
    sim_json_set_text(bug, "link", cause->bug->link);
    sim_json_set_text(bug, "file", cause->bug->scenario->file);
  }
  return row;
}

static void set_harm(JsonObject *row, const char *name, const SimOutcome *outcome) {
  if (outcome->harm == NULL) {
    json_object_set_null_member(row, name);
    return;
  }
  JsonObject *harm = sim_json_add(row, name);
  sim_json_set_text(harm, "rule", sim_name_of(&sim_rule_names, outcome->rule));
  sim_json_set_text(harm, "message", outcome->harm);
}

static JsonObject *ways_out_row(const SimNodeDiagnosis *node) {
  const SimWaysOut *found = node->ways_out;
  JsonObject *row = json_object_new();
  set_origin(row, node);
  sim_json_set_text(row, "version", node->release.likeliest.text);
  json_object_set_boolean_member(row, "version_assumed", !node->release.known);
  SIM_EACH_LINK (SimWay, way, found->ways) {
    JsonObject *entry = sim_json_append(row, "ways");
    sim_json_set_text(entry, "action", way->title);
    json_object_set_boolean_member(entry, "safe", way->outcome.harm == NULL);
    set_harm(entry, "harm", &way->outcome);
    set_harm(entry, "harm_after_restart", &way->after_restart);
  }
  JsonArray *order = add_list(row, "order");
  SIM_EACH_LINK (SimAction, action, found->plan)
    json_array_add_string_element(order, action->title);
  set_harm(row, "harm", &found->plan_outcome);
  set_harm(row, "harm_after_restart", &found->plan_after_restart);
  set_harm(row, "harm_of_running_again", &found->rerun);
  JsonArray *assumptions = add_list(row, "assumptions");
  SIM_EACH_LINK (const char, sentence, found->state->assumptions)
    json_array_add_string_element(assumptions, sentence);
  return row;
}

void sim_diagnosis_write_json(GString *out, const SimDiagnosis *diagnosis) {
  g_auto(SimJsonWriter) json = {0};
  sim_json_writer_init(&json, out);
  sim_json_open(&json, NULL, '{');
  sim_json_count(&json, "format", FORMAT);
  sim_json_text(&json, "stagesim", STAGESIM_VERSION);

  sim_json_open(&json, "findings", '[');
  SIM_EACH_LINK (SimNodeDiagnosis, node, diagnosis->nodes)
    SIM_EACH (explained, node->findings)
      sim_json_row(&json, NULL, finding_row(node, explained));
  sim_json_close(&json, ']');

  sim_json_open(&json, "ways_out", '[');
  SIM_EACH_LINK (SimNodeDiagnosis, node, diagnosis->nodes)
    if (node->ways_out != NULL && node->ways_out->n_at_fault > 0)
      sim_json_row(&json, NULL, ways_out_row(node));
  sim_json_close(&json, ']');
  sim_json_close(&json, '}');
}
