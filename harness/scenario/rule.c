#include "scenario/rule.h"

const SimNames sim_rule_names =
    SIM_NAMES("expect", "wrong-volume", "dead-mount", "path-collision", "publish-unstaged",
              "mount-unattached", "unstage-while-published", "unpublish-while-running",
              "detach-while-mounted", "delete-in-use", "access-mode", "overlapping-calls",
              "wrong-path", "retry-storm", "stale-data", "leaked-mount", "leaked-attachment",
              "stuck-claim", "double-staging", "invalid-request", "dropped-context",
              "forbidden-retry", "missed-expand", "leaked-volume", "job-not-running",
              "system-crash", "not-mounted", "not-unmounted", "foreign-data", "read-only-ignored",
              "not-idempotent", "wrong-code", "lost-data", "stuck-teardown", "leftover-target",
              "duplicate-detach", "leftover-directory", "foreign-unmount", "ignored-mount-flag");

const SimNames sim_party_names = SIM_NAMES("orchestrator", "orchestrator", "driver");

static const SimRuleText texts[SIM_N_RULES] = {
    [SIM_RULE_EXPECT] =
        {"A step does not go as the scenario says: an expectation is false, a request is refused "
         "or accepted against the script, or a fault never strikes.",
         "Whatever the scenario's author set out to guard against."},
    [SIM_RULE_WRONG_VOLUME] =
        {"A task starts on, or is found with, a mount that shows the node's own disk or another "
         "declared volume.",
         "The job looks healthy while it reads another tenant's data, or writes to a disk that "
         "will not follow it."},
    [SIM_RULE_DEAD_MOUNT] =
        {"A task starts on, or is left running on, a mount whose plugin has died, or starts on one "
         "whose disk was detached.",
         "Every read and write fails, with ENOTCONN or EIO, until it is mounted again."},
    [SIM_RULE_PATH_COLLISION] =
        {"A stage or publish names a path at, inside or above which another volume is mounted.",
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
         "The task goes on writing through its own bind, while the system unstages and detaches "
         "the volume."},
    [SIM_RULE_DETACH_WHILE_MOUNTED] =
        {"A ControllerUnpublish comes while the volume is mounted on that node, and the node is "
         "up.",
         "The disk is pulled from under a mounted filesystem, which loses writes or corrupts it."},
    [SIM_RULE_DELETE_IN_USE] = {"A DeleteVolume comes while the volume is attached or mounted.",
                                "Data that a job is using is destroyed."},
    [SIM_RULE_ACCESS_MODE] = {"A volume has more users than its mode allows: a second node or "
                              "target for a single-node mode, or a writing task on a second node.",
                              "Two kernels write to a filesystem that is made for one."},
    [SIM_RULE_OVERLAPPING_CALLS] =
        {"Two node calls for one volume are in flight on one node.",
         "Many plugins refuse the second call, which fails the job; others race with themselves."},
    [SIM_RULE_WRONG_PATH] = {"An expand names a path where its volume is not mounted, or an "
                             "unstage or unpublish a path that was not given to its volume.",
                             "The disk grows but its filesystem does not; or the wrong volume is "
                             "unmounted, and the right one stays."},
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
        {"After the grace period, a claim remains for a job that has ended, or that is never "
         "stopped "
         "though it should be.",
         "The next job that wants the volume waits for ever, and the volume cannot be removed."},
    [SIM_RULE_DOUBLE_STAGING] =
        {"A volume is staged at a second path on one node.",
         "CSI allows one staging path for each volume; a plugin may refuse, or mount it twice."},
    [SIM_RULE_INVALID_REQUEST] = {"A call lacks a field that CSI requires, has one that it "
                                  "forbids, or exceeds a size limit.",
                                  "A plugin may refuse it, which fails the job, or ignore the "
                                  "field: a disk that was asked for read-only is then writable."},
    [SIM_RULE_DROPPED_CONTEXT] =
        {"A call does not hand on the volume's context or secrets, or the publish context of its "
         "attach.",
         "The plugin cannot find the device or reach its backend, or mounts another disk."},
    [SIM_RULE_FORBIDDEN_RETRY] =
        {"A call is sent again unchanged after an answer that forbids this, or without the "
         "back-off that its answer demands.",
         "The call can never succeed, so the operation hangs where it should report an error."},
    [SIM_RULE_MISSED_EXPAND] =
        {"A task uses a volume that has grown, and the NodeExpandVolume that the controller asked "
         "for never comes.",
         "The disk is larger and costs more, but its filesystem still fills at the old size."},
    [SIM_RULE_LEAKED_VOLUME] =
        {"After the grace period, a volume whose deletion the system accepted is still in the "
         "storage backend.",
         "It keeps its data and its cost, and the system no longer knows of it."},
    [SIM_RULE_JOB_NOT_RUNNING] =
        {"A job never ran, or is not running at the end, and nothing in the scenario accounts for "
         "it.",
         "The service is down. A run in which nothing was mounted also proves nothing."},
    [SIM_RULE_SYSTEM_CRASH] =
        {"A process of the system under test crashes or panics.",
         "Requests are lost, and if the cause is stored, it crashes again at every start."},
    [SIM_RULE_DUPLICATE_DETACH] =
        {"A ControllerUnpublish succeeds for a volume that is not attached to that node.",
         "Harmless by itself, but a late one can undo a newer attachment."},
    [SIM_RULE_LEFTOVER_DIRECTORY] =
        {"At the end, the directory of a mount that has gone remains on a node.",
         "Empty directories pile up for as long as the node lives."},
    [SIM_RULE_NOT_MOUNTED] = {"The driver answers a publish with OK, and the target is no mount, "
                              "or shows the node's own disk.",
                              "The job writes to a disk that will not follow it."},
    [SIM_RULE_NOT_UNMOUNTED] = {"The driver answers an unpublish or unstage with OK, and the "
                                "volume is still mounted at or inside that path.",
                                "The orchestrator detaches a mounted disk, or empties the volume "
                                "as it removes the directory."},
    [SIM_RULE_FOREIGN_DATA] =
        {"The driver answers a publish with OK, and the target shows another volume.",
         "The job reads and overwrites another tenant's data."},
    [SIM_RULE_READ_ONLY_IGNORED] =
        {"The driver answers a read-only publish with OK, and the target is writable.",
         "A reader can change or destroy the data."},
    [SIM_RULE_NOT_IDEMPOTENT] =
        {"The driver fails the repeat of a call that has succeeded, or mounts or creates the "
         "volume a second time.",
         "Every orchestrator repeats calls after a timeout or restart, and then hangs or leaks."},
    [SIM_RULE_WRONG_CODE] =
        {"The driver does not answer with the code that CSI requires in that situation.",
         "The orchestrator retries what can never work, or takes a refusal for success."},
    [SIM_RULE_LOST_DATA] =
        {"The driver mounts a volume that no longer holds what was written to it and synced.",
         "An unstage, restart or reboot has destroyed the job's data."},
    [SIM_RULE_STUCK_TEARDOWN] =
        {"The driver goes on failing an unpublish, unstage, detach or delete, when no fault is "
         "left.",
         "The volume cannot move or go until someone repairs the driver's state by hand."},
    [SIM_RULE_LEFTOVER_TARGET] =
        {"The driver answers an unpublish with OK, and the target that it made is still there.",
         "The orchestrator cannot remove the job's directory, so the job never finishes stopping."},
    [SIM_RULE_FOREIGN_UNMOUNT] =
        {"The driver unmounts another volume than the one that an unpublish or unstage names.",
         "After a collision of paths, one job's end takes the volume from another."},
    [SIM_RULE_IGNORED_MOUNT_FLAG] =
        {"The driver is asked for the mount flag noexec, and publishes without it.",
         "Programs on the volume can be run, though the operator forbade that."},
};

const SimRuleText *sim_rule_text(SimRule rule) {
  return &texts[rule];
}

SimParty sim_rule_party(SimRule rule) {
  gboolean is_drivers = (rule >= SIM_RULE_NOT_MOUNTED && rule <= SIM_RULE_LEFTOVER_TARGET) ||
                        rule >= SIM_RULE_FOREIGN_UNMOUNT;
  return is_drivers ? SIM_PARTY_DRIVER : SIM_PARTY_ORCHESTRATOR;
}
