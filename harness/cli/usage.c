#include "cli/usage.h"

#include "cli/console.h"

enum {
  STATUS_COLUMN = 5,
  COMMAND_COLUMN = 12,
  OPTION_COLUMN = 27,
};

const char *const cli_usage_introduction =
    "stagesim finds CSI mount bugs: in a node's mount table, in an orchestrator, or in a driver. "
    "It runs YAML scenarios on a simulated node disk, against models of Nomad, Docker Swarm and "
    "Mesos, real Nomad and Kubernetes binaries, or your own CSI driver, and says which rule broke, "
    "where and why.";

SimMap cli_usage_exit_statuses(void) {
  static const SimPair statuses[] = {
      {"0", "All is well"},
      {"1", "A run failed, or diagnose or explore found something"},
      {"2", "Bad usage, invalid input, nothing selected, or every run skipped"},
      {"3", "The machine or a binary could not do its part"},
  };
  return (SimMap){(SimPair *)statuses, G_N_ELEMENTS(statuses)};
}

SimMap cli_usage_environment(void) {
  static const SimPair variables[] = {
      {"NO_COLOR", "If set and not empty, turns colour off"},
      {"GITHUB_ACTIONS", "If true, turns --github on, unless standard output carries a report"},
      {"TMPDIR", "Where the agent and driver logs of failed runs are kept without --logs"},
      {"SHELL", "What the shell command starts"},
  };
  return (SimMap){(SimPair *)variables, G_N_ELEMENTS(variables)};
}

SimMap cli_usage_files(void) {
  static const SimPair files[] = {
      {"PREFIX/share/stagesim/scenarios", "The library of scenarios"},
      {"PREFIX/share/stagesim/scenario.schema.json", "The JSON Schema of scenario files"},
      {"PREFIX/share/doc/stagesim", "The manual"},
  };
  return (SimMap){(SimPair *)files, G_N_ELEMENTS(files)};
}

char *cli_usage_option(const CliOption *option) {
  return g_strconcat("--", option->name, option->value != NULL ? " " : NULL, option->value, NULL);
}

char *cli_usage_synopsis(const CliCommand *command) {
  GString *synopsis = g_string_new("stagesim ");
  g_string_append(synopsis, command->name);
  if (command->options != NULL)
    g_string_append(synopsis, " [OPTION...]");
  if (command->operands != NULL)
    g_string_append_printf(synopsis, " %s", command->operands);
  if (command->takes_program)
    g_string_append(synopsis, " [-- CMD [ARG...]]");
  return g_string_free(synopsis, FALSE);
}

static void print_row(FILE *stream, const char *term, const char *about, int indent) {
  int column = fprintf(stream, "  %s", term);
  if (column + 2 > indent) {
    fputc('\n', stream);
    column = 0;
  }
  cli_print_filled(stream, about, column, indent);
}

static void print_program(FILE *stream) {
  fputs("Usage: stagesim COMMAND [OPTION...] [ARGUMENT...]\n"
        "       stagesim --help | --version\n\n",
        stream);
  cli_print_filled(stream, cli_usage_introduction, 0, 0);
  fputs("\nCommands:\n", stream);
  CLI_EACH_COMMAND (command)
    print_row(stream, (*command)->name, (*command)->summary, COMMAND_COLUMN);
  fputs("\nExit status:\n", stream);
  SimMap statuses = cli_usage_exit_statuses();
  SIM_EACH (status, statuses)
    print_row(stream, status->key, status->value, STATUS_COLUMN);
  fputs("\n`stagesim help COMMAND` describes a command and its options.\n", stream);
}

static void print_command(FILE *stream, const CliCommand *command) {
  g_autofree char *synopsis = cli_usage_synopsis(command);
  fprintf(stream, "Usage: %s\n\n", synopsis);
  cli_print_filled(stream, command->about != NULL ? command->about : command->summary, 0, 0);
  fputs("\nOptions:\n", stream);
  CLI_EACH_OPTION (each, command) {
    const CliOption *option = *each;
    g_autofree char *term = cli_usage_option(option);
    g_autofree char *about =
        g_strconcat(option->about, option->repeatable ? ". Repeatable" : NULL, NULL);
    print_row(stream, term, about, OPTION_COLUMN);
  }
  print_row(stream, "-h, --help", "Show this help", OPTION_COLUMN);
  if (command->example != NULL)
    fprintf(stream, "\nExample:\n  stagesim %s\n", command->example);
}

void cli_usage_print(FILE *stream, const CliCommand *command) {
  if (command != NULL)
    print_command(stream, command);
  else
    print_program(stream);
}
