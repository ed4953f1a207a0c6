/* Help, as --help prints it and the man pages repeat it. */
#pragma once

#include <stdio.h>

#include "base/list.h"
#include "cli/command.h"

#define CLI_TAGLINE "simulator and test harness for CSI volume staging paths"

extern const char *const cli_usage_introduction;

/* From each status, variable or path to its meaning. */
SimMap cli_usage_exit_statuses(void);
SimMap cli_usage_environment(void);
SimMap cli_usage_files(void);

/* Returns a new string such as "stagesim run [OPTION...] PATH...". */
char *cli_usage_synopsis(const CliCommand *command);

/* Returns a new string such as "--seed N". */
char *cli_usage_option(const CliOption *option);

/* Prints the help of a command, or of the program if that is NULL. */
void cli_usage_print(FILE *stream, const CliCommand *command);
