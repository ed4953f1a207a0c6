/* The account of one run from which a person can understand what broke. */
#include "report/facts.h"
#include "report/story.h"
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

static void write_title(SimPen *pen, const SimRecord *record) {
  g_autofree char *title = sim_record_title(record);
  sim_pen_blank_line(pen);
  sim_pen_put(pen, SIM_INK_FAINT, "──");
  pen->hang = pen->column + 1;
  sim_pen_words(pen, SIM_INK_BOLD, title);
  g_autoptr(GString) rule = g_string_new(NULL);
  for (guint column = pen->column + 1; column < SIM_PAGE_WIDTH; column++)
    g_string_append(rule, "─");
  if (rule->len > 0)
    sim_pen_phrase(pen, SIM_INK_FAINT, "%s", rule->str);
  sim_pen_end_line(pen);
  sim_pen_end_line(pen);
}

static void write_place(SimPen *pen, const SimRecord *record) {
  const SimViolation *chief = sim_record_chief_violation(record);
  sim_pen_tab(pen, MARGIN);
  sim_pen_put(pen, SIM_INK_BOLD, "%s:%u:", record->scenario->file, sim_record_pos(record).line);
  pen->hang = INDENT;
  if (chief == NULL) {
    sim_pen_phrase(pen, SIM_INK_PLAIN, "%s", sim_record_status(record));
    sim_pen_end_line(pen);
    return;
  }
  sim_pen_phrase(pen, SIM_INK_PLAIN, "%s at step %u", sim_record_status(record), chief->step);
  sim_pen_end_line(pen);
  sim_pen_tab(pen, INDENT);
  sim_pen_words(pen, SIM_INK_PLAIN, sim_record_step_text(record, chief->step));
  sim_pen_end_line(pen);
}

/* Writes text that may have several lines, each from where the first began. */
static void write_lines(SimPen *pen, SimInk ink, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  guint column = pen->hang;
  for (char **line = lines; *line != NULL; line++) {
    if (line != lines && **line == '\0')
      continue;
    if (line != lines) {
      sim_pen_end_line(pen);
      sim_pen_tab(pen, column);
    }
    sim_pen_words(pen, ink, *line);
  }
  sim_pen_end_line(pen);
}

static void write_remainder(SimPen *pen, guint all, guint shown) {
  if (all == shown)
    return;
  sim_pen_tab(pen, INDENT);
  sim_pen_put(pen, SIM_INK_FAINT, "… and %u more", all - shown);
  sim_pen_end_line(pen);
}

static void write_cause(SimPen *pen, SimViolations cause) {
  if (cause.len == 0)
    return;
  guint all = cause.len;
  cause.len = MIN(all, SIM_STORY_VIOLATIONS);
  guint widest = 0;
  SIM_EACH (violation, cause)
    widest = MAX(widest, sim_pen_measure(rule_name(violation->rule)));

  sim_pen_end_line(pen);
  SIM_EACH (violation, cause) {
    sim_pen_tab(pen, MARGIN);
    sim_pen_put(pen, SIM_INK_BAD, "✗ %s", rule_name(violation->rule));
    sim_pen_tab(pen, INDENT + widest + 2);
    sim_pen_words(pen, SIM_INK_PLAIN, violation->message);
    sim_pen_end_line(pen);
  }
  write_remainder(pen, all, cause.len);
}

static void write_reason(SimPen *pen, const SimRecord *record) {
  const SimResult *result = record->result;
  if (result->reason == NULL && result->status != SIM_STATUS_FIXED)
    return;
  g_autofree char *gist = sim_record_gist(record);
  if (result->violations.len > 0)
    sim_pen_blank_line(pen);
  sim_pen_tab(pen, INDENT);
  write_lines(pen, SIM_INK_WARNING, result->reason != NULL ? result->reason : gist);
  if (result->status != SIM_STATUS_FIXED)
    return;
  sim_pen_tab(pen, INDENT);
  write_lines(pen, SIM_INK_PLAIN,
              "If the bug is gone, narrow the entry's `versions`. --allow-fixed accepts the run.");
}

static void write_list(SimPen *pen, const char *title, SimViolations list, SimInk ink,
                       gboolean whole) {
  if (list.len == 0)
    return;
  guint all = list.len;
  list.len = whole ? all : MIN(all, MOST_LISTED);
  sim_pen_heading(pen, title);
  SIM_EACH (violation, list) {
    sim_pen_tab(pen, INDENT);
    sim_pen_put(pen, SIM_INK_PLAIN, "step %u", violation->step);
    sim_pen_tab(pen, VALUE_COLUMN + 1);
    sim_pen_put(pen, ink, "%s:", rule_name(violation->rule));
    sim_pen_words(pen, SIM_INK_PLAIN, violation->message);
    sim_pen_end_line(pen);
  }
  write_remainder(pen, all, list.len);
}

