/* Checking the ledger of mounts against the kernel's own table. */
#include "base/error.h"
#include "runner/runner.h"
#include "world/node.h"
#include "world/volume.h"

typedef struct {
  const SimWorld *world;
  GHashTable *unseen; /* The ledger's mounts that the kernel has yet to list. */
  char *stranger;     /* The first that it listed and the ledger lacks. */
} Audit;

static void tick_off(SimRoot *root, const char *path, SimContents *contents, gpointer data) {
  Audit *audit = data;
  SIM_EACH (node, audit->world->nodes) {
    if (node->root != root)
      continue;
    for (SimMount *mount = sim_node_mount_at(node, path); mount != NULL; mount = mount->below)
      if (contents == (mount->backing != NULL ? mount->backing->contents : NULL) &&
          g_hash_table_remove(audit->unseen, mount))
        return;
    if (audit->stranger == NULL)
      audit->stranger = g_strdup_printf("%s on %s", path, node->name);
  }
}

gboolean sim_runner_verify_ledger(SimRunner *runner, GError **error) {
  /* With a real driver the ledger is made from that table. */
  if (sim_plugin_is_real(runner->plugin))
    return TRUE;
  g_autoptr(GHashTable) unseen = g_hash_table_new(NULL, NULL);
  SIM_EACH (node, runner->world->nodes) {
    g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node, "");
    for (guint i = 0; i < mounts->len; i++)
      g_hash_table_add(unseen, mounts->pdata[i]);
  }

  Audit audit = {runner->world, unseen, NULL};
  gboolean listed = sim_disk_list_mounts(runner->world->disk, tick_off, &audit, error);
  g_autofree char *stranger = audit.stranger;
  if (!listed)
    return FALSE;
  if (stranger != NULL)
    return sim_fail(error, SIM_ERROR_FAILED, "the kernel has a mount that the run did not make: %s",
                    stranger);
  return g_hash_table_size(unseen) == 0 ||
         sim_fail(error, SIM_ERROR_FAILED, "the kernel has lost %u of the run's mounts",
                  g_hash_table_size(unseen));
}
