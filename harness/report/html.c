/* The HTML report: page/page.html, with each {{NAME}} filled in. The page's script draws it from
 * the JSON report, and sets all of that as text, never as markup. */
#include "report/facts.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/report.h"

/* The policy names the page's own style and script by digest, so nothing else can run. */
static void append_digest(GString *out, const unsigned char *text) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, text, -1);
  guint8 digest[32];
  gsize length = sizeof digest;
  g_checksum_get_digest(checksum, digest, &length);
  g_autofree char *encoded = g_base64_encode(digest, length);
  g_string_append_printf(out, "sha256-%s", encoded);
}

/* How many rules are more harmful. */
static guint harm_rank(SimRule rule) {
  guint rank = 0;
  for (guint other = 0; other < SIM_N_RULES; other++)
    rank += sim_rule_compare_harm(other, rule) < 0;
  return rank;
}

/* What the page needs beyond the JSON report. */
static void append_extras(GString *out, SimRecords records) {
  g_auto(SimJsonWriter) json = {0};
  sim_json_writer_init(&json, out);
  sim_json_open(&json, NULL, '{');
  sim_json_open(&json, "runs", '[');
  SIM_EACH (record, records) {
    const SimViolation *chief = sim_record_chief_violation(record);
    const SimKnownBug *bug = sim_record_worst_bug(record);
    JsonObject *row = json_object_new();
    sim_json_set_text(row, "rule",
                      chief != NULL ? sim_name_of(&sim_rule_names, chief->rule) : NULL);
    sim_json_set_text(row, "symptom", bug != NULL ? bug->symptom : NULL);
    sim_json_set_text(row, "impact",
                      bug != NULL ? sim_name_of(&sim_impact_names, sim_known_bug_impact(bug))
                                  : NULL);
    json_object_set_int_member(row, "harm_rank",
                               chief != NULL ? harm_rank(chief->rule) : SIM_N_RULES);
    sim_json_set_text(row, "fixture", record->scenario->fixture.file);
    sim_json_set_text(row, "replay", record->replay);
    sim_json_set_text(row, "logs", record->log_dir);
    sim_json_row(&json, NULL, row);
  }
  sim_json_close(&json, ']');
  sim_json_close(&json, '}');
}

/* Inside a script element only "<" has meaning, and in JSON it can only be part of a string. */
static void append_data(GString *out, void (*write)(GString *, SimRecords), SimRecords records) {
  g_autoptr(GString) json = g_string_new(NULL);
  write(json, records);
  g_auto(GStrv) pieces = g_strsplit_set(json->str, "<", 0);
  g_autofree char *escaped = g_strjoinv("\\u003c", pieces);
  g_string_append(out, escaped);
}

static void fill(GString *out, const char *name, SimRecords records) {
  if (g_str_equal(name, "STYLE"))
    g_string_append(out, (const char *)sim_page_style);
  else if (g_str_equal(name, "SCRIPT"))
    g_string_append(out, (const char *)sim_page_script);
  else if (g_str_equal(name, "STYLE_DIGEST"))
    append_digest(out, sim_page_style);
  else if (g_str_equal(name, "SCRIPT_DIGEST"))
    append_digest(out, sim_page_script);
  else if (g_str_equal(name, "REPORT"))
    append_data(out, sim_report_json, records);
  else if (g_str_equal(name, "EXTRAS"))
    append_data(out, append_extras, records);
  else
    g_assert_not_reached();
}

void sim_report_html(GString *out, SimRecords records) {
  g_auto(GStrv) parts = g_regex_split_simple("{{(\\w+)}}", (const char *)sim_page_html, 0, 0);
  for (guint i = 0; parts[i] != NULL; i++) {
    if (i % 2 == 0)
      g_string_append(out, parts[i]);
    else
      fill(out, parts[i], records);
  }
}
