/* What the model says of each way out. */
#include "diagnose/text.h"

enum {
  VERDICT_COLUMN = 4,
  ACTION_COLUMN = 12,
  STEP_COLUMN = 6,
};

static void write_harm(SimTerminalWriter *writer, guint column, const char *lead,
                       const SimOutcome *outcome) {
  g_autofree char *odds =
      outcome->n_harmful < SIM_ALL_SCHEDULES
          ? g_strdup_printf(" in %u of %d schedules", outcome->n_harmful, SIM_ALL_SCHEDULES)
          : g_strdup("");
  sim_write_sentence(writer, column, SIM_STYLE_FAINT, "%s%s%s: %s", lead,
                     outcome->rule != SIM_RULE_EXPECT ? sim_name_of(&sim_rule_names, outcome->rule)
                                                      : "it fails",
                     odds, outcome->harm);
}

static char *describe_effect(const SimWaysOut *found, const SimOutcome *outcome) {
  if (outcome->n_left == found->n_at_fault)
    return g_strdup(", but it mends nothing");
  if (outcome->n_left == 0)
    return g_strdup(", which leaves no bad mount");
  return g_strdup_printf(", which leaves %u of the %u bad mounts", outcome->n_left,
                         found->n_at_fault);
}

static void write_way(SimTerminalWriter *writer, const SimWaysOut *found, const SimWay *way) {
  gboolean safe = way->outcome.harm == NULL;
  g_autofree char *effect = safe ? describe_effect(found, &way->outcome) : g_strdup("");
  sim_terminal_tab(writer, VERDICT_COLUMN);
  sim_terminal_put(writer, safe ? SIM_STYLE_GOOD : SIM_STYLE_BAD, safe ? "safe" : "unsafe");
  sim_write_sentence(writer, ACTION_COLUMN, SIM_STYLE_PLAIN, "%s%s", way->title, effect);
  if (!safe)
    write_harm(writer, ACTION_COLUMN, "", &way->outcome);
  else if (way->after_restart.harm != NULL)
    sim_write_sentence(writer, ACTION_COLUMN, SIM_STYLE_WARNING,
                       "unless the agent has restarted since it made these mounts: then %s",
                       sim_name_of(&sim_rule_names, way->after_restart.rule));
}

static void write_plan(SimTerminalWriter *writer, const SimWaysOut *found) {
  sim_terminal_heading(writer, found->plan_outcome.harm == NULL
                                   ? "A safe order"
                                   : "No order is harmless, but this one is no threat to data");
  if (found->plan.length == 0)
    sim_write_sentence(
        writer, VERDICT_COLUMN, SIM_STYLE_BAD,
        "None of these, in the orders tried, removes every bad mount with no threat to data.");
  guint number = 0;
  gboolean unmounts = FALSE;
  SIM_EACH_LINK (SimAction, action, found->plan) {
    sim_terminal_tab(writer, VERDICT_COLUMN);
    sim_terminal_put(writer, SIM_STYLE_BOLD, "%u.", ++number);
    sim_write_sentence(writer, STEP_COLUMN + 2, SIM_STYLE_PLAIN, "%s", action->title);
    unmounts |= action->unmounts;
  }
  if (found->plan.length > 1)
    sim_write_sentence(writer, VERDICT_COLUMN, SIM_STYLE_PLAIN,
                       "Let each step finish, with its unmounts, before the next.");
  if (unmounts)
    sim_write_sentence(
        writer, VERDICT_COLUMN, SIM_STYLE_PLAIN,
        "An unmount detaches nothing, so afterwards see whether the disk is still attached.");
  if (found->plan_outcome.harm != NULL)
    write_harm(writer, VERDICT_COLUMN, "Expect ", &found->plan_outcome);
  if (found->rerun.harm != NULL)
    write_harm(writer, VERDICT_COLUMN, "Do not run those jobs on this node again as they are. ",
               &found->rerun);
  if (found->plan_after_restart.harm != NULL)
    write_harm(writer, VERDICT_COLUMN, "If the agent has restarted since it made these mounts, ",
               &found->plan_after_restart);
}

static void write_assumptions(SimTerminalWriter *writer, const SimNodeDiagnosis *node) {
  const SimDialect *dialect = node->system->dialect;
  sim_terminal_heading(writer, "This assumes");
  if (!node->release.known)
    sim_write_sentence(writer, VERDICT_COLUMN, SIM_STYLE_PLAIN,
                       "The node runs %s. Name its release with --target %s@VERSION.",
                       node->release.likeliest.text, dialect->name);
  SIM_EACH_LINK (const char, sentence, node->ways_out->state->assumptions)
    sim_write_sentence(writer, VERDICT_COLUMN, SIM_STYLE_PLAIN, "%s", sentence);
  sim_write_sentence(
      writer, VERDICT_COLUMN, SIM_STYLE_PLAIN,
      "Every finding holds, the plugin works, and no other node uses these volumes.");
  if (node->ways_out->state->mounts.length < node->mounts->n_mounts)
    sim_write_sentence(writer, VERDICT_COLUMN, SIM_STYLE_PLAIN,
                       "Volumes without findings, which were not modelled, take no harm. For a "
                       "drain, reboot or upgrade see `stagesim bugs %s@%s`.",
                       dialect->name, node->release.likeliest.text);
}

void sim_write_ways_out(SimTerminalWriter *writer, const SimNodeDiagnosis *node) {
  const SimWaysOut *found = node->ways_out;
  if (node->no_ways_out != NULL) {
    sim_terminal_heading(writer, "No ways out were tried");
    sim_write_sentence(writer, VERDICT_COLUMN, SIM_STYLE_PLAIN, "%s", node->no_ways_out);
  }
  if (found == NULL || found->n_at_fault == 0)
    return;
  g_autofree char *title =
      g_strdup_printf("Ways out, each tried by itself on the model of %s %s",
                      node->system->dialect->title, node->release.likeliest.text);
  sim_terminal_heading(writer, title);
  SIM_EACH_LINK (SimWay, way, found->ways)
    write_way(writer, found, way);
  write_plan(writer, found);
  write_assumptions(writer, node);
}