static void write_label(SimPen *pen, const char *label) {
  sim_pen_tab(pen, MARGIN);
  sim_pen_put(pen, SIM_INK_BOLD, "%s", label);
  sim_pen_tab(pen, VALUE_COLUMN);
}

/* The value stays on one line, so that it can be copied. */
static void write_pointer(SimPen *pen, const char *label, const char *value) {
  if (value == NULL)
    return;
  write_label(pen, label);
  sim_pen_put(pen, SIM_INK_PLAIN, "%s", value);
  sim_pen_end_line(pen);
}

static void write_known_bug(SimPen *pen, const SimKnownBug *bug) {
  write_label(pen, "Known bug");
  sim_pen_put(pen, SIM_INK_PLAIN, "%s", rule_name(bug->breaks));
  if (bug->step != 0)
    sim_pen_phrase(pen, SIM_INK_PLAIN, "at step %u", bug->step);
  sim_pen_phrase(pen, SIM_INK_PLAIN, "in %s%s",
                 bug->versions != NULL ? bug->versions : "every version",
                 bug->link != NULL ? "," : "");
  if (bug->link != NULL)
    sim_pen_phrase(pen, SIM_INK_PLAIN, "%s", bug->link);
  sim_pen_end_line(pen);
}

/* Where no entry has a link of its own, the scenario's links are the bug's. */
static void write_known_bugs(SimPen *pen, const SimRecord *record) {
  gboolean any = FALSE;
  gboolean linked = FALSE;
  SIM_EACH (bug, record->scenario->known_bugs) {
    if (!sim_record_bug_applies(record, bug))
      continue;
    write_known_bug(pen, bug);
    any = TRUE;
    linked |= bug->link != NULL;
  }
  if (any && !linked)
    SIM_EACH (link, record->scenario->links)
      write_pointer(pen, "See", *link);
}

static void write_pointers(SimPen *pen, const SimRecord *record) {
  sim_pen_end_line(pen);
  if (record->result->status != SIM_STATUS_ERROR)
    write_known_bugs(pen, record);
  write_pointer(pen, "Logs", record->log_dir);
  write_pointer(pen, "Replay", record->replay);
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
  SimPen pen = {.out = g_string_new(NULL), .colour = style.colour};
  write_place(&pen, record);
  write_cause(&pen, sim_result_cause(result));
  write_reason(&pen, record);

  if (result->events.len > 0 && (style.verbose || result->status != SIM_STATUS_FIXED)) {
    g_auto(SimStory) story = {0};
    sim_story_init(&story, record);
    sim_story_write_timeline(&story, &pen, style.verbose);
    sim_story_write_mounts(&story, &pen);
  }
  write_list(&pen, "Consequences", sim_result_consequences(result), SIM_INK_BAD, style.verbose);
  if (style.verbose)
    write_list(&pen, "Warnings", result->warnings, SIM_INK_WARNING, TRUE);
  return g_string_free(pen.out, FALSE);
}

static void write_same_as(SimPen *pen, const SimRecord *record, const SimRecord *earlier) {
  g_autofree char *target = sim_record_target(earlier);
  sim_pen_tab(pen, MARGIN);
  sim_pen_put(pen, SIM_INK_BOLD, "%s:%u:", record->scenario->file, sim_record_pos(record).line);
  pen->hang = INDENT;
  sim_pen_phrase(pen, SIM_INK_PLAIN, "%s just as on %s", sim_record_status(record), target);
  sim_pen_end_line(pen);
}

void sim_terminal_diagnoses(GString *out, SimRecords records, SimTerminalStyle style) {
  SimPen pen = {.out = out, .colour = style.colour};
  const SimRecord *told = NULL;
  g_autofree char *told_account = NULL;
  SIM_EACH (record, records) {
    if (!needs_diagnosis(record, style))
      continue;
    g_autofree char *account = account_of(record, style);
    write_title(&pen, record);
    if (told != NULL && told->scenario == record->scenario && g_str_equal(account, told_account)) {
      write_same_as(&pen, record, told);
    } else {
      g_string_append(out, account);
      g_free(told_account);
      told_account = g_steal_pointer(&account);
      told = record;
    }
    write_pointers(&pen, record);
    sim_pen_blank_line(&pen);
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
