#include "report/terminal.h"

#include "base/text.h"
#include "report/facts.h"
#include "report/line.h"

enum {
  TARGET_COLUMN = 12,
  NAME_COLUMN = 26,
  REAL_NAME_COLUMN = 31,
  MOST_RECALLED = 20,
  LONGEST_SYMPTOM = 200,
};

static const SimTextStyle status_styles[] = {
    [SIM_STATUS_PASSED] = SIM_STYLE_GOOD,   [SIM_STATUS_REPRODUCED] = SIM_STYLE_KNOWN,
    [SIM_STATUS_FIXED] = SIM_STYLE_WARNING, [SIM_STATUS_FAILED] = SIM_STYLE_BAD,
    [SIM_STATUS_SKIPPED] = SIM_STYLE_FAINT, [SIM_STATUS_ERROR] = SIM_STYLE_BAD,
};

void sim_line_begin(SimTerminalWriter *writer, SimTextStyle style, const char *verdict,
                    const SimRecord *record) {
  g_autofree char *target = sim_record_target(record);
  sim_terminal_put(writer, style, "%s", verdict);
  sim_terminal_tab(writer, TARGET_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s", target);
  sim_terminal_tab(writer, sim_record_is_real(record) ? REAL_NAME_COLUMN : NAME_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s", record->scenario->name);
}

static void begin_line(SimTerminalWriter *writer, const SimRecord *record) {
  SimTextStyle style =
      record->counts_as_failure ? SIM_STYLE_BAD : status_styles[record->result->status];
  sim_line_begin(writer, style, sim_record_status(record), record);
}

char *sim_line_frequency(const SimRecord *record) {
  return g_strdup_printf("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " %s", record->occurrences,
                         record->repeats, sim_record_is_real(record) ? "runs" : "schedules");
}

/* Returns a new string, or NULL. The default schedules go unmentioned where all went as expected.
 */
static char *count_runs(const SimRecord *record) {
  if (record->repeats <= 1)
    return NULL;
  if (record->occurrences < record->repeats || record->result->status == SIM_STATUS_FAILED)
    return sim_line_frequency(record);
  if (record->searched && record->result->status != SIM_STATUS_FIXED)
    return NULL;
  return g_strdup_printf("%" G_GUINT64_FORMAT " seeds", record->repeats);
}

/* Returns a new string with what the run's line says after its name. */
static char *remark_on(const SimRecord *record) {
  const SimResult *result = record->result;
  const SimViolation *chief = sim_record_chief_violation(record);
  if (result->status == SIM_STATUS_SKIPPED)
    return sim_record_gist(record);

  g_autofree char *count = count_runs(record);
  GString *remark = g_string_new(NULL);
  if (chief != NULL && result->status != SIM_STATUS_ERROR)
    g_string_printf(remark, "%s at step %u", sim_name_of(&sim_rule_names, chief->rule),
                    chief->step);
  if (count != NULL)
    g_string_append_printf(remark, "%s%s", remark->len > 0 ? ", " : "", count);
  return g_string_free(remark, FALSE);
}

/* A scenario's name is often the right behaviour, so after "reproduced" it would read backwards. */
static void write_symptom(SimTerminalWriter *writer, const SimRecord *record, gboolean wrap) {
  const SimKnownBug *bug = sim_record_worst_bug(record);
  const SimViolation *chief = sim_record_chief_violation(record);
  if (bug == NULL)
    return;
  g_autofree char *text = sim_text_plain(bug->symptom != NULL ? bug->symptom : chief->message);
  gsize kept = sim_text_fit(text, LONGEST_SYMPTOM);
  g_autofree char *told = g_strdup_printf("%.*s%s", (int)kept, text, text[kept] != '\0' ? "…" : "");
  if (!wrap) {
    sim_terminal_put(writer, SIM_STYLE_PLAIN, ". Bug: %s", told);
    return;
  }
  sim_terminal_end_line(writer);
  sim_terminal_tab(writer, TARGET_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_KNOWN, "Bug:");
  sim_terminal_words(writer, SIM_STYLE_PLAIN, told);
}

void sim_terminal_line(GString *out, const SimRecord *record, SimTerminalStyle style) {
  SimTerminalWriter writer = {.out = out, .colour = style.colour};
  begin_line(&writer, record);
  g_autofree char *remark = remark_on(record);
  if (*remark != '\0')
    sim_terminal_put(&writer, SIM_STYLE_FAINT, " (%s)", remark);
  write_symptom(&writer, record, style.wrap);
  sim_terminal_end_line(&writer);
}

/* In a long report the failures have scrolled away by the end. */
static void recall_failures(SimTerminalWriter *writer, SimRecords records) {
  guint failures = 0;
  SIM_EACH (record, records) {
    if (!record->counts_as_failure || failures++ >= MOST_RECALLED)
      continue;
    g_autofree char *target = sim_record_target(record);
    sim_terminal_put(writer, SIM_STYLE_BAD, "✗");
    sim_terminal_put(writer, SIM_STYLE_PLAIN, " %s:%u: %s on %s", record->scenario->file,
                     sim_record_pos(record).line, sim_record_status(record), target);
    sim_terminal_end_line(writer);
  }
  if (failures > MOST_RECALLED) {
    sim_terminal_put(writer, SIM_STYLE_FAINT, "… and %u more", failures - MOST_RECALLED);
    sim_terminal_end_line(writer);
  }
}

/* The count is not worded "3 passed, 1 failed", which tools that read a build's log would take for
 * the total of the test suite that ran stagesim. */
void sim_terminal_summary(GString *out, SimRecords records, SimTerminalStyle style) {
  SimTerminalWriter writer = {.out = out, .colour = style.colour};
  guint counts[G_N_ELEMENTS(status_styles)] = {0};
  SIM_EACH (record, records)
    counts[record->result->status]++;

  sim_terminal_blank_line(&writer);
  if (records.len > 1)
    recall_failures(&writer, records);
  const char *plural = records.len == 1 ? "" : "s";
  sim_terminal_put(&writer, SIM_STYLE_BOLD, "Verdict%s of %u run%s", plural, records.len, plural);
  const char *separator = ":";
  for (guint status = 0; status < G_N_ELEMENTS(counts); status++) {
    if (counts[status] == 0)
      continue;
    sim_terminal_put(&writer, SIM_STYLE_PLAIN, "%s ", separator);
    sim_terminal_put(&writer, status_styles[status], "%s ×%u",
                     sim_name_of(&sim_status_names, status), counts[status]);
    separator = ",";
  }
  sim_terminal_end_line(&writer);
}
