#include "cli/args.h"
#include "cli/console.h"
#include "scenario/rule.h"

enum {
  TEXT_COLUMN = 15,
  LIST_COLUMN = 26,
};

static GStrv rule_names(void) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint rule = 0; rule < SIM_N_RULES; rule++)
    g_strv_builder_add(names, sim_name_of(&sim_rule_names, rule));
  return g_strv_builder_end(names);
}

static void list_rules(void) {
  for (guint rule = 0; rule < SIM_N_RULES; rule++) {
    if (rule > 0 && sim_rule_is_warning(rule) && !sim_rule_is_warning(rule - 1))
      puts("\nWarnings, which never fail a run:");
    int column = printf("%s", sim_name_of(&sim_rule_names, rule));
    cli_print_filled(stdout, sim_rule_text(rule)->broken_when, column, LIST_COLUMN);
  }
}

static void print_field(const char *label, const char *text) {
  cli_print_filled(stdout, text, printf("  %s", label), TEXT_COLUMN);
}

static void explain_rule(SimRule rule) {
  const char *name = sim_name_of(&sim_rule_names, rule);
  printf("%s%s\n\n", name, sim_rule_is_warning(rule) ? " (a warning: it never fails a run)" : "");
  print_field("Broken when", sim_rule_text(rule)->broken_when);
  print_field("Harm", sim_rule_text(rule)->harm);
  if (sim_rule_is_warning(rule))
    return;
  printf("\nTo record it as a known bug:\n  known_bugs: [{versions: \"<1.8.0\", breaks: %s%s}]\n",
         name, rule == SIM_RULE_EXPECT ? ", step: 3" : "");
  if (rule != SIM_RULE_EXPECT)
    printf("To waive it:\n  allow: [%s]\n", name);
}

static gboolean explain(const CliArgs *args, int *out_status G_GNUC_UNUSED, GError **error) {
  const char *name = args->operands[0];
  if (name == NULL) {
    list_rules();
    return TRUE;
  }
  int rule = sim_names_find(&sim_rule_names, name);
  if (rule < 0) {
    g_auto(GStrv) names = rule_names();
    return cli_fail_unknown("rule", name, names, "stagesim explain", error);
  }
  explain_rule((SimRule)rule);
  return TRUE;
}

const CliCommand cli_explain_command = {
    .name = "explain",
    .operands = "[RULE]",
    .max_operands = 1,
    .completion.words = rule_names,
    .summary = "Say when a rule is broken and why it matters, or list the rules",
    .about = "Says when a rule is broken, what harm that does to a real cluster, and how a "
             "scenario records or waives it. Without a rule, lists them all.",
    .example = "explain wrong-volume",
    .run = explain,
};
