#include "cli/args.h"
#include "cli/usage.h"

static gboolean help(const CliArgs *args, int *out_status G_GNUC_UNUSED, GError **error) {
  const char *name = args->operands[0];
  const CliCommand *command = name != NULL ? cli_command_find(name, error) : NULL;
  if (name != NULL && command == NULL)
    return FALSE;
  cli_usage_print(stdout, command);
  return TRUE;
}

const CliCommand cli_help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .max_operands = 1,
    .completion.words = cli_command_names,
    .summary = "Describe a command, or list them all",
    .about = "Describes a command and its options. Without one, lists the commands.",
    .example = "help run",
    .run = help,
};
