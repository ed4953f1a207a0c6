/* allow and known_bugs. They are read after the steps, which they refer to by number. */
#include "scenario/language/keys.h"

static const SimType rule = {SIM_WORD_TYPE("a rule", &sim_rule_names)};

static gboolean check_step_number(SimReader *reader, const SimYaml *map, SimNumber number) {
  guint step = (guint)number.value;
  guint last = reader->scenario->steps.len;
  return step <= last + 1 ||
         sim_refuse(reader, sim_yaml_get(map, "step"),
                    "there is no step %u: the last is %u, and the grace period is %u", step, last,
                    last + 1);
}

static gboolean check_waiver(SimReader *reader, const SimYaml *map, gpointer value) {
  const SimWaiver *waiver = value;
  if (waiver->rule == SIM_RULE_EXPECT)
    return sim_refuse_with_hint(reader, sim_yaml_get(map, "rule"), "list it under \"known_bugs\"",
                                "a failed step cannot be allowed");
  reader->waived[waiver->rule] |= waiver->volume == NULL && !waiver->step.given;
  return check_step_number(reader, map, waiver->step);
}

static const SimKey waiver_keys[] = {
    {"rule", &rule, offsetof(SimWaiver, rule), "The rule to waive.", .required = TRUE},
    {"volume", &sim_type_volume, offsetof(SimWaiver, volume), "Only for this volume."},
    {"step", &sim_type_amount, offsetof(SimWaiver, step), "Only in this step; 0 is the fixture."},
    {0},
};

static const SimType waiver = {
    SIM_RECORD_TYPE("an entry of \"allow\"", SimWaiver),
    .keys = waiver_keys,
    .shorthand = "rule",
    .check = check_waiver,
};

const SimType sim_type_waivers = {SIM_LIST_TYPE(&waiver)};

static gboolean read_breakable(SimReader *reader, const SimType *type, const SimYaml *node,
                               gpointer out) {
  return sim_read_word(reader, type, node, out) &&
         (!sim_rule_is_warning(*(SimRule *)out) ||
          sim_refuse(reader, node, "\"%s\" is a warning, which has no bearing on the verdict",
                     node->text));
}

static const SimType breakable = {
    SIM_TYPE(SIM_KIND_WORD, "a rule", SimRule, read_breakable, sim_write_word),
    .names = &sim_rule_names,
};
static const SimType consequences = {SIM_LIST_TYPE(&rule)};
static const SimType impact = {SIM_WORD_TYPE("an impact", &sim_impact_names)};

static gboolean check_known_bug(SimReader *reader, const SimYaml *map, gpointer value) {
  SimKnownBug *bug = value;
  const SimYaml *breaks = sim_yaml_get(map, "breaks");
  bug->pos = map->pos;
  if (bug->breaks == SIM_RULE_EXPECT && !bug->step.given)
    return sim_refuse(reader, breaks, "\"breaks: expect\" needs the \"step\" that fails");
  if (reader->waived[bug->breaks])
    return sim_refuse(reader, breaks, "\"%s\" can never show, because \"allow\" waives it",
                      breaks->text);
  return check_step_number(reader, map, bug->step);
}

static const SimKey known_bug_keys[] = {
    {"versions", &sim_type_range, offsetof(SimKnownBug, versions),
     "The range of versions that have the bug; by default all."},
    {"breaks", &breakable, offsetof(SimKnownBug, breaks),
     "The rule that it breaks, or \"expect\" for a failed step.", .required = TRUE},
    {"step", &sim_type_amount, offsetof(SimKnownBug, step),
     "The step in which it shows; 0 is the fixture."},
    {"then", &consequences, offsetof(SimKnownBug, then), "All else that may break as a result."},
    {"sometimes", &sim_type_boolean, offsetof(SimKnownBug, sometimes),
     "It is a race: a run that does not show it has passed.", "false"},
    {"link", &sim_type_line, offsetof(SimKnownBug, link), "Where it is reported."},
    {"symptom", &sim_type_sentence, offsetof(SimKnownBug, symptom),
     "What goes wrong, on one line."},
    {"impact", &impact, offsetof(SimKnownBug, impact),
     "How much harm it does; by default the worst of its rules."},
    {"upgrade_from", &sim_type_range, offsetof(SimKnownBug, upgrade_from),
     "It shows only in or after an upgrade from a release in this range."},
    {"workaround", &sim_type_line, offsetof(SimKnownBug, workaround),
     "The file of a scenario that avoids it, and whose name says how. Relative to this file."},
    {0},
};

static const SimType known_bug = {
    SIM_RECORD_TYPE("a known bug", SimKnownBug),
    .keys = known_bug_keys,
    .shorthand = "breaks",
    .check = check_known_bug,
};

const SimType sim_type_known_bugs = {SIM_LIST_TYPE(&known_bug)};
