/* The Test Anything Protocol, version 13. */
#include "base/text.h"
#include "report/facts.h"
#include "report/report.h"
#include "report/terminal.h"

/* Appends plain text, with a backslash before each character of `special`. */
static void append_escaped(GString *out, const char *text, const char *special) {
  g_autofree char *plain = sim_text_plain(text);
  for (const char *at = plain; *at != '\0'; at++) {
    if (strchr(special, *at) != NULL)
      g_string_append_c(out, '\\');
    g_string_append_c(out, *at);
  }
}

static void append_yaml_text(GString *out, const char *key, const char *text) {
  g_string_append_printf(out, "  %s: \"", key);
  append_escaped(out, text, "\\\"");
  g_string_append(out, "\"\n");
}

static void append_details(GString *out, const SimRecord *record, const char *gist) {
  g_string_append_printf(out, "  ---\n  status: %s\n", sim_record_status(record));
  append_yaml_text(out, "message", gist);
  append_yaml_text(out, "file", record->scenario->file);
  g_string_append_printf(out, "  line: %u\n", sim_record_pos(record).line);
  if (record->replay != NULL)
    append_yaml_text(out, "replay", record->replay);
  g_string_append(out, "  ...\n");
}

static void append_comments(GString *out, const SimRecord *record) {
  g_autofree char *diagnosis = sim_terminal_quote(record);
  g_auto(GStrv) lines = g_strsplit(diagnosis, "\n", 0);
  for (char **line = lines; *line != NULL; line++)
    g_string_append_printf(out, "#%s%s\n", **line != '\0' ? " " : "", *line);
}

static void append_test(GString *out, const SimRecord *record, guint number) {
  SimStatus status = record->result->status;
  gboolean failed = record->counts_as_failure || status == SIM_STATUS_ERROR;
  g_autofree char *title = sim_record_title(record);
  g_autofree char *gist =
      status == SIM_STATUS_REPRODUCED ? sim_record_known_failure(record) : sim_record_gist(record);

  /* A bare "#" in the name would start a directive, and "# TODO" would turn a failure into none. */
  gboolean known = status == SIM_STATUS_REPRODUCED && !failed;
  g_string_append_printf(out, "%s %u - ", failed || known ? "not ok" : "ok", number);
  append_escaped(out, title, "\\#");
  if (known || (status == SIM_STATUS_SKIPPED && !failed)) {
    g_string_append(out, known ? " # TODO " : " # SKIP ");
    append_escaped(out, gist, "\\#");
  }
  g_string_append_c(out, '\n');

  if (failed || status == SIM_STATUS_REPRODUCED || status == SIM_STATUS_FIXED)
    append_details(out, record, gist);
  if (failed)
    append_comments(out, record);
}

void sim_report_tap(GString *out, SimRecords records) {
  g_string_append_printf(out, "TAP version 13\n1..%u%s\n", records.len,
                         records.len == 0 ? " # SKIP no runs" : "");
  for (guint i = 0; i < records.len; i++)
    append_test(out, &records.items[i], i + 1);
}
