#include "base/error.h"
#include "real/real.h"

gboolean real_nomad_probe(const char *path, SimVersion *out_version G_GNUC_UNUSED, GError **error) {
  return sim_fail(error, SIM_ERROR_FAILED, "%s: this build cannot run real binaries", path);
}
