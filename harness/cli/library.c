#include "cli/library.h"

#include "base/error.h"
#include "cli/command.h"
#include "systems/all.h"

char *cli_library_find(GError **error) {
  static const char *const places[] = {STAGESIM_DATA_FROM_BIN "/scenarios", "../scenarios"};
  g_autofree char *self = g_file_read_link("/proc/self/exe", error);
  if (self == NULL)
    return NULL;
  g_autofree char *bin = g_path_get_dirname(self);
  for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *folder = g_canonicalize_filename(places[i], bin);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
      return g_steal_pointer(&folder);
  }
  sim_fail(error, SIM_ERROR_INVALID, "no scenario library is installed with %s", self);
  return NULL;
}

SimSuite *cli_suite_load(const char *const *paths, const char *part, char **out_library,
                         GError **error) {
  g_autofree char *whole = *paths == NULL ? cli_library_find(error) : NULL;
  if (*paths == NULL && whole == NULL)
    return NULL;
  g_autofree char *library = whole != NULL ? g_build_filename(whole, part, NULL) : NULL;
  const char *const only[] = {library, NULL};
  g_autoptr(GError) problem = NULL;
  SimSuite *suite = sim_suite_load(sim_all_dialects(), library != NULL ? only : paths, &problem);
  if (suite == NULL)
    g_set_error_literal(error, CLI_SCENARIO_ERROR, 0, problem->message);
  if (out_library != NULL)
    *out_library = g_steal_pointer(&library);
  return suite;
}
