/* JUnit XML: a suite for each file, and a case for each run. It keeps to the schema of Jenkins's
 * xUnit plugin, junit-10.xsd, which allows few attributes. */
#include "base/text.h"
#include "report/facts.h"
#include "report/report.h"
#include "report/terminal.h"

typedef enum {
  OUTCOME_FINE,
  OUTCOME_FAILURE,
  OUTCOME_ERROR,
  OUTCOME_SKIPPED,
  N_OUTCOMES,
} Outcome;

static const char *const outcome_elements[] = {NULL, "failure", "error", "skipped"};

static Outcome outcome_of(const SimRecord *record) {
  if (record->result->status == SIM_STATUS_ERROR)
    return OUTCOME_ERROR;
  if (record->counts_as_failure)
    return OUTCOME_FAILURE;
  /* JUnit has no known failures. Like pytest with its own, this has them skipped. */
  SimStatus status = record->result->status;
  return status == SIM_STATUS_SKIPPED || status == SIM_STATUS_REPRODUCED ? OUTCOME_SKIPPED
                                                                         : OUTCOME_FINE;
}

/* XML cannot hold most control characters, even as references, so they are spelled out. */
static void append_attribute(GString *out, const char *name, const char *value) {
  g_autofree char *plain = sim_text_plain(value);
  g_autofree char *escaped = g_markup_escape_text(plain, -1);
  g_string_append_printf(out, " %s=\"%s\"", name, escaped);
}

static void append_time(GString *out, SimDuration wall) {
  g_string_append_printf(out, " time=\"%" G_GINT64_FORMAT ".%03d\"", wall / SIM_SECOND,
                         (int)(wall % SIM_SECOND / SIM_MILLISECOND));
}

/* `file` is NULL for the root, which may not count what was skipped. */
static void open_group(GString *out, const char *file, SimRecords records) {
  guint counts[N_OUTCOMES] = {0};
  SimDuration wall = 0;
  for (guint i = 0; i < records.len; i++) {
    counts[outcome_of(&records.items[i])]++;
    wall += records.items[i].wall;
  }
  g_string_append(out, file != NULL ? "  <testsuite" : "<testsuites");
  append_attribute(out, "name", file != NULL ? file : "stagesim");
  g_string_append_printf(out, " tests=\"%u\" failures=\"%u\" errors=\"%u\"", records.len,
                         counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR]);
  if (file != NULL) {
    g_string_append_printf(out, " skipped=\"%u\"", counts[OUTCOME_SKIPPED]);
    append_attribute(out, "file", file);
  }
  append_time(out, wall);
  g_string_append(out, ">\n");
}

static void append_case(GString *out, const SimRecord *record) {
  g_autofree char *title = sim_record_title(record);
  g_string_append(out, "    <testcase");
  append_attribute(out, "name", title);
  append_attribute(out, "classname", record->scenario->file);
  append_time(out, record->wall);

  Outcome outcome = outcome_of(record);
  g_autofree char *diagnosis = sim_terminal_quote(record);
  if (outcome == OUTCOME_FINE && *diagnosis == '\0') {
    g_string_append(out, "/>\n");
    return;
  }
  const char *element = outcome == OUTCOME_FINE ? "system-out" : outcome_elements[outcome];
  g_string_append_printf(out, ">\n      <%s", element);
  if (outcome != OUTCOME_FINE) {
    g_autofree char *gist = record->result->status == SIM_STATUS_REPRODUCED
                                ? sim_record_known_failure(record)
                                : sim_record_gist(record);
    append_attribute(out, "message", gist);
    append_attribute(out, "type", sim_record_status(record));
  }
  g_autofree char *body = g_markup_escape_text(diagnosis, -1);
  g_string_append_printf(out, ">%s</%s>\n    </testcase>\n", body, element);
}

void sim_report_junit(GString *out, SimRecords records) {
  g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  open_group(out, NULL, records);
  for (guint next = 0; next < records.len;) {
    SimRecords suite = {.items = &records.items[next]};
    const char *file = suite.items->scenario->file;
    for (; next < records.len && g_str_equal(records.items[next].scenario->file, file); next++)
      suite.len++;
    open_group(out, file, suite);
    for (guint i = 0; i < suite.len; i++)
      append_case(out, &suite.items[i]);
    g_string_append(out, "  </testsuite>\n");
  }
  g_string_append(out, "</testsuites>\n");
}
