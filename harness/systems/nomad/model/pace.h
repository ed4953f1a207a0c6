/* How long things take. Races between client, server and watcher come out as these decide. */
#pragma once

#include "fiber/sched.h"

#define NOMAD_MICROSECONDS(count) ((count)*SIM_MILLISECOND / 1000)

/* Work, which a step waits for. These are medians, fitted to the timelines of 1.7.7 and 1.11.3. */
#define NOMAD_REQUEST (5 * SIM_MILLISECOND)  /* An operator's, so the gap within a `parallel`. */
#define NOMAD_HOP NOMAD_MICROSECONDS(300)    /* A message from one agent to another. */
#define NOMAD_COMMIT NOMAD_MICROSECONDS(900) /* One write to the server's log. */
#define NOMAD_PLAN (4 * SIM_MILLISECOND)     /* One evaluation of a job, with its writes. */
#define NOMAD_ALLOC_SETUP (10 * SIM_MILLISECOND)  /* The hooks that come before the CSI hook. */
#define NOMAD_MOUNT_SETUP NOMAD_MICROSECONDS(700) /* Making and testing a directory. */
#define NOMAD_NODE_CALL NOMAD_MICROSECONDS(150)   /* Sending a request to the node plugin. */
#define NOMAD_DIAL NOMAD_MICROSECONDS(600)        /* Each controller call opens a connection. */
#define NOMAD_TASK_START (3 * SIM_MILLISECOND)    /* The task's own hooks, and its driver. */
#define NOMAD_TASK_KILL (2 * SIM_MILLISECOND)     /* From the order to stop to the signal. */
#define NOMAD_TASK_TEARDOWN (4 * SIM_MILLISECOND) /* From a task's exit to the CSI hook. */
#define NOMAD_AGENT_EXIT (8 * SIM_MILLISECOND)    /* From closing its drivers to its end. */

#define NOMAD_PROBE_TIME SIM_MILLISECOND /* What the plugin takes to answer one, on seed 0. */

/* Batches, which a step waits for too. */
#define NOMAD_STATUS_TICK (200 * SIM_MILLISECOND) /* A client looks for allocations to report. */
#define NOMAD_STATUS_BATCH (50 * SIM_MILLISECOND) /* The server gathers such reports. */
#define NOMAD_STATUS_RETRY (5 * SIM_SECOND)       /* After a report that failed; staggered. */
#define NOMAD_DRAIN_BATCH SIM_SECOND              /* The drainer gathers allocations to stop. */

/* Timers, which it does not. */
#define NOMAD_NODE_BATCH (5 * SIM_SECOND) /* A client gathers node updates; staggered. */
#define NOMAD_ELECTION SIM_SECOND         /* Staggered. */
#define NOMAD_HEARTBEAT_LOSS (20 * SIM_SECOND)
#define NOMAD_RESCHEDULE_DELAY (5 * SIM_SECOND)
#define NOMAD_PROBE_INTERVAL (30 * SIM_SECOND)
#define NOMAD_SERVER_CALL_DEADLINE (2 * SIM_MINUTE)

/* How long a piece of work takes this time. On seed 0 that is `median`; on others it is often
 * somewhat less, and now and then many times more. */
SimDuration nomad_latency(SimSched *sched, SimDuration median);

/* Does such work, which may also stall. Returns FALSE if cancelled. */
gboolean nomad_work(SimSched *sched, SimDuration median) G_GNUC_WARN_UNUSED_RESULT;

/* How long an agent's process takes to start this time. It is less than an election. */
SimDuration nomad_boot_time(SimSched *sched);

/* Nomad's way with timers: from `base` to twice that. */
SimDuration nomad_stagger(SimSched *sched, SimDuration base);
