#include "report/compare.h"

#include "base/text.h"
#include "report/facts.h"
#include "report/line.h"
#include "runner/comparison.h"

enum {
  ROWS_BEFORE = 3, /* Shown on either side of the first that differs. */
  ROWS_AFTER = 2,
  MARGIN = 2,
  LEFT_COLUMN = 4,
  RIGHT_COLUMN = 53,
  COLUMN_WIDTH = SIM_PAGE_WIDTH - RIGHT_COLUMN,
};

/* Writes as much of a cell as one line holds, breaking a path after a slash. Returns the rest. */
static const char *write_cell_line(SimTerminalWriter *writer, SimTextStyle style, const char *text,
                                   guint width) {
  gsize line = strcspn(text, "\n");
  gsize length = MIN(line, sim_text_fit(text, width));
  const char *slash = length < line ? memrchr(text, '/', length) : NULL;
  if (slash != NULL)
    length = (gsize)(slash - text) + 1;
  sim_terminal_put(writer, style, "%.*s", (int)length, text);
  return text + length + (text[length] == '\n');
}

static void write_row(SimTerminalWriter *writer, SimTextStyle style, gboolean marked,
                      const char *left, const char *right) {
  g_autofree char *plain_left = sim_text_plain_lines(left != NULL ? left : "(nothing)");
  g_autofree char *plain_right = sim_text_plain_lines(right != NULL ? right : "(nothing)");
  const char *rest[] = {plain_left, plain_right};
  if (marked) {
    sim_terminal_tab(writer, MARGIN);
    sim_terminal_put(writer, style, "✗");
  }
  for (guint indent = 0; *rest[0] != '\0' || *rest[1] != '\0'; indent = 2) {
    for (guint side = 0; side < 2; side++) {
      sim_terminal_tab(writer, (side == 0 ? LEFT_COLUMN : RIGHT_COLUMN) + indent);
      rest[side] = write_cell_line(writer, style, rest[side], COLUMN_WIDTH - indent);
    }
    sim_terminal_end_line(writer);
  }
}

static void write_difference(SimTerminalWriter *writer, const SimTopic *topic, guint row) {
  sim_terminal_heading(writer, topic->title);
  write_row(writer, SIM_STYLE_BOLD, FALSE, "model", "real");
  guint start = row - MIN(row, ROWS_BEFORE);
  if (start > 0)
    write_row(writer, SIM_STYLE_FAINT, FALSE, "…", "…");
  for (guint i = start; i < MIN(row + 1 + ROWS_AFTER, sim_topic_count_rows(topic)); i++) {
    SimTextStyle style = i < row ? SIM_STYLE_FAINT : SIM_STYLE_PLAIN;
    write_row(writer, i == row ? SIM_STYLE_BAD : style, i == row, sim_topic_row(topic, 0, i),
              sim_topic_row(topic, 1, i));
  }
}

static void write_outcome(SimTerminalWriter *writer, const char *label, const SimRecord *record) {
  g_autofree char *gist = sim_record_gist(record);
  sim_terminal_heading(writer, label);
  sim_terminal_tab(writer, LEFT_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s%s", sim_record_status(record),
                   *gist != '\0' ? "," : "");
  sim_terminal_words(writer, SIM_STYLE_PLAIN, gist);
  sim_terminal_end_line(writer);
  const char *const pointers[][2] = {{"logs:", record->log_dir}, {"replay:", record->replay}};
  for (guint i = 0; i < G_N_ELEMENTS(pointers); i++) {
    if (pointers[i][1] == NULL)
      continue;
    sim_terminal_tab(writer, LEFT_COLUMN);
    sim_terminal_put(writer, SIM_STYLE_PLAIN, "%s %s", pointers[i][0], pointers[i][1]);
    sim_terminal_end_line(writer);
  }
}

void sim_terminal_comparison(GString *out, const SimRecord *model, const SimRecord *real,
                             SimTerminalStyle style) {
  if (!sim_record_has_verdict(model) || !sim_record_has_verdict(real)) {
    const SimRecord *unmade = sim_record_has_verdict(real) ? model : real;
    sim_terminal_line(out, unmade, style);
    sim_terminal_diagnosis(out, unmade, style);
    return;
  }

  SimTerminalWriter writer = {.out = out, .colour = style.colour};
  g_autoptr(GPtrArray) topics = sim_results_compare(real->scenario, model->result, real->result);
  guint row = 0;
  const SimTopic *topic = sim_topics_first_difference(topics, &row);
  if (topic == NULL) {
    sim_line_begin(&writer, SIM_STYLE_GOOD, "agree", real);
    sim_terminal_put(&writer, SIM_STYLE_FAINT, " (%s)", sim_record_status(real));
    sim_terminal_end_line(&writer);
    return;
  }
  sim_line_begin(&writer, SIM_STYLE_BAD, "differ", real);
  sim_terminal_end_line(&writer);
  write_difference(&writer, topic, row);
  g_autofree char *closest = g_strdup_printf(
      "On the model, the closest of %" G_GUINT64_FORMAT " schedules", model->repeats);
  write_outcome(&writer, model->repeats > 1 ? closest : "On the model", model);
  write_outcome(&writer, "On the binary", real);
  sim_terminal_end_line(&writer);
}
