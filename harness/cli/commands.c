#include "base/error.h"
#include "cli/command.h"
#include "cli/console.h"

/* One line adds a command, which is defined in the file of its name. */
#define COMMANDS(COMMAND)                                                                          \
  COMMAND(cli_run_command)                                                                         \
  COMMAND(cli_check_command)                                                                       \
  COMMAND(cli_compare_command)                                                                     \
  COMMAND(cli_explore_command)                                                                     \
  COMMAND(cli_shell_command)                                                                       \
  COMMAND(cli_serve_command)                                                                       \
  COMMAND(cli_diagnose_command)                                                                    \
  COMMAND(cli_bugs_command)                                                                        \
  COMMAND(cli_list_command)                                                                        \
  COMMAND(cli_explain_command)                                                                     \
  COMMAND(cli_versions_command)                                                                    \
  COMMAND(cli_schema_command)                                                                      \
  COMMAND(cli_doctor_command)                                                                      \
  COMMAND(cli_help_command)

#define AS_DECLARATION(command) extern const CliCommand command;
#define AS_ENTRY(command) &command,

COMMANDS(AS_DECLARATION)

const CliCommand *const *cli_commands(void) {
  static const CliCommand *const commands[] = {COMMANDS(AS_ENTRY) NULL};
  return commands;
}

GStrv cli_command_names(void) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  CLI_EACH_COMMAND (command)
    g_strv_builder_add(names, (*command)->name);
  return g_strv_builder_end(names);
}

const CliCommand *cli_command_find(const char *name, GError **error) {
  CLI_EACH_COMMAND (command)
    if (strcmp((*command)->name, name) == 0)
      return *command;
  g_auto(GStrv) names = cli_command_names();
  cli_fail_unknown("command", name, names, "stagesim --help", error);
  return NULL;
}
