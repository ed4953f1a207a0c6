#include "cli/args.h"

#include "base/error.h"
#include "cli/console.h"
#include "cli/usage.h"

struct CliValue {
  gboolean flag;
  GStrv texts;
};

static guint count_options(const CliCommand *command) {
  guint count = 0;
  CLI_EACH_OPTION (option, command)
    count++;
  return count;
}

/* Takes the known options out of `words`. Values are read as file names, which GLib leaves as they
 * are in every locale. */
static gboolean take_options(CliArgs *args, GStrv *words, GError **error) {
  g_autofree GOptionEntry *entries = g_new0(GOptionEntry, count_options(args->command) + 2);
  guint i = 0;
  CLI_EACH_OPTION (option, args->command) {
    CliValue *value = &args->values[i];
    const char *name = (*option)->name;
    entries[i++] = (*option)->value != NULL
                       ? (GOptionEntry){name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &value->texts}
                       : (GOptionEntry){name, 0, 0, G_OPTION_ARG_NONE, &value->flag};
  }
  entries[i] = (GOptionEntry){"help", 'h', 0, G_OPTION_ARG_NONE, &args->help};

  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_ignore_unknown_options(context, TRUE);
  g_option_context_add_main_entries(context, entries, NULL);
  g_autoptr(GError) problem = NULL;
  return g_option_context_parse_strv(context, words, &problem) ||
         sim_fail(error, SIM_ERROR_INVALID, "%s", problem->message);
}

static gboolean fail_unknown_option(const CliCommand *command, const char *word, GError **error) {
  g_autofree char *name = g_strndup(word, strcspn(word, "="));
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  CLI_EACH_OPTION (option, command)
    g_ptr_array_add(names, g_strconcat("--", (*option)->name, NULL));
  g_ptr_array_add(names, g_strdup("--help"));
  g_ptr_array_add(names, NULL);
  g_autofree char *help = g_strdup_printf("stagesim %s --help", command->name);
  return cli_fail_unknown("option", name, (GStrv)names->pdata, help, error);
}

static gboolean check_values(const CliArgs *args, GError **error) {
  CLI_EACH_OPTION (option, args->command) {
    const char *const *texts = cli_args_list(args, *option);
    const char *name = (*option)->name;
    if (texts != NULL && texts[1] != NULL && !(*option)->repeatable)
      return sim_fail(error, SIM_ERROR_INVALID, "--%s may be given only once", name);
    for (; texts != NULL && *texts != NULL; texts++)
      if (**texts == '\0' || g_str_has_prefix(*texts, "--"))
        return sim_fail(error, SIM_ERROR_INVALID, "--%s needs a value: --%s %s", name, name,
                        (*option)->value);
  }
  return TRUE;
}

static gboolean check_operands(const CliArgs *args, GError **error) {
  const CliCommand *command = args->command;
  guint count = g_strv_length(args->operands);
  if (count >= command->min_operands && count <= command->max_operands)
    return TRUE;
  g_autofree char *synopsis = cli_usage_synopsis(command);
  if (count < command->min_operands)
    return sim_fail(error, SIM_ERROR_INVALID, "%s needs %s\nUsage: %s", command->name,
                    command->operands, synopsis);
  return sim_fail(error, SIM_ERROR_INVALID, "unexpected argument \"%s\"\nUsage: %s",
                  args->operands[command->max_operands], synopsis);
}

static gboolean parse(CliArgs *args, const char *const *words, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, args->self);
  for (; *words != NULL && strcmp(*words, "--") != 0; words++)
    g_strv_builder_add(builder, *words);
  g_auto(GStrv) before = g_strv_builder_end(builder);
  GStrv after = *words != NULL && words[1] != NULL ? (GStrv)words + 1 : NULL;
  if (!take_options(args, &before, error))
    return FALSE;

  for (GStrv word = before + 1; *word != NULL; word++) {
    if ((*word)[0] == '-' && (*word)[1] != '\0')
      return fail_unknown_option(args->command, *word, error);
    g_strv_builder_add(builder, *word);
  }
  if (args->command->takes_program)
    args->program = g_strdupv(after);
  else if (after != NULL)
    g_strv_builder_addv(builder, (const char **)after);
  args->operands = g_strv_builder_end(builder);
  return args->help || (check_values(args, error) && check_operands(args, error));
}

CliArgs *cli_args_parse(const char *self, const CliCommand *command, const char *const *words,
                        GError **error) {
  g_autoptr(CliArgs) args = g_new0(CliArgs, 1);
  args->self = self;
  args->command = command;
  args->values = g_new0(CliValue, count_options(command));
  return parse(args, words, error) ? g_steal_pointer(&args) : NULL;
}

void cli_args_free(CliArgs *args) {
  if (args == NULL)
    return;
  for (guint i = count_options(args->command); i-- > 0;)
    g_strfreev(args->values[i].texts);
  g_free(args->values);
  g_strfreev(args->operands);
  g_strfreev(args->program);
  g_free(args);
}

static CliValue value_of(const CliArgs *args, const CliOption *wanted) {
  CLI_EACH_OPTION (option, args->command)
    if (strcmp((*option)->name, wanted->name) == 0)
      return args->values[option - cli_command_options(args->command)];
  return (CliValue){0};
}

gboolean cli_args_has(const CliArgs *args, const CliOption *option) {
  CliValue value = value_of(args, option);
  return value.flag || value.texts != NULL;
}

const char *const *cli_args_list(const CliArgs *args, const CliOption *option) {
  return (const char *const *)value_of(args, option).texts;
}

const char *cli_args_text(const CliArgs *args, const CliOption *option) {
  const char *const *texts = cli_args_list(args, option);
  return texts != NULL ? texts[0] : NULL;
}

gboolean cli_args_number(const CliArgs *args, const CliOption *option, guint64 min, guint64 max,
                         guint64 *out, GError **error) {
  const char *text = cli_args_text(args, option);
  return text == NULL || g_ascii_string_to_unsigned(text, 10, min, max, out, NULL) ||
         sim_fail(error, SIM_ERROR_INVALID,
                  "--%s: \"%s\" is not a number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
                  option->name, text, min, max);
}

gboolean cli_args_duration(const CliArgs *args, const CliOption *option, SimDuration *out,
                           GError **error) {
  const char *text = cli_args_text(args, option);
  return text == NULL || sim_duration_parse(text, out, error) || cli_blame_option(option, error);
}

gboolean cli_blame_option(const CliOption *option, GError **error) {
  g_prefix_error(error, "--%s: ", option->name);
  return FALSE;
}

gboolean cli_args_shard(const CliArgs *args, const CliOption *option, guint *out_shard,
                        guint *out_n_shards, GError **error) {
  const char *text = cli_args_text(args, option);
  if (text == NULL)
    return TRUE;
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  guint64 shard = 0;
  guint64 n_shards = 0;
  if (g_strv_length(parts) < 2 ||
      !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &n_shards, NULL) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, n_shards, &shard, NULL))
    return sim_fail(error, SIM_ERROR_INVALID,
                    "--%s: \"%s\" is not I/N with I from 1 to N, such as 2/4", option->name, text);
  *out_shard = (guint)shard;
  *out_n_shards = (guint)n_shards;
  return TRUE;
}
