/* How long things take. Races between client, server and watcher come out as these decide. */
#pragma once

#include "base/units.h"

/* Work, which a step waits for. */
#define NOMAD_HOP (SIM_MILLISECOND / 5)           /* One RPC on the wire. */
#define NOMAD_COMMIT SIM_MILLISECOND              /* One write to the server's log. */
#define NOMAD_PLAN (2 * SIM_MILLISECOND)          /* One evaluation of a job. */
#define NOMAD_ALLOC_SETUP (SIM_MILLISECOND / 2)   /* The hooks that come before the CSI hook. */
#define NOMAD_STATUS_BATCH (50 * SIM_MILLISECOND) /* A client gathers allocation updates. */
#define NOMAD_DIAL (SIM_MILLISECOND / 2) /* Each controller call opens its own connection. */
#define NOMAD_PROBE_TIME SIM_MILLISECOND /* What the plugin takes to answer one, on seed 0. */
#define NOMAD_HEAD_START (2200 * SIM_MILLISECOND / 1000) /* Time for two calls to the plugin. */
#define NOMAD_AGENT_BOOT (100 * SIM_MILLISECOND)
#define NOMAD_DRAIN_BATCH SIM_SECOND /* The drainer gathers the allocations to stop. */

/* Timers, which it does not. */
#define NOMAD_NODE_BATCH (7500 * SIM_MILLISECOND) /* A client gathers node updates: 5 to 10 s. */
#define NOMAD_ELECTION (1500 * SIM_MILLISECOND)
#define NOMAD_HEARTBEAT_LOSS (20 * SIM_SECOND)
#define NOMAD_RESCHEDULE_DELAY (5 * SIM_SECOND)
#define NOMAD_PROBE_INTERVAL (30 * SIM_SECOND)
#define NOMAD_SERVER_CALL_DEADLINE (2 * SIM_MINUTE)
