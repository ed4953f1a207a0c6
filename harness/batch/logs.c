#include "batch/logs.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "batch/wire.h"

/* An agent in a retry storm writes without end. */
#define MAX_LOG_BYTES (16 * SIM_MIB)

static gboolean send_file(int fd, const char *name, GError **error) {
  g_autofree char *path = g_build_filename(SIM_LOG_DIR, name, NULL);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
  if (file == NULL)
    return FALSE;
  g_autoptr(GBytes) whole = g_mapped_file_get_bytes(file);
  gsize size = MIN(g_bytes_get_size(whole), MAX_LOG_BYTES);
  g_autoptr(GBytes) end = g_bytes_new_from_bytes(whole, g_bytes_get_size(whole) - size, size);
  return sim_wire_send_log(fd, name, end, error);
}

gboolean sim_logs_send(int fd, GError **error) {
  g_autoptr(GDir) dir = g_dir_open(SIM_LOG_DIR, 0, error);
  if (dir == NULL)
    return FALSE;
  for (const char *name = g_dir_read_name(dir); name != NULL; name = g_dir_read_name(dir))
    if (!send_file(fd, name, error))
      return FALSE;
  return TRUE;
}

static char *make_folder(const SimTask *task, const char *parent, GError **error) {
  g_autofree char *file = g_path_get_basename(task->scenario->file);
  file[strcspn(file, ".")] = '\0';
  g_autofree char *name = g_strdup_printf("%s%.80s-%s-XXXXXX", parent != NULL ? "" : "stagesim-",
                                          file, task->version.text);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-+.", '_');
  if (parent == NULL)
    parent = g_get_tmp_dir();
  g_autofree char *folder = g_build_filename(parent, name, NULL);
  if (g_mkdir_with_parents(parent, 0777) == 0 && g_mkdtemp_full(folder, 0777) != NULL)
    return g_steal_pointer(&folder);
  sim_fail_errno(error, errno, "cannot make a folder in %s", parent);
  return NULL;
}

static gboolean save_file(const char *path, GBytes *contents, SimSecrets secrets, GError **error) {
  gsize size = 0;
  const char *bytes = g_bytes_get_data(contents, &size);
  g_autoptr(GString) redacted = sim_redact_bytes(secrets, bytes, size);
  return g_file_set_contents_full(path, redacted != NULL ? redacted->str : bytes,
                                  (gssize)(redacted != NULL ? redacted->len : size),
                                  G_FILE_SET_CONTENTS_NONE, 0666, error);
}

char *sim_logs_save(GHashTable *logs, const SimTask *task, const char *parent, GError **error) {
  g_autofree char *folder = make_folder(task, parent, error);
  if (folder == NULL)
    return NULL;
  GHashTableIter iter;
  gpointer name = NULL;
  gpointer contents = NULL;
  for (g_hash_table_iter_init(&iter, logs); g_hash_table_iter_next(&iter, &name, &contents);) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!save_file(path, contents, task->scenario->secrets, error))
      return NULL;
  }
  return g_steal_pointer(&folder);
}
