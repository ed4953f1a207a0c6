/* Steps that change a node's disk, or the storage backend, behind the system's back. */
#include <errno.h>

#include "runner/access.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

const char *sim_runner_path(SimRunner *runner, const SimStep *step) {
  const SimNode *node = sim_world_node(runner->world, step->select.node);
  g_autoptr(GError) error = NULL;
  const char *path = sim_path_resolve(runner->world, node, step->select.path, &error);
  if (path == NULL)
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step), "%s", error->message);
  return path;
}

static int unmount(SimAccess *access) {
  return sim_node_unmount(access->node, access->path, TRUE);
}

/* Never deletes through a live mount, which would empty the volume instead. */
static int remove_path(SimAccess *access) {
  g_autoptr(GPtrArray) mounts = sim_node_mounts_under(access->node, access->path);
  if (mounts->len > 0)
    return EBUSY;
  const SimMount *holder = sim_node_mount_holding(access->node, access->path);
  if (holder != NULL && holder->backing != NULL)
    sim_backing_doubt_writes(holder->backing, NULL);
  int failure = sim_root_stat(access->node->root, access->path, NULL);
  return failure != 0 ? failure : sim_root_remove_all(access->node->root, access->path);
}

gboolean sim_runner_disk_step(SimRunner *runner, const SimStep *step) {
  gboolean unmounts = step->verb == SIM_VERB_UNMOUNT;
  SimAccess access = {
      .node = sim_world_node(runner->world, step->select.node),
      .path = sim_runner_path(runner, step),
      .perform = unmounts ? unmount : remove_path,
  };
  if (access.path != NULL) {
    const SimMount *mount = sim_node_mount_at(access.node, access.path);
    if (unmounts && mount != NULL && mount->nominal)
      return sim_runner_skip(runner, "needs a driver that mounts on the staging path");
    sim_rules_note_disk_fault(runner->rules, access.node, mount != NULL ? mount->backing : NULL);
  }
  int result = access.path != NULL ? sim_runner_access(runner, &access) : 0;
  if (sim_cancelled(runner->sched))
    return FALSE;

  if (result != 0) {
    const char *why = sim_access_describe(result);
    if (unmounts && result == EINVAL)
      why = "nothing is mounted there";
    if (!unmounts && result == EBUSY)
      why = "something is mounted there; `unmount` it first";
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step), "cannot %s %s on %s: %s",
                        unmounts ? "unmount" : "remove", sim_path_label(runner->world, access.path),
                        access.node->name, why);
  }
  return TRUE;
}

void sim_runner_lose_volume(SimRunner *runner, const SimStep *step) {
  const SimVolume *volume = sim_world_volume(runner->world, step->select.volume);
  if (!volume->actual->exists) {
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step),
                        "volume %s cannot be lost: it does not exist", volume->spec->ref);
    return;
  }
  sim_world_note(runner->world, NULL, volume, "the provider deletes the volume");
  sim_rules_note_disk_fault(runner->rules, NULL, volume->actual);
  SIM_EACH_LINK (SimVolumeOnNode, on_node, volume->actual->on_nodes)
    sim_backing_detach(volume->actual, on_node->node);
  sim_backing_delete(volume->actual);
}
