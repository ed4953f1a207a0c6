#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "process/command.h"
#include "process/output.h"
#include "systems/nomad/real/engine.h"

gboolean nomad_real_probe(const char *path, SimVersion *out_version, GError **error) {
  g_autofree char *binary = realpath(path, NULL);
  if (binary == NULL || access(binary, X_OK) != 0)
    return sim_fail_errno(error, errno, "cannot run %s", path);
  if (!g_file_test(binary, G_FILE_TEST_IS_REGULAR))
    return sim_fail(error, SIM_ERROR_FAILED, "cannot run %s: it is not a file", path);

  g_autofree char *output =
      sim_command_output(&(SimCommand){(const char *[]){binary, "version", NULL}}, error);
  if (output == NULL)
    return FALSE;
  if (sim_find_version(output, "^Nomad v(\\S+)", out_version))
    return TRUE;
  g_autofree char *tail = sim_text_tail(output);
  return sim_fail(error, SIM_ERROR_FAILED, "%s is not Nomad. Asked for its version, it printed:%s",
                  path, tail);
}
