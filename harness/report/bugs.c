#include "report/bugs.h"

#include "report/json_writer.h"
#include "report/terminal_writer.h"

enum {
  FORMAT = 1,
  MARGIN = 2,
  TEXT_COLUMN = 10,
  VALUE_COLUMN = 22,
};

static const SimNames group_names = SIM_NAMES("present", "fixed", "remaining", "new", "hazard");

static const char *const group_titles[SIM_N_BUG_GROUPS] = {
    [SIM_BUGS_FIXED] = "Fixed",
    [SIM_BUGS_REMAINING] = "Remaining",
    [SIM_BUGS_NEW] = "New",
    [SIM_BUGS_HAZARD] = "Hazards of the upgrade itself",
};

static const SimTextStyle impact_styles[] = {
    [SIM_IMPACT_DATA] = SIM_STYLE_BAD,
    [SIM_IMPACT_OUTAGE] = SIM_STYLE_WARNING,
    [SIM_IMPACT_LEAK] = SIM_STYLE_KNOWN,
    [SIM_IMPACT_MINOR] = SIM_STYLE_FAINT,
};

static void write_detail(SimTerminalWriter *writer, const char *label, const char *value) {
  if (value == NULL)
    return;
  sim_terminal_tab(writer, TEXT_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "%s", label);
  sim_terminal_tab(writer, VALUE_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s", value);
  sim_terminal_end_line(writer);
}

static void write_bug(SimTerminalWriter *writer, const SimListedBug *listed, const char *library) {
  const SimBug *bug = listed->bug;
  sim_terminal_end_line(writer);
  sim_terminal_tab(writer, MARGIN);
  sim_terminal_put(writer, impact_styles[bug->impact], "%s",
                   sim_name_of(&sim_impact_names, bug->impact));
  sim_terminal_tab(writer, TEXT_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_BOLD, "%s", bug->symptom);
  if (bug->entry->sometimes)
    sim_terminal_put(writer, SIM_STYLE_FAINT, " (a race)");
  sim_terminal_end_line(writer);

  g_autofree char *fix = sim_fix_format(&listed->fix);
  write_detail(writer, "Fixed in", fix != NULL ? fix : "no known release");
  if (listed->workaround != NULL)
    write_detail(writer, "Workaround", listed->workaround->name);
  write_detail(writer, "Link", bug->link);
  write_detail(writer, "Scenario", sim_suite_file_within(listed->scenario, library));
}

static void write_totals(SimTerminalWriter *writer, const SimBugListing *listing) {
  const guint *counts = listing->counts;
  sim_terminal_put(writer, SIM_STYLE_BOLD, "%s %s", listing->dialect->title, listing->from.text);
  if (!sim_version_is_set(&listing->to)) {
    guint count = counts[SIM_BUGS_PRESENT];
    sim_terminal_put(writer, SIM_STYLE_BOLD, " has %u known bug%s", count, count == 1 ? "" : "s");
  } else {
    sim_terminal_put(writer, SIM_STYLE_BOLD,
                     " to %s: %u fixed, %u remaining, %u new, %u hazard%s of the upgrade",
                     listing->to.text, counts[SIM_BUGS_FIXED], counts[SIM_BUGS_REMAINING],
                     counts[SIM_BUGS_NEW], counts[SIM_BUGS_HAZARD],
                     counts[SIM_BUGS_HAZARD] == 1 ? "" : "s");
  }
  sim_terminal_end_line(writer);
}

void sim_terminal_bugs(GString *out, const SimBugListing *listing, const char *library,
                       gboolean colour) {
  SimTerminalWriter writer = {.out = out, .colour = colour};
  write_totals(&writer, listing);
  for (guint group = 0; group < SIM_N_BUG_GROUPS; group++) {
    if (listing->counts[group] > 0 && group_titles[group] != NULL) {
      sim_terminal_blank_line(&writer);
      sim_terminal_put(&writer, SIM_STYLE_BOLD, "%s (%u)", group_titles[group],
                       listing->counts[group]);
      sim_terminal_end_line(&writer);
    }
    for (guint i = 0; i < listing->bugs->len; i++)
      if (g_array_index(listing->bugs, SimListedBug, i).group == group)
        write_bug(&writer, &g_array_index(listing->bugs, SimListedBug, i), library);
  }
  if (library == NULL || listing->bugs->len == 0)
    return;
  sim_terminal_blank_line(&writer);
  sim_terminal_put(&writer, SIM_STYLE_FAINT,
                   "To see one happen, run its scenario on that release. They are in %s", library);
  sim_terminal_end_line(&writer);
}

static const char *text_of(const SimVersion *version) {
  return sim_version_is_set(version) ? version->text : NULL;
}

static JsonObject *new_bug_row(const SimListedBug *listed) {
  const SimBug *bug = listed->bug;
  const SimScenario *workaround = listed->workaround;
  JsonObject *row = json_object_new();
  sim_json_set_text(row, "group", sim_name_of(&group_names, listed->group));
  sim_json_set_text(row, "impact", sim_name_of(&sim_impact_names, bug->impact));
  sim_json_set_text(row, "symptom", bug->symptom);
  sim_json_set_text(row, "breaks", sim_name_of(&sim_rule_names, bug->entry->breaks));
  json_object_set_boolean_member(row, "sometimes", bug->entry->sometimes);
  sim_json_set_text(row, "versions", bug->versions);
  sim_json_set_text(row, "fixed_in", text_of(&listed->fix.first_public));
  sim_json_set_text(row, "fixed_in_enterprise", text_of(&listed->fix.enterprise));
  sim_json_set_text(row, "link", bug->link);
  sim_json_set_text(row, "file", listed->scenario->file);
  sim_json_set_text(row, "workaround", workaround != NULL ? workaround->name : NULL);
  sim_json_set_text(row, "workaround_file", workaround != NULL ? workaround->file : NULL);
  return row;
}

void sim_report_bugs_json(GString *out, const SimBugListing *listing) {
  g_auto(SimJsonWriter) json = {0};
  sim_json_writer_init(&json, out);
  sim_json_open(&json, NULL, '{');
  sim_json_count(&json, "format", FORMAT);
  sim_json_text(&json, "stagesim", STAGESIM_VERSION);
  sim_json_text(&json, "system", listing->dialect->name);
  sim_json_text(&json, "version", listing->from.text);
  sim_json_text(&json, "to", text_of(&listing->to));
  sim_json_open(&json, "bugs", '[');
  for (guint i = 0; i < listing->bugs->len; i++)
    sim_json_row(&json, NULL, new_bug_row(&g_array_index(listing->bugs, SimListedBug, i)));
  sim_json_close(&json, ']');
  sim_json_close(&json, '}');
}
