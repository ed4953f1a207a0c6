#include "scenario/driver_spec.h"

const char *const sim_variable_names[SIM_N_VARIABLES] = {"SOCKET", "NODE", "STATE", "FILES",
                                                         "HERE"};

/* The variable whose name and closing brace start `text`, or SIM_N_VARIABLES. */
static SimVariable variable_at(const char *text) {
  SimVariable variable = 0;
  while (variable < SIM_N_VARIABLES && !(g_str_has_prefix(text, sim_variable_names[variable]) &&
                                         text[strlen(sim_variable_names[variable])] == '}'))
    variable++;
  return variable;
}

char *sim_variables_expand(const char *text, const char *const values[SIM_N_VARIABLES],
                           const char **out_unknown) {
  g_autoptr(GString) result = g_string_new(NULL);
  while (*text != '\0') {
    if (g_str_has_prefix(text, "$${")) {
      g_string_append(result, "${");
      text += strlen("$${");
    } else if (!g_str_has_prefix(text, "${")) {
      g_string_append_c(result, *text++);
    } else {
      SimVariable variable = variable_at(text + strlen("${"));
      if (variable == SIM_N_VARIABLES) {
        if (out_unknown != NULL)
          *out_unknown = text;
        return NULL;
      }
      g_string_append(result, values[variable]);
      text = strchr(text, '}') + 1;
    }
  }
  return g_string_free(g_steal_pointer(&result), FALSE);
}
