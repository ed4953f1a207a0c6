/* Where the table and the orchestrator's records disagree about who uses a volume. */
#include "diagnose/check.h"
#include "diagnose/index.h"

static void check_abandoned(const SimCheck *check, SimCsiMount *target) {
  const SimRecordedVolume *volume =
      target->stage != NULL ? sim_check_volume(check, target->stage) : NULL;
  gboolean unclaimed = (target->alloc == NULL || target->alloc->state == SIM_RECORDED_UNKNOWN) &&
                       volume != NULL && volume->claims_known && !target->involved &&
                       !sim_cluster_records_has_claim(check->records, volume, target->place.user);
  if (!unclaimed && !sim_csi_mount_is_abandoned(target))
    return;

  gboolean lost = !unclaimed && target->alloc->state == SIM_RECORDED_LOST;
  SimMountFinding *finding = sim_check_report(
      check, SIM_STATE_UNUSED_TARGET, SIM_RULE_LEAKED_MOUNT,
      "volume %s is still mounted at %s, though %s %s", sim_csi_mount_volume(check->arena, target),
      sim_csi_mount_path(check->arena, target), sim_check_user(check, target),
      unclaimed ? "has no claim on it"
      : lost    ? "is lost"
                : "has ended");
  if (unclaimed)
    sim_check_doubt(check, finding, "Add the %ss%s: it may be gone, or be of another namespace.",
                    check->layout->user_noun,
                    sim_check_command(check, check->layout->users_command));
  else if (lost)
    sim_check_doubt(check, finding, "See whether its task still runs on the node.");
  target->unused = TRUE;
  sim_check_blame(check, finding, target, "leaked");
}

static void report_missing(const SimCheck *check, const SimRecordedVolume *volume,
                           const SimRecordedAlloc *alloc) {
  SimMountFinding *finding = sim_check_report(
      check, SIM_STATE_MISSING_TARGET, SIM_RULE_WRONG_VOLUME,
      "%s runs on this node and claims volume %s, but nothing is mounted on its target",
      sim_user_name(check->arena, check->layout, alloc->id, alloc),
      sim_qualified_volume(check->arena, volume->namespace, volume->id));
  sim_check_doubt(check, finding,
                  "Read the table again, in case it is older than the %s. A task that was started "
                  "before the mount went may still have its own.",
                  check->layout->user_noun);
}

void sim_check_users(const SimCheck *check) {
  g_autoptr(SimMountIndex) targets = sim_mount_index_new();
  SIM_EACH_LINK (SimPluginRoot, root, check->node->roots)
    SIM_EACH_LINK (SimCsiMount, target, root->targets) {
      check_abandoned(check, target);
      sim_mount_index_add(targets, (SimMountKey){target->place.user, target->place.volume}, target);
    }

  if (check->node->top == NULL || check->node->id == NULL)
    return;
  SIM_EACH_LINK (SimRecordedVolume, volume, check->records->volumes)
    SIM_EACH_LINK (SimRecordedAlloc, alloc, volume->claims)
      if (alloc->state == SIM_RECORDED_RUNNING && alloc->node == check->node->id &&
          sim_mount_index_find(targets, (SimMountKey){alloc->id, volume->id}) == NULL)
        report_missing(check, volume, alloc);
}

void sim_check_claims(const SimEvidence *evidence, GPtrArray *findings) {
  SimCheck check = {evidence->arena, evidence->records_layout, evidence->records, NULL, findings};
  SIM_EACH_LINK (SimRecordedVolume, volume, evidence->records->volumes)
    SIM_EACH_LINK (SimRecordedAlloc, alloc, volume->claims) {
      if (alloc->state == SIM_RECORDED_STARTING || alloc->state == SIM_RECORDED_RUNNING)
        continue;
      SimMountFinding *finding =
          sim_check_report(&check, SIM_STATE_STUCK_CLAIM, SIM_RULE_STUCK_CLAIM,
                           "%s %s, but its claim on volume %s is still there",
                           sim_user_name(check.arena, check.layout, alloc->id, alloc),
                           alloc->state == SIM_RECORDED_UNKNOWN ? "is gone" : "has ended",
                           sim_qualified_volume(check.arena, volume->namespace, volume->id));
      sim_check_doubt(&check, finding,
                      "Look at the volume again in a few minutes, by when a release that is only "
                      "slow is over.");
    }
}
