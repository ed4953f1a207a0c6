#include "report/compare.h"

#include "base/text.h"
#include "report/facts.h"
#include "report/line.h"

enum {
  ROWS_BEFORE = 3, /* Shown on either side of the first that differs. */
  ROWS_AFTER = 2,
  MARGIN = 2,
  LEFT_COLUMN = 4,
  RIGHT_COLUMN = 53,
  COLUMN_WIDTH = SIM_PAGE_WIDTH - RIGHT_COLUMN,
};

/* One thing on which two runs must agree, as the rows that each has for it. A row may have several
 * lines. */
typedef struct {
  char *title;
  GPtrArray *rows[2];
} Topic;

static void free_topic(gpointer data) {
  Topic *topic = data;
  g_free(topic->title);
  g_ptr_array_unref(topic->rows[0]);
  g_ptr_array_unref(topic->rows[1]);
  g_free(topic);
}

static Topic *add_topic(GPtrArray *topics, const char *title) {
  Topic *topic = g_new(Topic, 1);
  *topic =
      (Topic){g_strdup(title),
              {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)}};
  g_ptr_array_add(topics, topic);
  return topic;
}

static char *describe_call(const SimEvent *call) {
  GString *row = g_string_new(sim_name_of(&sim_call_names, call->call));
  if (call->code != SIM_CODE_OK)
    g_string_append_printf(row, " → %s", sim_name_of(&sim_code_names, call->code));
  if (call->staging_path != NULL)
    g_string_append_printf(row, "\n%s", call->staging_path);
  if (call->path != NULL)
    g_string_append_printf(row, "\n%s", call->path);
  return g_string_free(row, FALSE);
}

static void add_calls(GPtrArray *topics, const SimResult *const runs[2]) {
  g_autoptr(GHashTable) by_title = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < runs[side]->events.len; i++) {
      const SimEvent *call = runs[side]->events.items[i];
      if (call->kind != SIM_EVENT_CALL || !call->changed)
        continue;
      g_autofree char *title = g_strdup_printf(
          "Calls that changed %s%s%s", call->volume != NULL ? call->volume : "the backend",
          call->node != NULL ? " on " : "", call->node != NULL ? call->node : "");
      Topic *topic = g_hash_table_lookup(by_title, title);
      if (topic == NULL) {
        topic = add_topic(topics, title);
        g_hash_table_insert(by_title, topic->title, topic);
      }
      g_ptr_array_add(topic->rows[side], describe_call(call));
    }
  }
}

static void add_placements(GPtrArray *rows, SimPlacements placements) {
  SIM_EACH (at, placements) {
    const char *volume = at->volume != NULL ? at->volume : "the node's own disk";
    g_ptr_array_add(rows,
                    g_strdup_printf("%s: %s%s%s", at->node, volume, at->path != NULL ? "\n" : "",
                                    at->path != NULL ? at->path : ""));
  }
  g_ptr_array_sort(rows, sim_compare_strings);
}

/* Calls come first: where they differ, they are why the rest does. */
static GPtrArray *list_topics(const SimResult *a, const SimResult *b) {
  const SimResult *const runs[] = {a, b};
  GPtrArray *topics = g_ptr_array_new_with_free_func(free_topic);
  add_calls(topics, runs);
  Topic *mounts = add_topic(topics, "Mounts at the end");
  Topic *attachments = add_topic(topics, "Attachments at the end");
  Topic *jobs = add_topic(topics, "Jobs at the end");
  Topic *status = add_topic(topics, "Status");
  for (guint side = 0; side < 2; side++) {
    add_placements(mounts->rows[side], runs[side]->mounts);
    add_placements(attachments->rows[side], runs[side]->attachments);
    SIM_EACH (job, runs[side]->jobs)
      g_ptr_array_add(jobs->rows[side], g_strdup_printf("%s: %s", job->key, job->value));
    g_ptr_array_sort(jobs->rows[side], sim_compare_strings);
    g_ptr_array_add(status->rows[side],
                    g_strdup(sim_name_of(&sim_status_names, runs[side]->status)));
  }
  return topics;
}

static const char *row_at(const Topic *topic, guint side, guint index) {
  return index < topic->rows[side]->len ? topic->rows[side]->pdata[index] : NULL;
}

static guint row_count(const Topic *topic) {
  return MAX(topic->rows[0]->len, topic->rows[1]->len);
}

static gboolean differs_at(const Topic *topic, guint index) {
  return g_strcmp0(row_at(topic, 0, index), row_at(topic, 1, index)) != 0;
}

static const Topic *first_difference(const GPtrArray *topics, guint *out_row) {
  for (guint i = 0; i < topics->len; i++)
    for (*out_row = 0; *out_row < row_count(topics->pdata[i]); ++*out_row)
      if (differs_at(topics->pdata[i], *out_row))
        return topics->pdata[i];
  return NULL;
}

gboolean sim_results_agree(const SimResult *a, const SimResult *b) {
  g_autoptr(GPtrArray) topics = list_topics(a, b);
  guint row = 0;
  return first_difference(topics, &row) == NULL;
}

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

static void write_difference(SimTerminalWriter *writer, const Topic *topic, guint row) {
  sim_terminal_heading(writer, topic->title);
  write_row(writer, SIM_STYLE_BOLD, FALSE, "model", "real");
  guint start = row - MIN(row, ROWS_BEFORE);
  if (start > 0)
    write_row(writer, SIM_STYLE_FAINT, FALSE, "…", "…");
  for (guint i = start; i < MIN(row + 1 + ROWS_AFTER, row_count(topic)); i++) {
    SimTextStyle style = i < row ? SIM_STYLE_FAINT : SIM_STYLE_PLAIN;
    write_row(writer, i == row ? SIM_STYLE_BAD : style, i == row, row_at(topic, 0, i),
              row_at(topic, 1, i));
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
  g_autoptr(GPtrArray) topics = list_topics(model->result, real->result);
  guint row = 0;
  const Topic *topic = first_difference(topics, &row);
  if (topic == NULL) {
    sim_line_begin(&writer, SIM_STYLE_GOOD, "agree", real);
    sim_terminal_put(&writer, SIM_STYLE_FAINT, " (%s)", sim_record_status(real));
    sim_terminal_end_line(&writer);
    return;
  }
  sim_line_begin(&writer, SIM_STYLE_BAD, "differ", real);
  sim_terminal_end_line(&writer);
  write_difference(&writer, topic, row);
  write_outcome(&writer, "On the model", model);
  write_outcome(&writer, "On the binary", real);
  sim_terminal_end_line(&writer);
}
