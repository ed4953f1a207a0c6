#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "driver.h"

char *store_path(const Driver *driver, const char *id, const char *name) {
  return g_build_filename(driver->state, id, name, NULL);
}

char *store_read(const Driver *driver, const char *id, const char *name) {
  g_autofree char *path = store_path(driver, id, name);
  char *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  return text;
}

gboolean store_write(const Driver *driver, const char *id, const char *name, const char *text) {
  g_autofree char *draft = store_path(driver, id, "draft");
  g_autofree char *path = store_path(driver, id, name);
  return g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL) &&
         rename(draft, path) == 0;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
  return remove(path);
}

gboolean store_remove(const char *path) {
  return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

GStrv store_list(const Driver *driver, const char *id, const char *prefix) {
  g_autofree char *path = store_path(driver, id, NULL);
  g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const char *name = NULL; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
    if (g_str_has_prefix(name, prefix))
      g_strv_builder_add(names, name);
  return g_strv_builder_end(names);
}

void store_wipe_data(const Driver *driver, const char *id) {
  g_autofree char *data = store_path(driver, id, "data");
  store_remove(data);
  mkdir(data, 0755);
}
