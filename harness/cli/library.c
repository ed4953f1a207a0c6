#include "cli/library.h"

#include "base/error.h"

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
