/* The options that systems bring, such as --nomad. Like the other descriptions of options, those
 * made here last as long as the program. */
#include "cli/options.h"

static const char *fill_in(const char *pattern, const SimSystem *system) {
  const SimRealEngine *real = system->real;
  g_autoptr(GString) text = g_string_new(pattern);
  g_string_replace(text, "{option}", real->option, 0);
  g_string_replace(text, "{program}", real->program, 0);
  g_string_replace(text, "{operand}", sim_real_engine_operand(real), 0);
  g_string_replace(text, "{what}", real->takes_folder ? "folder of binaries" : "binary", 0);
  g_string_replace(text, "{title}", system->dialect->title, 0);
  return g_intern_string(text->str);
}

const CliOption *cli_option_for(const CliOption *pattern, const SimSystem *system) {
  GQuark key = g_quark_from_string(system->dialect->name);
  CliOption *option = g_dataset_id_get_data(pattern, key);
  if (option != NULL)
    return option;
  option = g_memdup2(pattern, sizeof *pattern);
  option->name = fill_in(pattern->name, system);
  option->value = fill_in(pattern->value, system);
  option->about = fill_in(pattern->about, system);
  option->per_system = FALSE;
  g_dataset_id_set_data(pattern, key, option);
  return option;
}

static void add_option(GPtrArray *options, const CliOption *option) {
  if (!option->per_system) {
    g_ptr_array_add(options, (gpointer)option);
    return;
  }
  CLI_EACH_REAL_SYSTEM (system)
    g_ptr_array_add(options, (gpointer)cli_option_for(option, *system));
}

const CliOption *const *cli_command_options(const CliCommand *command) {
  GPtrArray *options = g_dataset_get_data(command, "options");
  if (options == NULL) {
    options = g_ptr_array_new();
    for (guint i = 0; command->options != NULL && command->options[i] != NULL; i++)
      add_option(options, command->options[i]);
    g_ptr_array_add(options, NULL);
    g_dataset_set_data(command, "options", options);
  }
  return (const CliOption *const *)options->pdata;
}

const SimSystem *const *cli_next_real_system(const SimSystem *const *system) {
  while (*system != NULL && (*system)->real == NULL)
    system++;
  return system;
}
