/* Expectations about a node: its mounts and its paths. */
#include <errno.h>

#include "runner/access.h"
#include "runner/expect.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

static const char *shown_at(const SimMount *mount) {
  if (mount == NULL)
    return "nothing";
  return mount->backing != NULL ? sim_backing_name(mount->backing) : "the node's own disk";
}

static char *check_mounts(SimWorld *world, const SimNode *node, SimMountEntries expected,
                          const SimBacking **out_culprit) {
  g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
  SIM_EACH (entry, expected) {
    *out_culprit = sim_world_volume(world, entry->volume)->actual;
    g_autoptr(GError) error = NULL;
    const char *path = sim_path_resolve(world, node, entry->path, &error);
    if (path == NULL)
      return g_strdup(error->message);
    SimMount *mount = sim_node_mount_at(node, path);
    if (mount == NULL || !sim_volume_is(sim_world_volume(world, entry->volume), mount->backing))
      return g_strdup_printf("%s should have volume %s mounted at %s, but has %s there", node->name,
                             entry->volume->ref, sim_path_label(world, path), shown_at(mount));
    g_hash_table_add(listed, mount);
  }

  g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node, "");
  for (guint i = 0; i < mounts->len; i++) {
    const SimMount *mount = mounts->pdata[i];
    *out_culprit = mount->backing;
    if (!g_hash_table_contains(listed, mount))
      return g_strdup_printf("%s should have %s, but has %s mounted at %s", node->name,
                             expected.len == 0 ? "no mounts" : "only the mounts listed",
                             shown_at(mount), sim_path_label(world, mount->path));
  }
  *out_culprit = NULL;
  return NULL;
}

const SimBacking *sim_expect_node_culprit(SimRunner *runner, const SimStep *step) {
  const SimBacking *culprit = NULL;
  if (step->expect->mounts.given)
    g_free(check_mounts(runner->world, sim_world_node(runner->world, step->select.node),
                        step->expect->mounts, &culprit));
  return culprit;
}

static char *check_path(SimRunner *runner, SimNode *node, const char *written, gboolean expected) {
  g_autoptr(GError) error = NULL;
  const char *path = sim_path_resolve(runner->world, node, written, &error);
  if (path == NULL)
    return expected ? g_strdup(error->message) : NULL;

  int result = sim_runner_stat(runner, node, path);
  const char *label = sim_path_label(runner->world, path);
  if (result != 0 && result != ENOENT && result != ENOTDIR)
    return g_strdup_printf("cannot tell whether %s exists on %s: it gives %s", label, node->name,
                           sim_access_describe(result));
  if ((result == 0) == expected)
    return NULL;
  return g_strdup_printf(expected ? "%s should exist on %s, but does not"
                                  : "%s should not exist on %s, but does",
                         label, node->name);
}

char *sim_expect_node(SimRunner *runner, const SimStep *step) {
  const SimExpect *expect = step->expect;
  SimNode *node = sim_world_node(runner->world, step->select.node);
  const SimBacking *culprit = NULL;
  char *mismatch =
      expect->mounts.given ? check_mounts(runner->world, node, expect->mounts, &culprit) : NULL;
  if (mismatch == NULL && step->select.path != NULL)
    mismatch = check_path(runner, node, step->select.path, expect->exists != SIM_NO);
  return mismatch;
}
