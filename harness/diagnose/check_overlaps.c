/* Mounts on top of one another, and inside one another. */
#include "diagnose/check.h"

static guint count_layers(const SimCsiMount *mount) {
  guint layers = 0;
  for (; mount != NULL; mount = mount->below)
    layers++;
  return layers;
}

/* Without IDs, a table in which every path is repeated alike is one of a directory that is bound on
 * itself. */
static gboolean is_listed_again(const SimPluginRoot *root) {
  guint layers = 0;
  guint paths = 0;
  SIM_EACH_LINK (SimCsiMount, mount, root->all) {
    if (mount->covered)
      continue;
    if (mount->row->id != 0 || (paths++ > 0 && count_layers(mount) != layers))
      return FALSE;
    layers = count_layers(mount);
  }
  return paths > 1;
}

static void check_stack(const SimCheck *check, SimCsiMount *top, gboolean listed_again) {
  const SimStorage *below = &top->below->storage;
  gboolean same = below->key == top->storage.key;
  /* Some drivers mount a volume, and then bind one of its directories over it. */
  if (same ? listed_again : sim_storage_contains(below, &top->storage))
    return;

  const char *path = sim_csi_mount_path(check->arena, top);
  SimMountFinding *finding = NULL;
  if (same)
    finding = sim_check_report(
        check, SIM_STATE_STACKED,
        sim_csi_mount_is_target(top) ? SIM_RULE_LEAKED_MOUNT : SIM_RULE_DOUBLE_STAGING,
        "%u mounts of volume %s are stacked on %s, and an unmount removes only the top one",
        count_layers(top), sim_csi_mount_volume(check->arena, top), path);
  else
    finding = sim_check_report(check, SIM_STATE_STACKED, SIM_RULE_PATH_COLLISION,
                               "%u mounts are stacked on %s, and the top one hides other storage",
                               count_layers(top), path);
  if (same && top->row->id == 0)
    sim_check_doubt(check, finding,
                    "Give /proc/self/mountinfo, whose IDs tell a stack from a mount that is only "
                    "listed twice.");
  sim_check_blame(check, finding, top, "stacked");
}

static void check_nesting(const SimCheck *check, SimCsiMount *mount) {
  SimArena *arena = check->arena;
  SimCsiMount *outer = mount->outer;
  gboolean other_volume = mount->place.path != outer->place.path;
  if (!other_volume && sim_storage_same_filesystem(&outer->storage, &mount->storage))
    return;
  const char *what = other_volume
                         ? sim_arena_printf(arena, "volume %s", sim_csi_mount_volume(arena, mount))
                         : "another filesystem";
  SimMountFinding *finding =
      sim_check_report(check, SIM_STATE_NESTED, SIM_RULE_PATH_COLLISION,
                       "%s is mounted at %s, inside volume %s, which cannot be unmounted before it",
                       what, sim_csi_mount_path(arena, mount), sim_csi_mount_volume(arena, outer));
  if (!other_volume)
    sim_check_doubt(check, finding,
                    "Find out whether the driver or a task made that mount, and will remove it.");
  sim_check_blame(check, finding, mount, "nested");
  sim_check_involve(check, finding, outer);
}

void sim_check_overlaps(const SimCheck *check, const SimPluginRoot *root) {
  gboolean listed_again = is_listed_again(root);
  SIM_EACH_LINK (SimCsiMount, mount, root->all) {
    if (!mount->covered && mount->below != NULL)
      check_stack(check, mount, listed_again);
    if (mount->outer != NULL)
      check_nesting(check, mount);
  }
}
