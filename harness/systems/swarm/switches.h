/* The behaviour switches of the Swarm model, in the order of the table in dialect.c. */
#pragma once

#include "scenario/dialect.h"

typedef enum {
  /* Changes between releases. */
  SWARM_CLUSTER_MOUNT_TYPE,
  SWARM_CALL_DEADLINE,
  SWARM_TOPOLOGY_BY_VALUE,
  SWARM_PUBLISH_WITHOUT_STAGE,
  SWARM_REQUIRE_NODE_ID,
  SWARM_FREE_EVERY_TICK,
  SWARM_LOADS_PLUGINS,
  SWARM_FILTER_ANY_MOUNT,
  SWARM_SKIP_DELETED_VOLUME,
  /* A bug of every release that the model leaves out unless asked. */
  SWARM_DROP_TOPOLOGY,
  /* Repairs that no release has. */
  SWARM_ALWAYS_UNSTAGE,
  SWARM_MAKE_STAGING_DIR,
  SWARM_LOAD_CAPABILITIES,
  SWARM_BOUNDED_BACKOFF,
  SWARM_TRACK_UPDATES,
  SWARM_FORGET_DELETED,
  SWARM_COUNT_TASK_ONCE,
  SWARM_REQUIRE_ALL_MOUNTS,
  SWARM_GLOBAL_RESERVES,
  SWARM_WAIT_FOR_UNPUBLISH,
  SWARM_IGNORE_STALE_REPORT,
  SWARM_N_SWITCHES,
} SwarmSwitch;

/* Whether the managers or an agent, or anything else with `switches`, has that one on. */
#define swarm_has(owner, which) sim_switch_is_on((owner)->switches, (which))
