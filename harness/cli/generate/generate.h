/* What the build makes from the table of commands. Each function appends one whole file. */
#pragma once

#include "cli/command.h"

/* The page of a command, or of the program if that is NULL. */
void generate_man(GString *out, const CliCommand *command);

void generate_bash(GString *out);
void generate_zsh(GString *out);
void generate_fish(GString *out);
