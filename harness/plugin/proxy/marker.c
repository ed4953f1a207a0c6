/* Telling a driver's volumes apart. Where it keeps them is its own affair, so each gets a file with
 * its name when it is first published. The disk's faults spare the harness's own system calls. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "plugin/proxy/state.h"

#define MARKER ".stagesim-volume"

enum {
  LONGEST_ID = 1024,
};

SimBacking *proxy_read_marker(const Proxy *proxy, int top) {
  char id[LONGEST_ID + 1] = "";
  g_auto(SimFd) fd = openat(top, MARKER, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
  return fd >= 0 && read(fd, id, LONGEST_ID) > 0 ? sim_world_find_backing(proxy->world, id) : NULL;
}

static gboolean put_file(int top, const char *file, const char *data) {
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d/%s", top, file);
  g_autofree char *parent = g_path_get_dirname(path);
  return g_mkdir_with_parents(parent, 0755) == 0 &&
         g_file_set_contents_full(path, data, -1, G_FILE_SET_CONTENTS_DURABLE, 0644, NULL);
}

gboolean proxy_write_marker(Proxy *proxy, int top, SimBacking *backing, GError **error) {
  g_auto(SimFd) writable = sim_mount_clone(top, "", SIM_CLONE_WRITABLE);
  /* A volume that nobody can write to is taken for the one that was asked for, each time. */
  gboolean marked = writable >= 0 && put_file(writable, MARKER, backing->external_id);
  if (backing->spec == NULL || !g_hash_table_add(proxy->filled, backing))
    return TRUE;
  SIM_EACH (file, backing->spec->files)
    if (!marked || !put_file(writable, file->key, file->value))
      return sim_fail(error, SIM_ERROR_UNSUPPORTED,
                      "needs the file %s in volume %s, which cannot be written to", file->key,
                      sim_backing_name(backing));
  return TRUE;
}
