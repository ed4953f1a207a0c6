/* The tasks on one node. They are records in this process, so they outlive the node's agent.
 *
 * A job's task is reported to the world. The plugin's task serves CSI while it runs. */
#pragma once

#include "grpc/csi_server.h"
#include "world/job.h"

typedef struct RealTasks RealTasks;

typedef struct {
  RealTasks *tasks;
  char *id;
  char *alloc_id;
  SimAlloc *alloc; /* NULL for the plugin, and for a job that was run from a shell. */
  CsiServer *csi;  /* Only while the plugin runs. */

  gboolean running;
  gboolean stop_requested;
  SimTime exit_due;
  int exit_code;
  gint64 started_at, exited_at; /* In seconds since 1970. */
  SimCond exited;
} RealTask;

/* `endpoint` describes the plugin's tasks, and is copied. */
RealTasks *real_tasks_new(const CsiEndpoint *endpoint);
void real_tasks_free(RealTasks *tasks);

/* The targets of the allocation's uses must be set. */
RealTask *real_tasks_start(RealTasks *tasks, const char *id, const char *alloc_id, SimAlloc *alloc);
RealTask *real_tasks_start_plugin(RealTasks *tasks, const char *id, const char *alloc_id,
                                  const char *socket, GError **error);

/* Each returns NULL if there is none. A task lives until real_tasks_lose(). */
RealTask *real_tasks_find(const RealTasks *tasks, const char *id);
RealTask *real_tasks_newest_in(const RealTasks *tasks, const char *alloc_id);
RealTask *real_tasks_running_plugin(const RealTasks *tasks);

/* Makes the node's mounts die when the running plugin exits. */
void real_tasks_doom_mounts(RealTasks *tasks);

/* Makes every `stop_delay` pass ten times more slowly, or at its usual pace again. */
void real_tasks_slow_down(RealTasks *tasks, gboolean slow);

/* The power is gone: ends and forgets every task. Nothing may be waiting for one. */
void real_tasks_lose(RealTasks *tasks);

/* Makes it exit once its job's `stop_delay` has passed. */
void real_task_stop(RealTask *task);

/* Makes it exit now, unless it has. */
void real_task_exit(RealTask *task, int exit_code);

/* Returns FALSE if cancelled. */
gboolean real_task_wait(RealTask *task);
