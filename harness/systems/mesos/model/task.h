/* One task on its agent: from publishing its disks until the master hears that it has ended. */
#pragma once

#include "systems/mesos/model/agent.h"

typedef struct MesosTask MesosTask;

/* Called once the task's allocation has its last state and its disks are free. It must not wait. */
typedef void (*MesosTaskFunc)(MesosTask *task, gpointer data);

typedef enum {
  MESOS_TASK_LAUNCHING,
  MESOS_TASK_RUNNING,
  MESOS_TASK_KILLING,
  MESOS_TASK_ENDED,
  MESOS_TASK_REPORTED,
} MesosTaskPhase;

struct MesosTask {
  MesosAgent *agent;
  SimAlloc *alloc;
  MesosEntry **entries; /* One for each of the allocation's uses. */
  gboolean isolated;    /* Some of them come through the isolator. */

  MesosTaskPhase phase;
  SimJobState outcome;
  gboolean kill_wanted;
  SimDuration grace; /* The longest that a kill may take. */

  MesosTaskFunc on_end;
  gpointer data;
  GList link; /* In the agent's tasks. */
};

/* Whether a task would get this resource's volume from the isolator, rather than hold it as a disk.
 */
gboolean mesos_is_isolated(const MesosHost *host, const MesosResource *resource);

/* The agent's provider must be ready, and the allocation's disks on offer. The task lives as long
 * as the world. */
MesosTask *mesos_task_launch(MesosAgent *agent, SimAlloc *alloc, MesosTaskFunc on_end,
                             gpointer data);

/* Asks the task to exit, and ends it after `grace` (or SIM_FOREVER) if it has not. The request
 * waits for an agent that is away. */
void mesos_task_kill(MesosTask *task, SimDuration grace);

/* Makes a running task exit by itself: failed, or complete. */
void mesos_task_exit(MesosTask *task, SimJobState outcome);

/* Draws the consequences for its tasks of a change in the agent. */
void mesos_tasks_review(MesosAgent *agent);
