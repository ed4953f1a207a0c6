/* The account of one run from which a person can understand what broke. */
#include "report/cause.h"
#include "report/facts.h"
#include "report/line.h"
#include "report/terminal.h"

enum {
  MOST_LISTED = 8, /* Of consequences, and of warnings. */
  MARGIN = 2,
  INDENT = 4,
  VALUE_COLUMN = 13,
};

static const char *rule_name(SimRule rule) {
  return sim_name_of(&sim_rule_names, rule);
}

static void write_title(SimTerminalWriter *writer, const SimRecord *record) {
  g_autofree char *title = sim_record_title(record);
  sim_terminal_blank_line(writer);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "──");
  writer->hang = writer->column + 1;
  sim_terminal_words(writer, SIM_STYLE_BOLD, title);
  g_autoptr(GString) rule = g_string_new(NULL);
  for (guint column = writer->column + 1; column < SIM_PAGE_WIDTH; column++)
    g_string_append(rule, "─");
  if (rule->len > 0)
    sim_terminal_phrase(writer, SIM_STYLE_FAINT, "%s", rule->str);
  sim_terminal_end_line(writer);
  sim_terminal_end_line(writer);
}

static void write_place(SimTerminalWriter *writer, const SimRecord *record) {
  const SimViolation *chief = sim_record_chief_violation(record);
  sim_terminal_tab(writer, MARGIN);
  sim_terminal_put(writer, SIM_STYLE_BOLD, "%s:%u:", record->scenario->file,
                   sim_record_pos(record).line);
  writer->hang = INDENT;
  if (chief == NULL) {
    sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "%s", sim_record_status(record));
    sim_terminal_end_line(writer);
    return;
  }
  sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "%s at step %u%s", sim_record_status(record),
                      chief->step, sim_violation_fault(chief));
  sim_terminal_end_line(writer);
  sim_terminal_tab(writer, INDENT);
  sim_terminal_words(writer, SIM_STYLE_PLAIN, sim_record_step_text(record, chief->step));
  sim_terminal_end_line(writer);
}

/* Writes text that may have several lines, each from where the first began. */
static void write_lines(SimTerminalWriter *writer, SimTextStyle style, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  guint column = writer->hang;
  for (char **line = lines; *line != NULL; line++) {
    if (line != lines && **line == '\0')
      continue;
    if (line != lines) {
      sim_terminal_end_line(writer);
      sim_terminal_tab(writer, column);
    }
    sim_terminal_words(writer, style, *line);
  }
  sim_terminal_end_line(writer);
}

static void write_remainder(SimTerminalWriter *writer, guint all, guint shown) {
  if (all == shown)
    return;
  sim_terminal_tab(writer, INDENT);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "… and %u more", all - shown);
  sim_terminal_end_line(writer);
}

/* Ends the line of the violation's message, and tells beneath it what came of that. */
static void end_with_harm(SimTerminalWriter *writer, const SimViolation *violation) {
  guint column = writer->hang;
  sim_terminal_end_line(writer);
  if (violation->harm == NULL)
    return;
  sim_terminal_tab(writer, column);
  sim_terminal_put(writer, SIM_STYLE_BOLD, "→");
  writer->hang = writer->column + 1;
  sim_terminal_words(writer, SIM_STYLE_BOLD, violation->harm);
  sim_terminal_end_line(writer);
}

static void write_cause(SimTerminalWriter *writer, SimViolations cause) {
  if (cause.len == 0)
    return;
  guint all = cause.len;
  cause.len = MIN(all, SIM_CAUSE_VIOLATIONS);
  guint widest = 0;
  SIM_EACH (violation, cause)
    widest = MAX(widest, sim_terminal_measure(rule_name(violation->rule)));

  sim_terminal_end_line(writer);
  SIM_EACH (violation, cause) {
    sim_terminal_tab(writer, MARGIN);
    sim_terminal_put(writer, SIM_STYLE_BAD, "✗ %s", rule_name(violation->rule));
    sim_terminal_tab(writer, INDENT + widest + 2);
    sim_terminal_words(writer, SIM_STYLE_PLAIN, violation->message);
    end_with_harm(writer, violation);
  }
  write_remainder(writer, all, cause.len);
}

static void write_reason(SimTerminalWriter *writer, const SimRecord *record) {
  const SimResult *result = record->result;
  if (result->reason == NULL && result->status != SIM_STATUS_FIXED)
    return;
  g_autofree char *gist = sim_record_gist(record);
  if (result->violations.len > 0)
    sim_terminal_blank_line(writer);
  sim_terminal_tab(writer, INDENT);
  write_lines(writer, SIM_STYLE_WARNING, result->reason != NULL ? result->reason : gist);
  if (result->status != SIM_STATUS_FIXED)
    return;
  sim_terminal_tab(writer, INDENT);
  write_lines(writer, SIM_STYLE_PLAIN,
              "If the bug is gone, narrow the entry's `versions`. --allow-fixed accepts the run.");
}

static void write_list(SimTerminalWriter *writer, const char *title, SimViolations list,
                       SimTextStyle style, gboolean whole) {
  if (list.len == 0)
    return;
  guint all = list.len;
  list.len = whole ? all : MIN(all, MOST_LISTED);
  sim_terminal_heading(writer, title);
  SIM_EACH (violation, list) {
    sim_terminal_tab(writer, INDENT);
    sim_terminal_put(writer, SIM_STYLE_PLAIN, "step %u", violation->step);
    sim_terminal_tab(writer, VALUE_COLUMN + 1);
    sim_terminal_put(writer, style, "%s:", rule_name(violation->rule));
    sim_terminal_words(writer, SIM_STYLE_PLAIN, violation->message);
    end_with_harm(writer, violation);
  }
  write_remainder(writer, all, list.len);
}

