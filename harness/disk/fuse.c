#include "base/error.h"
#include "disk/backend.h"

gboolean sim_fuse_disk_init(SimDisk *disk, SimFuseLink *link, GError **error) {
  (void)disk;
  (void)link;
  return sim_fail(error, SIM_ERROR_UNSUPPORTED, "this build has no FUSE disk");
}
