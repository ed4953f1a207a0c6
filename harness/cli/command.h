/* A command of the program. Parsing, --help, the man pages and the shell completions are all made
 * from these descriptions. */
#pragma once

#include "systems/system.h"

typedef enum {
  CLI_EXIT_OK = 0,
  CLI_EXIT_FAILED = 1,  /* A run failed. */
  CLI_EXIT_USAGE = 2,   /* Bad usage, an invalid scenario, or nothing selected. */
  CLI_EXIT_MACHINE = 3, /* The machine or a binary could not do its part. */

  /* As shells have them. */
  CLI_EXIT_NOT_EXECUTABLE = 126,
  CLI_EXIT_NOT_FOUND = 127,
  CLI_EXIT_SIGNALLED = 128, /* Plus the signal's number. */
} CliExit;

/* The domain of errors in scenario files. They start with their position, for editors to find, so
 * they are printed without the program's name. */
#define CLI_SCENARIO_ERROR (g_quark_from_static_string("stagesim-scenario-error"))

/* What a shell offers for a value. */
typedef struct {
  gboolean files;
  GStrv (*words)(void); /* Returns new words. May be NULL. */
} CliCompletion;

typedef struct {
  const char *name;  /* Without the dashes. */
  const char *value; /* Such as "FILE"; NULL for a flag. */
  const char *about; /* A phrase, without a full stop. */
  gboolean repeatable;
  CliCompletion completion;

  /* It is a pattern, which stands for one option for each system that has binaries. Its texts may
   * hold {option}, {program}, {operand}, {what} and {title}. */
  gboolean per_system;
} CliOption;

/* The option that `pattern` gives for `system`, which must have binaries. It is never freed. */
const CliOption *cli_option_for(const CliOption *pattern, const SimSystem *system);

#define CLI_OPTIONS(...) ((const CliOption *const[]){__VA_ARGS__, NULL})
#define CLI_MANY G_MAXUINT

typedef struct CliArgs CliArgs;

typedef struct {
  const char *name;
  const char *operands; /* Such as "PATH..."; NULL if it takes none. */
  guint min_operands, max_operands;
  CliCompletion completion;
  gboolean takes_program; /* What follows "--" is a program and its arguments. */

  const char *summary;             /* A phrase, without a full stop. */
  const char *about;               /* Paragraphs, with a newline between them. */
  const char *example;             /* What follows "stagesim". */
  const CliOption *const *options; /* NULL-terminated, or NULL. */

  /* `out_status` starts as CLI_EXIT_OK. An error is printed for it, and gives CLI_EXIT_USAGE if it
   * is SIM_ERROR_INVALID, and otherwise CLI_EXIT_MACHINE. */
  gboolean (*run)(const CliArgs *args, int *out_status, GError **error);
} CliCommand;

/* NULL-terminated, in the order in which help lists them. */
const CliCommand *const *cli_commands(void);

/* Fails, with a suggestion for a near miss, if there is none by that name. */
const CliCommand *cli_command_find(const char *name, GError **error);

/* Returns a new list of their names. */
GStrv cli_command_names(void);

#define CLI_EACH_COMMAND(command)                                                                  \
  for (const CliCommand *const *command = cli_commands(); *command != NULL; command++)

/* A command's options, with each pattern filled in. NULL-terminated, and never freed. */
const CliOption *const *cli_command_options(const CliCommand *command);

/* Loops over them. */
#define CLI_EACH_OPTION(option, command)                                                           \
  for (const CliOption *const *option = cli_command_options(command); *option != NULL; option++)

/* The whole program. Returns its exit status. */
int cli_main(int argc, char **argv);
