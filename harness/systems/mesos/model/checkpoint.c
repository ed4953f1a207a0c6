#include "systems/mesos/model/checkpoint.h"

#include <errno.h>

typedef struct {
  MesosHost *host;
  char *path;
  char *text;
} Unsynced;

static int write_beside(SimRoot *root, const char *temporary, const char *text, gboolean sync) {
  int errnum = sim_root_write(root, temporary, text, sync);
  if (errnum != ENOENT)
    return errnum;
  g_autofree char *dir = g_path_get_dirname(temporary);
  errnum = sim_root_mkdir_all(root, dir, 0755);
  return errnum != 0 ? errnum : sim_root_write(root, temporary, text, sync);
}

static int replace(SimRoot *root, const char *path, const char *text, gboolean sync) {
  g_autofree char *temporary = g_strconcat(path, ".tmp", NULL);
  int errnum = write_beside(root, temporary, text, sync);
  if (errnum == 0)
    errnum = sim_root_rename(root, temporary, path);
  if (errnum != 0)
    sim_root_remove(root, temporary);
  return errnum;
}

static gboolean is_current(const Unsynced *file) {
  return g_hash_table_lookup(file->host->unsynced, file->path) == file;
}

static void unsynced_free(gpointer data) {
  Unsynced *file = data;
  if (is_current(file))
    g_hash_table_remove(file->host->unsynced, file->path);
  g_free(file->path);
  g_free(file->text);
  g_free(file);
}

/* The disk makes nothing durable by itself, so the kernel's writeback is a synced copy. */
static void write_back(gpointer data) {
  const Unsynced *file = data;
  SimRoot *root = file->host->node->root;
  if (!is_current(file) || !mesos_exists(file->host, file->path))
    return;
  g_autofree char *copy = g_strconcat(file->path, ".sync", NULL);
  if (sim_root_write(root, copy, file->text, TRUE) != 0 || !is_current(file) ||
      sim_root_rename(root, copy, file->path) != 0)
    sim_root_remove(root, copy);
}

static void write_back_later(MesosHost *host, const char *path, const char *text) {
  Unsynced *file = g_new(Unsynced, 1);
  *file = (Unsynced){host, g_strdup(path), g_strdup(text)};
  g_hash_table_replace(host->unsynced, file->path, file);
  sim_spawn_after(host->machine, MESOS_WRITEBACK_DELAY, write_back, file, unsynced_free);
}

gboolean mesos_checkpoint(MesosHost *host, const char *path, const char *text, GError **error) {
  gboolean sync = mesos_has(host, MESOS_SYNC_CHECKPOINTS);
  int errnum = replace(host->node->root, path, text, sync);
  if (errnum != 0)
    return mesos_abort(host, error, "cannot checkpoint %s: %s", path, g_strerror(errnum));
  if (sync)
    g_hash_table_remove(host->unsynced, path);
  else
    write_back_later(host, path, text);
  return TRUE;
}

gboolean mesos_checkpoint_seed(MesosHost *host, const char *path, const char *text,
                               GError **error) {
  if (mesos_exists(host, path))
    return TRUE;
  int errnum = write_beside(host->node->root, path, text, TRUE);
  return errnum == 0 || sim_fail_errno(error, errnum, "cannot write %s", path);
}

gboolean mesos_checkpoint_read(const MesosHost *host, const char *path, char **out_text,
                               GError **error) {
  g_autofree char *text = NULL;
  int errnum = sim_root_read(host->node->root, path, &text);
  if (errnum != 0 && errnum != ENOENT && errnum != ENOTDIR)
    return mesos_fail_errno(error, errnum, "cannot read %s", path);
  *out_text = text != NULL && text[0] != '\0' ? g_steal_pointer(&text) : NULL;
  return TRUE;
}

gboolean mesos_checkpoint_remove(MesosHost *host, const char *path, const char *tree,
                                 GError **error) {
  int errnum = sim_root_remove_all(host->node->root, tree);
  if (errnum != 0)
    return mesos_abort(host, error, "cannot remove %s: %s", tree, g_strerror(errnum));
  g_hash_table_remove(host->unsynced, path);
  return TRUE;
}
