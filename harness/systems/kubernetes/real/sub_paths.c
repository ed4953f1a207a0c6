#include "systems/kubernetes/real/sub_paths.h"

/* pods/UID/volume-subpaths/VOLUME/CONTAINER/INDEX */
#define MARK "/volume-subpaths/"

typedef struct {
  const SimRoot *root;
  GPtrArray *paths;
} Listing;

static void collect(SimRoot *root, const char *path, SimContents *contents G_GNUC_UNUSED,
                    gpointer data) {
  const Listing *listing = data;
  if (root == listing->root && strstr(path, MARK) != NULL)
    g_ptr_array_add(listing->paths, g_strdup(path));
}

static void record(SimNode *node, const char *path) {
  const char *mark = strstr(path, MARK);
  const char *volume = mark + strlen(MARK);
  g_autofree char *target =
      g_strdup_printf("%.*s/volumes/kubernetes.io~csi/%.*s/mount", (int)(mark - path), path,
                      (int)strcspn(volume, "/"), volume);
  sim_node_record_mount(node, &(SimMount){.path = path, .is_target = TRUE, .source = target});
}

void kube_record_sub_paths(KubeNode *node) {
  if (!node->has_sub_paths)
    return;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  GError *error = NULL;
  if (!sim_disk_list_mounts(node->cluster->world->disk, collect,
                            &(Listing){node->node->root, paths}, &error)) {
    kube_abort(node->cluster, error);
    return;
  }

  g_autoptr(GPtrArray) known = sim_node_mounts_under(node->node, "pods");
  for (guint i = 0; i < known->len; i++) {
    const char *path = ((const SimMount *)known->pdata[i])->path;
    if (strstr(path, MARK) != NULL &&
        !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
      sim_node_record_unmount(node->node, path, FALSE);
  }
  for (guint i = 0; i < paths->len; i++)
    if (sim_node_mount_at(node->node, paths->pdata[i]) == NULL)
      record(node->node, paths->pdata[i]);
}