static void write_label(SimTerminalWriter *writer, const char *label) {
  sim_terminal_tab(writer, MARGIN);
  sim_terminal_put(writer, SIM_STYLE_BOLD, "%s", label);
  sim_terminal_tab(writer, VALUE_COLUMN);
}

/* The value stays on one line, so that it can be copied. */
static void write_pointer(SimTerminalWriter *writer, const char *label, const char *value) {
  if (value == NULL)
    return;
  write_label(writer, label);
  sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s", value);
  sim_terminal_end_line(writer);
}

static void write_known_bug(SimTerminalWriter *writer, const SimKnownBug *bug) {
  write_label(writer, "Known bug");
  if (bug->symptom != NULL) {
    sim_terminal_words(writer, SIM_STYLE_PLAIN, bug->symptom);
    sim_terminal_end_line(writer);
    sim_terminal_tab(writer, VALUE_COLUMN);
  }
  sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s", rule_name(bug->breaks));
  if (bug->step.given)
    sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "at step %u", (guint)bug->step.value);
  sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "in %s%s",
                      bug->versions != NULL ? bug->versions : "every version",
                      bug->link != NULL ? "," : "");
  if (bug->link != NULL)
    sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "%s", bug->link);
  sim_terminal_end_line(writer);
}

/* Where no entry has a link of its own, the scenario's links are the bug's. */
static void write_known_bugs(SimTerminalWriter *writer, const SimRecord *record) {
  gboolean any = FALSE;
  gboolean linked = FALSE;
  SIM_EACH (bug, record->scenario->known_bugs) {
    if (!sim_record_bug_applies(record, bug))
      continue;
    write_known_bug(writer, bug);
    any = TRUE;
    linked |= bug->link != NULL;
  }
  if (any && !linked)
    SIM_EACH (link, record->scenario->links)
      write_pointer(writer, "See", *link);
}

static void write_pointers(SimTerminalWriter *writer, const SimRecord *record) {
  sim_terminal_end_line(writer);
  if (record->result->status != SIM_STATUS_ERROR)
    write_known_bugs(writer, record);
  g_autofree char *frequency =
      record->repeats > 1 && record->result->violations.len > 0 ? sim_line_frequency(record) : NULL;
  write_pointer(writer, "Seen in", frequency);
  write_pointer(writer, "Logs", record->log_dir);
  write_pointer(writer, "Replay", record->replay);
}

static gboolean needs_diagnosis(const SimRecord *record, SimTerminalStyle style) {
  switch (record->result->status) {
  case SIM_STATUS_PASSED:
    return style.verbose;
  case SIM_STATUS_REPRODUCED:
    return style.verbose || style.explain_reproduced || record->counts_as_failure;
  case SIM_STATUS_FIXED:
    return style.verbose || record->counts_as_failure;
  case SIM_STATUS_SKIPPED:
    return FALSE;
  default:
    return TRUE;
  }
}

/* Returns a new string with all that a diagnosis says between its title and its pointers. */
static char *account_of(const SimRecord *record, SimTerminalStyle style) {
  const SimResult *result = record->result;
  SimTerminalWriter writer = {.out = g_string_new(NULL), .colour = style.colour};
  write_place(&writer, record);
  write_cause(&writer, sim_result_cause(result));
  write_reason(&writer, record);

  if (result->events.len > 0 && (style.verbose || result->status != SIM_STATUS_FIXED)) {
    g_auto(SimCause) cause = {0};
    sim_cause_init(&cause, record);
    sim_cause_write_timeline(&cause, &writer, style.verbose);
    sim_cause_write_mounts(&cause, &writer);
  }
  write_list(&writer, "Consequences", sim_result_consequences(result), SIM_STYLE_BAD,
             style.verbose);
  if (style.verbose)
    write_list(&writer, "Warnings", result->warnings, SIM_STYLE_WARNING, TRUE);
  return g_string_free(writer.out, FALSE);
}

static void write_same_as(SimTerminalWriter *writer, const SimRecord *record,
                          const SimRecord *earlier) {
  g_autofree char *target = sim_record_target(earlier);
  sim_terminal_tab(writer, MARGIN);
  sim_terminal_put(writer, SIM_STYLE_BOLD, "%s:%u:", record->scenario->file,
                   sim_record_pos(record).line);
  writer->hang = INDENT;
  sim_terminal_phrase(writer, SIM_STYLE_PLAIN, "%s just as on %s", sim_record_status(record),
                      target);
  sim_terminal_end_line(writer);
}

void sim_terminal_diagnoses(GString *out, SimRecords records, SimTerminalStyle style) {
  SimTerminalWriter writer = {.out = out, .colour = style.colour};
  const SimRecord *told = NULL;
  g_autofree char *told_account = NULL;
  SIM_EACH (record, records) {
    if (!needs_diagnosis(record, style))
      continue;
    g_autofree char *account = account_of(record, style);
    write_title(&writer, record);
    if (told != NULL && told->scenario == record->scenario && g_str_equal(account, told_account)) {
      write_same_as(&writer, record, told);
    } else {
      g_string_append(out, account);
      g_free(told_account);
      told_account = g_steal_pointer(&account);
      told = record;
    }
    write_pointers(&writer, record);
    sim_terminal_blank_line(&writer);
  }
}

void sim_terminal_diagnosis(GString *out, const SimRecord *record, SimTerminalStyle style) {
  SimRecord only = *record;
  sim_terminal_diagnoses(out, (SimRecords){&only, 1}, style);
}

char *sim_terminal_quote(const SimRecord *record) {
  GString *text = g_string_new(NULL);
  sim_terminal_diagnosis(text, record, (SimTerminalStyle){.explain_reproduced = TRUE});
  return g_strstrip(g_string_free(text, FALSE));
}
