#include "process/files.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"

static gboolean make_parent(const char *path, GError **error) {
  g_autofree char *parent = g_path_get_dirname(path);
  return g_mkdir_with_parents(parent, 0755) == 0 ||
         sim_fail_errno(error, errno, "cannot make %s", parent);
}

gboolean sim_write_file(const char *path, const char *text, int mode, GError **error) {
  return make_parent(path, error) &&
         g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode, error);
}

gboolean sim_write_link(const char *path, const char *target, GError **error) {
  return make_parent(path, error) &&
         (symlink(target, path) == 0 || sim_fail_errno(error, errno, "cannot make %s", path));
}
