/* A command's parsed arguments. */
#pragma once

#include "base/units.h"
#include "cli/command.h"

typedef struct CliValue CliValue;

struct CliArgs {
  const char *self; /* This program, as the user named it. */
  const CliCommand *command;
  gboolean help;    /* If set, the operands have not been checked. */
  GStrv operands;   /* Never NULL. */
  GStrv program;    /* What followed "--" if the command takes a program, or NULL. */
  CliValue *values; /* One for each of the command's options. */
};

/* `words` follow the command's name, and are NULL-terminated. */
CliArgs *cli_args_parse(const char *self, const CliCommand *command, const char *const *words,
                        GError **error);
void cli_args_free(CliArgs *args);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliArgs, cli_args_free)

/* An option that the command does not have counts as not given. */
gboolean cli_args_has(const CliArgs *args, const CliOption *option);

/* Each returns NULL if the option was not given. The list is NULL-terminated. */
const char *cli_args_text(const CliArgs *args, const CliOption *option);
const char *const *cli_args_list(const CliArgs *args, const CliOption *option);

/* Each leaves `out` alone if the option was not given. */
gboolean cli_args_number(const CliArgs *args, const CliOption *option, guint64 min, guint64 max,
                         guint64 *out, GError **error);
gboolean cli_args_duration(const CliArgs *args, const CliOption *option, SimDuration *out,
                           GError **error);
gboolean cli_args_shard(const CliArgs *args, const CliOption *option, guint *out_shard,
                        guint *out_n_shards, GError **error);

/* Puts the option's name before the message in `error`, and returns FALSE. */
gboolean cli_blame_option(const CliOption *option, GError **error);
