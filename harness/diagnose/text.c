#include "diagnose/text.h"

enum {
  MOST_FINDINGS = 20,
  MOST_CAUSES = 3,
  RULE_COLUMN = 2,
  LABEL_COLUMN = 4,
  TEXT_COLUMN = 15,
};

void sim_write_sentence(SimTerminalWriter *writer, guint column, SimTextStyle style,
                        const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  sim_terminal_tab(writer, column);
  sim_terminal_words(writer, style, text);
  sim_terminal_end_line(writer);
}

static const char *plural(guint count) {
  return count == 1 ? "" : "s";
}

static void write_label(SimTerminalWriter *writer, const char *label) {
  sim_terminal_tab(writer, LABEL_COLUMN);
  sim_terminal_put(writer, SIM_STYLE_FAINT, "%s", label);
}

static void write_causes(SimTerminalWriter *writer, SimPossibleCauses causes, gboolean verbose) {
  guint shown = verbose ? causes.len : MIN(causes.len, MOST_CAUSES);
  for (guint i = 0; i < shown; i++) {
    const SimBug *bug = causes.items[i].bug;
    g_autofree char *fix = sim_fix_format(&causes.items[i].fix);
    write_label(writer, "Known bug");
    sim_write_sentence(writer, TEXT_COLUMN, SIM_STYLE_KNOWN, "%s", bug->symptom);
    sim_write_sentence(writer, TEXT_COLUMN, SIM_STYLE_PLAIN, "%s%s. %s",
                       fix != NULL ? "Fixed in " : "No release fixes it", fix != NULL ? fix : "",
                       bug->link != NULL ? bug->link : "");
  }
  if (shown < causes.len)
    sim_write_sentence(writer, TEXT_COLUMN, SIM_STYLE_FAINT, "… and %u more, which --verbose lists",
                       causes.len - shown);
}

static void write_finding(SimTerminalWriter *writer, const SimExplainedFinding *explained,
                          gboolean with_causes, gboolean verbose) {
  const SimMountFinding *finding = explained->finding;
  sim_terminal_blank_line(writer);
  sim_terminal_tab(writer, RULE_COLUMN);
  sim_terminal_put(writer, finding->certain ? SIM_STYLE_BAD : SIM_STYLE_WARNING, "%s %s (%s)",
                   finding->certain ? "✗" : "?", sim_name_of(&sim_rule_names, finding->rule),
                   finding->certain ? "certain" : "likely");
  sim_terminal_end_line(writer);
  sim_write_sentence(writer, LABEL_COLUMN, SIM_STYLE_PLAIN, "%s", finding->message);
  if (finding->settle != NULL) {
    write_label(writer, "To settle");
    sim_write_sentence(writer, TEXT_COLUMN, SIM_STYLE_PLAIN, "%s", finding->settle);
  }
  if (with_causes)
    write_causes(writer, explained->causes, verbose);
}

static gboolean same_causes(SimPossibleCauses a, SimPossibleCauses b) {
  for (guint i = 0; i < a.len && a.len == b.len; i++)
    if (a.items[i].bug != b.items[i].bug)
      return FALSE;
  return a.len == b.len;
}

/* Neighbours with the same causes have them listed once, after the last. */
static void write_findings(SimTerminalWriter *writer, const SimNodeDiagnosis *node,
                           gboolean verbose) {
  const SimExplainedFinding *findings = node->findings.items;
  guint shown = verbose ? node->findings.len : MIN(node->findings.len, MOST_FINDINGS);
  for (guint i = 0; i < shown; i++)
    write_finding(writer, &findings[i],
                  i + 1 == shown || !same_causes(findings[i].causes, findings[i + 1].causes),
                  verbose);
  if (shown == node->findings.len)
    return;
  sim_terminal_blank_line(writer);
  sim_write_sentence(writer, RULE_COLUMN, SIM_STYLE_FAINT, "… and %u more, which --verbose lists",
                     node->findings.len - shown);
}

static void write_title(SimTerminalWriter *writer, const SimNodeDiagnosis *node, gboolean several) {
  const SimNodeMounts *mounts = node->mounts;
  const char *title = node->system->dialect->title;
  if (mounts == NULL) {
    sim_write_sentence(writer, 0, SIM_STYLE_BOLD, "%s's claims", title);
    return;
  }
  g_autoptr(GString) text = g_string_new(mounts->table->file);
  if (several)
    g_string_append_printf(text, ":%u", mounts->table->line);
  g_string_append_printf(text, ": %u CSI mount%s of %s", mounts->n_mounts, plural(mounts->n_mounts),
                         title);
  if (node->release.known)
    g_string_append_printf(text, " %s", node->release.likeliest.text);
  if (mounts->name != NULL)
    g_string_append_printf(text, " on %s", mounts->name);
  sim_write_sentence(writer, 0, SIM_STYLE_BOLD, "%s", text->str);
}

static void write_node(SimTerminalWriter *writer, const SimNodeDiagnosis *node, gboolean several,
                       gboolean verbose) {
  write_title(writer, node, several);
  const SimLayout *layout = node->system->layout;
  guint unrecorded = node->mounts != NULL ? node->mounts->n_unrecorded : 0;
  if (unrecorded > 0)
    sim_write_sentence(writer, RULE_COLUMN, SIM_STYLE_WARNING,
                       "The JSON lacks the %s of %u target%s. If `%s` does too, %s leaked.",
                       layout->user_noun, unrecorded, plural(unrecorded), layout->users_command,
                       unrecorded == 1 ? "that has" : "those have");
  write_findings(writer, node, verbose);
  if (node->mounts != NULL)
    sim_write_node_tree(writer, node->mounts, verbose);
  if (node->findings.len > 0)
    sim_write_ways_out(writer, node);
  sim_terminal_blank_line(writer);
}

void sim_diagnosis_write_text(GString *out, const SimDiagnosis *diagnosis, gboolean colour,
                              gboolean verbose) {
  SimTerminalWriter writer = {.out = out, .colour = colour};
  SIM_EACH_LINK (SimNodeDiagnosis, node, diagnosis->nodes)
    write_node(&writer, node, diagnosis->evidence->tables.length > 1, verbose);

  guint n_rows = 0;
  SIM_EACH_LINK (SimMountTable, table, diagnosis->evidence->tables)
    n_rows += table->rows.length;
  guint total = diagnosis->n_certain + diagnosis->n_likely;
  if (total > 0)
    sim_write_sentence(&writer, 0, SIM_STYLE_BOLD, "%u finding%s: %u certain, %u likely", total,
                       plural(total), diagnosis->n_certain, diagnosis->n_likely);
  else if (diagnosis->nodes.length > 0)
    sim_write_sentence(&writer, 0, SIM_STYLE_GOOD, "No findings");
  else
    sim_write_sentence(&writer, 0, SIM_STYLE_WARNING,
                       "No findings, but none of the %u mount%s in %s is a CSI stage or target",
                       n_rows, plural(n_rows),
                       diagnosis->evidence->tables.length == 1
                           ? ((const SimMountTable *)diagnosis->evidence->tables.head->data)->file
                           : "these tables");
}
