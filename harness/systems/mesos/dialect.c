#include "systems/mesos/dialect.h"

#include "systems/mesos/keys.h"
#include "systems/mesos/switches.h"

#define COMMIT(hash) "https://github.com/apache/mesos/commit/" hash

static const SimSwitch switches[MESOS_N_SWITCHES] = {
    [MESOS_STAGING] = {"staging", ">=1.6.0",
                       "Volumes are staged, and published at mounts/ID/target, not mounts/ID",
                       COMMIT("a9aa3ad85")},
    [MESOS_KEEP_TRANSIENT] = {"keep_transient", ">=1.6.0",
                              "A failed call leaves its transient state, as it may have done work",
                              COMMIT("554503985")},
    [MESOS_SYNC_CHECKPOINTS] = {"sync_checkpoints", ">=1.7.1",
                                "Checkpoints are synced, so they survive a power loss",
                                COMMIT("16bcf6123")},
    [MESOS_IMPORT_PROFILE] =
        {"import_profile", ">=1.7.1",
         "A preprovisioned disk takes a profile, and its volume can be deleted",
         COMMIT("f11de38a4")},
    [MESOS_RETRIES] = {"retries", ">=1.7.2",
                       "CreateVolume and DeleteVolume are retried after a timeout or UNAVAILABLE",
                       COMMIT("9fb42b0fa")},
    [MESOS_REPUBLISH] = {"republish", ">=1.7.2",
                         "Recovery publishes every volume that a task has used",
                         COMMIT("764285198")},
    [MESOS_DESTROY_WIPES] = {"destroy_wipes", ">=1.7.2",
                             "DESTROY wipes a persistent volume, which needs a MOUNT disk",
                             COMMIT("0be5d4ffb")},
    [MESOS_REMOVE_MOUNT_DIRS] = {"remove_mount_dirs", ">=1.7.3",
                                 "mounts/ID is removed once its volume is no longer tracked",
                                 COMMIT("991cd7886")},
    [MESOS_DESTROY_RAW] = {"destroy_raw", ">=1.7.3",
                           "DESTROY_DISK takes RAW and untracked disks, and wipes a used one",
                           COMMIT("33d1aeaba")},
    [MESOS_LAZY_RECOVERY] = {"lazy_recovery", ">=1.8.0",
                             "Recovery leaves a transient state for the next user to finish",
                             COMMIT("1da706a58")},
    [MESOS_CSI_V1] = {"csi_v1", ">=1.8.0", "The plugin, not Mesos, makes and removes the target",
                      COMMIT("8c33596d7")},
    [MESOS_TARGET_CHECKS] = {"target_checks", ">=1.8.0",
                             "With CSI v1 the target is checked after a call, not asserted before",
                             COMMIT("dff1eac2e")},
    [MESOS_CONTEXT_CHANGES] = {"context_changes", ">=1.8.1",
                               "A volume that is listed with a new context is still the same disk",
                               COMMIT("fe7010099")},
    [MESOS_PERIODIC_RECONCILE] = {"periodic_reconcile", ">=1.9.0",
                                  "Volumes and pools are reconciled every 10 seconds",
                                  COMMIT("deeae143e")},
    [MESOS_TARGET_PATH_EXISTS] =
        {"target_path_exists", NULL,
         "Mesos makes the CSI v1 target and lets it remain (a 1.11 option)", COMMIT("2d2265de7")},
    [MESOS_CSI_ISOLATOR] = {"csi_isolator", NULL,
                            "Tasks get RAW disks' volumes from the volume/csi isolator of 1.11",
                            NULL},
    [MESOS_DURABLE_USERS] = {"durable_users", ">=1.11.0",
                             "The isolator's record of a volume's users survives a reboot",
                             COMMIT("a16f3439d")},
};

static const SimReleaseLine lines[] = {
    {"1.5.0", "1.5.3"}, {"1.6.0", "1.6.2"}, {"1.7.0", "1.7.3"}, {"1.8.0", "1.8.1"},
    {"1.9.0"},          {"1.10.0"},         {"1.11.0"},
};

static const SimMetric metrics[] = {
    {"agent_aborts", "Times that an agent failed an assertion and died"},
    {"provider_failures", "Times that a provider stopped because it could not recover"},
    {"operations_finished", "CREATE_DISK, DESTROY_DISK and DESTROY operations that succeeded"},
    {"operations_failed", "Operations that a provider tried and failed"},
    {"operations_dropped", "Operations that a provider did not try"},
    {"reconciliations", "Reconciliations of volumes and pools that came to an end"},
    {"duplicate_disks", "Volumes that were offered a second time, as a RAW disk"},
    {"wipes", "Times that a volume's data was wiped"},
};

static const char *const words[] = {
    /* Verbs. */
    "create", "update", "delete", "destroy", "profile", "upgrade", "drain", "failover", "exit",
    "partition",
    /* Keys. */
    "create.node", "drain.force", "drain.deadline", "volume.context", "run.reschedule", "run.batch",
    "expect.resource", "expect.volume_state", NULL};

const SimDialect mesos_dialect = {
    .name = "mesos",
    .title = "Mesos",
    .oldest = "1.5.0",
    .newest = "1.11.0",
    .releases = ">=1.5.0 <=1.11.0",
    .lines = {lines, G_N_ELEMENTS(lines)},
    .switches = {.items = switches, .len = G_N_ELEMENTS(switches)},
    .metrics = {.items = metrics, .len = G_N_ELEMENTS(metrics)},
    .words = words,
    .volume_keys = &mesos_own_volume_keys,
    .initial_volume_keys = &mesos_own_initial_volume_keys,
    .run_keys = &mesos_own_run_keys,
    .is_block_device = mesos_is_block_device,
};
