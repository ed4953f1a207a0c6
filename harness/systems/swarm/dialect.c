#include "systems/swarm/dialect.h"

#include "systems/swarm/keys.h"
#include "systems/swarm/switches.h"

#define COMMIT(id) "https://github.com/moby/swarmkit/commit/" id
#define PULL(number) "https://github.com/moby/swarmkit/pull/" #number

static const SimSwitch switches[SWARM_N_SWITCHES] = {
    [SWARM_CLUSTER_MOUNT_TYPE] = {"cluster_mount_type", ">=23.0.0",
                                  "The mount type is named cluster, not csi", COMMIT("a5f27e40c")},
    [SWARM_CALL_DEADLINE] = {"call_deadline", ">=23.0.0",
                             "An attempt on a volume is given up after 15 seconds",
                             COMMIT("887428d8c")},
    [SWARM_TOPOLOGY_BY_VALUE] = {"topology_by_value", ">=23.0.0",
                                 "A volume with topology requirements can be updated",
                                 COMMIT("c4b5d0433")},
    [SWARM_PUBLISH_WITHOUT_STAGE] = {"publish_without_stage", ">=23.0.2",
                                     "A plugin that cannot stage can still publish",
                                     COMMIT("1cca63f9d")},
    [SWARM_REQUIRE_NODE_ID] = {"require_node_id", ">=23.0.5",
                               "No ControllerPublish is sent for a node without a CSI node ID",
                               COMMIT("4dac22f2f")},
    [SWARM_FREE_EVERY_TICK] = {"free_every_tick", ">=25.0.0",
                               "Unused volumes are freed even if there is no task to place",
                               COMMIT("570d132b1")},
    [SWARM_LOADS_PLUGINS] = {"loads_plugins", "<26.1.0 || >=28.2.0",
                             "Managers and agents can find the socket of a CSI plugin",
                             "https://github.com/moby/moby/pull/49961"},
    [SWARM_FILTER_ANY_MOUNT] = {"filter_any_mount", ">=29.1.0",
                                "A node passes the filter if any mount fits, not just the last",
                                COMMIT("f3306ba5d")},
    [SWARM_SKIP_DELETED_VOLUME] = {"skip_deleted_volume", ">=29.6.0",
                                   "The assignment stream skips a volume that was just deleted",
                                   COMMIT("4ce091068")},

    [SWARM_DROP_TOPOLOGY] = {"drop_topology", NULL,
                             "The agent leaves out its node's topology, as every release does",
                             NULL},

    [SWARM_ALWAYS_UNSTAGE] = {"always_unstage", NULL,
                              "The agent unstages a volume that it remembers staging", PULL(3178)},
    [SWARM_MAKE_STAGING_DIR] = {"make_staging_dir", NULL,
                                "The agent makes the directories that the plugin is sent", NULL},
    [SWARM_LOAD_CAPABILITIES] = {"load_capabilities", NULL,
                                 "A new leader asks whether the plugin attaches before it decides",
                                 PULL(3276)},
    [SWARM_BOUNDED_BACKOFF] = {"bounded_backoff", NULL,
                               "The wait between retries stays at 10 minutes and never overflows",
                               NULL},
    [SWARM_TRACK_UPDATES] = {"track_updates", NULL,
                             "The scheduler sees changes to a volume that it already knows", NULL},
    [SWARM_FORGET_DELETED] = {"forget_deleted", NULL, "The scheduler forgets a deleted volume",
                              NULL},
    [SWARM_COUNT_TASK_ONCE] = {"count_task_once", NULL,
                               "A task that mounts a volume twice counts as one user", NULL},
    [SWARM_REQUIRE_ALL_MOUNTS] = {"require_all_mounts", NULL,
                                  "A task is placed only where all its mounts can be satisfied",
                                  NULL},
    [SWARM_GLOBAL_RESERVES] = {"global_reserves", NULL,
                               "The tasks of a global service reserve their volumes", NULL},
    [SWARM_WAIT_FOR_UNPUBLISH] = {"wait_for_unpublish", NULL,
                                  "A task is not placed where its volume is being unpublished",
                                  NULL},
    [SWARM_IGNORE_STALE_REPORT] = {"ignore_stale_report", NULL,
                                   "An unpublish report for a removed volume is ignored", NULL},
};

static const SimReleaseLine lines[] = {
    {"22.06.0"},          {"23.0.0", "23.0.18"}, {"24.0.0", "24.0.9"}, {"25.0.0", "25.0.17"},
    {"26.0.0", "26.0.2"}, {"26.1.0", "26.1.5"},  {"27.0.1", "27.0.3"}, {"27.1.0", "27.1.2"},
    {"27.2.0", "27.2.1"}, {"27.3.0", "27.3.1"},  {"27.4.0", "27.4.1"}, {"27.5.0", "27.5.1"},
    {"28.0.0", "28.0.4"}, {"28.1.0", "28.1.1"},  {"28.2.0", "28.2.2"}, {"28.3.0", "28.3.3"},
    {"28.4.0"},           {"28.5.0", "28.5.2"},  {"29.0.0", "29.0.4"}, {"29.1.0", "29.1.5"},
    {"29.2.0", "29.2.1"}, {"29.3.0", "29.3.1"},  {"29.4.0", "29.4.3"}, {"29.5.0", "29.5.3"},
    {"29.6.0", "29.6.2"}, {"29.7.0", "29.7.2"},
};

static const SimMetric metrics[] = {
    {"scheduler_ticks", "Passes of the scheduler over the tasks that wait for a node"},
    {"failed_commits", "Placements undone because the store knew better than the scheduler"},
    {"manager_retries", "Failed attempts of the manager's CSI worker"},
    {"agent_retries", "Failed attempts of the agents' CSI workers"},
    {"skipped_unstages", "Unstages that an agent took as done without calling the plugin"},
    {"manager_panics", "Crashes of the leading manager"},
};

static const char *const words[] = {
    "create",
    "update",
    "delete",
    "upgrade",
    "drain",
    "failover",
    "delete.force",
    "run.global",
    "run.read_only",
    "run.reschedule",
    "node.topology",
    "volume.context",
    "volume.group",
    "volume.name",
    "volume.secrets",
    "expect.availability",
    "expect.claims",
    "expect.publish",
    "fixture.drained",
    "fixture.plugin_healthy",
    NULL,
};

const SimDialect swarm_dialect = {
    .name = "swarm",
    .title = "Docker Swarm",
    .oldest = "22.06.0",
    .newest = "29.7.2",
    .releases = "22.06.0 || >=23.0.0 <=29.7.2",
    .lines = {lines, G_N_ELEMENTS(lines)},
    .switches = {switches, G_N_ELEMENTS(switches)},
    .metrics = {metrics, G_N_ELEMENTS(metrics)},
    .words = words,
    .volume_keys = &swarm_own_volume_keys,
};
