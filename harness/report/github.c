/* Workflow commands for GitHub Actions, one line each. */
#include "base/text.h"
#include "report/facts.h"
#include "report/report.h"

enum {
  MOST_ANNOTATIONS = 10, /* GitHub drops further ones of a step without a word. */
};

/* Appends plain text, with each character of `special` percent-encoded. */
static void append_encoded(GString *out, const char *text, const char *special) {
  g_autofree char *plain = sim_text_plain(text);
  for (const char *at = plain; *at != '\0'; at++) {
    if (strchr(special, *at) != NULL)
      g_string_append_printf(out, "%%%02X", (guchar)*at);
    else
      g_string_append_c(out, *at);
  }
}

static void append_property(GString *out, const char *name, const char *value) {
  g_string_append(out, name);
  append_encoded(out, value, "%:,");
}

static void append_paragraph(GString *out, const char *label, const char *text) {
  if (text == NULL)
    return;
  g_string_append_printf(out, "%%0A%s", label);
  append_encoded(out, text, "%");
}

static void append_annotation(GString *out, const char *level, const SimRecord *record) {
  const SimResult *result = record->result;
  g_autofree char *title = sim_record_title(record);
  g_autofree char *gist = sim_record_gist(record);
  const char *file = record->scenario->file;
  while (g_str_has_prefix(file, "./"))
    file += 2;

  g_string_append_printf(out, "::%s ", level);
  append_property(out, "file=", file);
  g_string_append_printf(out, ",line=%u", sim_record_pos(record).line);
  append_property(out, ",title=", title);
  g_string_append_printf(out, "::%s: ", sim_record_status(record));
  append_encoded(out, gist, "%");
  if (result->status == SIM_STATUS_FAILED && result->violations.len > 0)
    append_paragraph(out, "", result->reason);
  append_paragraph(out, "Replay: ", record->replay);
  g_string_append_c(out, '\n');
}

static gboolean is_error(const SimRecord *record) {
  return record->counts_as_failure || record->result->status == SIM_STATUS_ERROR;
}

void sim_report_github(GString *out, SimRecords records) {
  g_autoptr(GPtrArray) annotated = g_ptr_array_new();
  SIM_EACH (record, records)
    if (is_error(record))
      g_ptr_array_add(annotated, record);
  guint errors = annotated->len;
  SIM_EACH (record, records)
    if (!is_error(record) && record->result->status == SIM_STATUS_FIXED)
      g_ptr_array_add(annotated, record);

  guint shown = annotated->len > MOST_ANNOTATIONS ? MOST_ANNOTATIONS - 1 : annotated->len;
  for (guint i = 0; i < shown; i++)
    append_annotation(out, i < errors ? "error" : "warning", annotated->pdata[i]);
  if (shown < annotated->len)
    g_string_append_printf(out,
                           "::%s title=stagesim::%u more runs are not annotated; see the log\n",
                           shown < errors ? "error" : "warning", annotated->len - shown);
}
