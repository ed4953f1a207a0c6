/* Targets that do not show their own volume's stage. */
#include "diagnose/check.h"
#include "diagnose/index.h"

#define READ_MOUNTINFO                                                                             \
  "Give /proc/self/mountinfo, which unlike `mount` says which directory of a disk is mounted."

static SimMountFinding *report_wrong(const SimCheck *check, SimBadState state,
                                     const SimCsiMount *target, const char *shown) {
  return sim_check_report(check, state, SIM_RULE_WRONG_VOLUME,
                          "%s asked for volume %s, but %s shows %s", sim_check_user(check, target),
                          sim_csi_mount_volume(check->arena, target),
                          sim_csi_mount_path(check->arena, target), shown);
}

static void blame_wrong(const SimCheck *check, SimMountFinding *finding, SimCsiMount *target) {
  target->wrong = TRUE;
  sim_check_blame(
      check, finding, target,
      sim_arena_printf(check->arena, "not %s", sim_csi_mount_volume(check->arena, target)));
}

static void doubt_backends(const SimCheck *check, SimMountFinding *finding) {
  sim_check_doubt(check, finding, "Compare the two volumes' IDs in the storage backend%s.",
                  sim_check_command(check, check->layout->volume_command));
}

static void report_own_disk(const SimCheck *check, SimCsiMount *target) {
  const char *shown = sim_arena_printf(
      check->arena,
      "the node's own disk. It was published from %s%s while nothing was mounted there, so "
      "whatever it has written is in that directory, where the next stage will hide it",
      target->empty->path, target->empty->inner);
  SimMountFinding *finding = report_wrong(check, SIM_STATE_OWN_DISK, target, shown);
  if (target->place.block)
    sim_check_doubt(check, finding,
                    "See whether that is a device file, as some drivers make one there.");
  blame_wrong(check, finding, target);
}

static void report_other_volume(const SimCheck *check, SimCsiMount *target, SimCsiMount *other,
                                gboolean has_own_stage) {
  SimBackends backends = sim_check_backends(check, target, other);
  if (backends == SIM_BACKENDS_SAME)
    return;
  const char *shown =
      sim_arena_printf(check->arena, "volume %s", sim_csi_mount_volume(check->arena, other));
  SimMountFinding *finding = report_wrong(check, SIM_STATE_OTHER_VOLUME, target, shown);
  if (!target->storage.exact)
    sim_check_doubt(check, finding, READ_MOUNTINFO);
  else if (!has_own_stage && backends == SIM_BACKENDS_UNKNOWN)
    doubt_backends(check, finding);
  blame_wrong(check, finding, target);
  sim_check_involve(check, finding, other);
}

/* A driver may publish a filesystem of its own that is built on the stage, but hardly a disk. */
static void check_against_stage(const SimCheck *check, SimCsiMount *target) {
  SimCsiMount *stage = target->stage;
  /* A stage without a name is taken to be that of its first target. */
  SimCsiMount *first = stage->targets.head->data;
  if (first->place.volume != target->place.volume && first->storage.key == target->storage.key &&
      target->storage.is_disk && target->storage.exact)
    report_other_volume(check, target, first, FALSE);
  if (!target->storage.is_disk || stage->storage.key == NULL || target->place.block ||
      sim_storage_same_filesystem(&stage->storage, &target->storage) ||
      (target->storage.key != NULL && !stage->storage.is_disk))
    return;
  const char *shown = sim_arena_printf(check->arena, "%s, whereas its stage shows %s",
                                       target->row->source, stage->row->source);
  SimMountFinding *finding =
      report_wrong(check, target->storage.key == NULL ? SIM_STATE_OWN_DISK : SIM_STATE_OTHER_VOLUME,
                   target, shown);
  sim_check_doubt(check, finding, "Find out which of the two is the volume, as with `lsblk`.");
  blame_wrong(check, finding, target);
  sim_check_involve(check, finding, stage);
}

static void report_unstaged(const SimCheck *check, SimCsiMount *target) {
  SimMountFinding *finding = sim_check_report(
      check, SIM_STATE_UNSTAGED_TARGET, SIM_RULE_UNSTAGE_WHILE_PUBLISHED,
      "volume %s is published at %s but is not staged, though this plugin stages other volumes",
      sim_csi_mount_volume(check->arena, target), sim_csi_mount_path(check->arena, target));
  sim_check_doubt(check, finding, "Look for a NodeUnstageVolume of it in the plugin's log%s.",
                  check->node->top == NULL ? ", and give the whole table" : "");
  sim_check_blame(check, finding, target, "not staged");
}

/* `sibling` is another stage of the same plugin, or NULL. */
static void check_without_stage(const SimCheck *check, SimCsiMount *target,
                                const SimCsiMount *sibling, SimMountIndex *whole_disks) {
  const SimStorage *storage = &target->storage;
  gboolean like_sibling = sibling != NULL && sibling->row->type == target->row->type;
  if (storage->is_disk && !storage->exact &&
      (storage->key == NULL || (sibling != NULL && !sibling->storage.is_disk))) {
    const char *shown = sim_arena_printf(check->arena, "%s, which %s the node's own disk",
                                         target->row->source, storage->key ? "may be" : "is");
    SimMountFinding *finding = report_wrong(check, SIM_STATE_OWN_DISK, target, shown);
    sim_check_doubt(check, finding, READ_MOUNTINFO " Some drivers do keep volumes there.");
    blame_wrong(check, finding, target);
  } else if (like_sibling && !target->place.block && !sim_csi_mount_is_abandoned(target)) {
    report_unstaged(check, target);
  } else if (storage->is_disk && storage->exact && storage->key[storage->top] == '\0') {
    SimCsiMount *first =
        sim_mount_index_add(whole_disks, (SimMountKey){.storage = storage->key}, target);
    if (first->place.volume != target->place.volume)
      report_other_volume(check, target, first, FALSE);
  }
}

void sim_check_targets(const SimCheck *check, const SimPluginRoot *root) {
  g_autoptr(SimMountIndex) staged = sim_mount_index_new();
  g_autoptr(SimMountIndex) whole_disks = sim_mount_index_new();
  SIM_EACH_LINK (SimCsiMount, stage, root->stages)
    sim_mount_index_add(staged, (SimMountKey){.volume = stage->place.volume}, stage);
  const SimCsiMount *sibling =
      check->layout->root_per_plugin && root->stages.length > 0 ? root->stages.head->data : NULL;

  SIM_EACH_LINK (SimCsiMount, target, root->targets) {
    gboolean has_own_stage =
        sim_mount_index_find(staged, (SimMountKey){.volume = target->place.volume}) != NULL;
    if (target->empty != NULL)
      report_own_disk(check, target);
    else if (target->other_stage != NULL && (has_own_stage || !target->storage.is_share))
      report_other_volume(check, target, target->other_stage, has_own_stage);
    else if (target->stage != NULL)
      check_against_stage(check, target);
    else
      check_without_stage(check, target, sibling, whole_disks);
  }
}
