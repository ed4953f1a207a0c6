#include "scenario/rule.h"

const SimNames sim_rule_names =
    SIM_NAMES("expect", "wrong-volume", "dead-mount", "path-collision", "publish-unstaged",
              "mount-unattached", "unstage-while-published", "unpublish-while-running",
              "detach-while-mounted", "delete-in-use", "access-mode", "overlapping-calls",
              "wrong-path", "retry-storm", "stale-data", "leaked-mount", "leaked-attachment",
              "stuck-claim", "double-staging", "duplicate-detach", "leftover-directory");

static const SimRuleText texts[SIM_N_RULES] = {
    [SIM_RULE_EXPECT] =
        {"A step does not go as the scenario says: an expectation is false, a request is refused "
         "or accepted against the script, or a fault never fires.",
         "Whatever the scenario's author set out to guard against."},
    [SIM_RULE_WRONG_VOLUME] =
        {"A task starts on, or is found with, a mount that shows the node's own disk or another "
         "declared volume.",
         "The job looks healthy while it reads another tenant's data, or writes to a disk that "
         "will not follow it."},
    [SIM_RULE_DEAD_MOUNT] = {"A task starts on a mount whose plugin has died.",
                             "Every read and write fails with ENOTCONN until it is mounted again."},
    [SIM_RULE_PATH_COLLISION] =
        {"A stage or publish names a staging path at which, or inside which, another volume is "
         "mounted.",
         "One volume hides the other, or is handed out in its place."},
    [SIM_RULE_PUBLISH_UNSTAGED] =
        {"A publish names a staging path where its volume is not mounted.",
         "The plugin binds whatever is there, most often an empty directory of the node."},
    [SIM_RULE_MOUNT_UNATTACHED] =
        {"A stage or publish comes while the volume is not attached to that node.",
         "The device is missing, so the mount fails or finds another disk under its name."},
    [SIM_RULE_UNSTAGE_WHILE_PUBLISHED] =
        {"An unstage comes while a target published from that path is still mounted.",
         "The plugin tears down the connection or device that a running task still uses."},
    [SIM_RULE_UNPUBLISH_WHILE_RUNNING] =
        {"An unpublish comes while a task that uses that target has not exited.",
         "The task loses its volume while it is still flushing to it."},
    [SIM_RULE_DETACH_WHILE_MOUNTED] =
        {"A ControllerUnpublish comes while the volume is mounted on that node, and the node is "
         "up.",
         "The disk is pulled from under a mounted filesystem, which loses writes or corrupts it."},
    [SIM_RULE_DELETE_IN_USE] = {"A DeleteVolume comes while the volume is attached or mounted.",
                                "Data that a job is using is destroyed."},
    [SIM_RULE_ACCESS_MODE] =
        {"A volume attached with a single-node mode is attached to a second node.",
         "Two kernels write to a filesystem that is made for one."},
    [SIM_RULE_OVERLAPPING_CALLS] =
        {"Two node calls for one volume are in flight on one node.",
         "Many plugins refuse the second call, which fails the job; others race with themselves."},
    [SIM_RULE_WRONG_PATH] = {"An expand names a path where its volume is not mounted.",
                             "The disk grows but its filesystem does not."},
    [SIM_RULE_RETRY_STORM] =
        {"The same call, with the same arguments, fails more than 20 times within a second.",
         "The storage provider throttles the whole account, and logs fill the disk."},
    [SIM_RULE_STALE_DATA] =
        {"A task can read what was written before an operator deleted or destroyed its volume.",
         "The next user of the disk sees the last one's data."},
    [SIM_RULE_LEAKED_MOUNT] =
        {"After the grace period, a mount that no live or pending job needs remains on a node that "
         "is up.",
         "The volume cannot be detached safely, and the mount stays until the node reboots."},
    [SIM_RULE_LEAKED_ATTACHMENT] =
        {"After the grace period, an attachment that no live or pending job needs remains.",
         "The volume cannot move to another node until someone detaches it by hand."},
    [SIM_RULE_STUCK_CLAIM] =
        {"After the grace period, a claim that no live or pending job needs remains.",
         "The next job that wants the volume waits for ever, and the volume cannot be removed."},
    [SIM_RULE_DOUBLE_STAGING] =
        {"A volume is staged at a second path on one node.",
         "CSI allows one staging path for each volume; a plugin may refuse, or mount it twice."},
    [SIM_RULE_DUPLICATE_DETACH] =
        {"A ControllerUnpublish succeeds for a volume that is not attached to that node.",
         "Harmless by itself, but a late one can undo a newer attachment."},
    [SIM_RULE_LEFTOVER_DIRECTORY] =
        {"At the end, the directory of a mount that has gone remains on a node.",
         "Empty directories pile up for as long as the node lives."},
};

const SimRuleText *sim_rule_text(SimRule rule) {
  return &texts[rule];
}
