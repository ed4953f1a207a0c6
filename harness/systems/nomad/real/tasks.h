/* The tasks on one node. They are records in this process, so they outlive the node's agent.
 *
 * A job's task is reported to the world. The plugin's task serves CSI while it runs. */
#pragma once

#include "plugin/services/server.h"
#include "world/job.h"

typedef struct NomadRealTasks NomadRealTasks;

typedef struct {
  NomadRealTasks *tasks;
  char *id;
  char *alloc_id;
  SimAlloc *alloc; /* NULL for the plugin, and for a job that was run from a shell. */
  CsiServer *csi;  /* Only while the plugin runs. */
  SimPluginPart part;
  int output[2]; /* Its standard output and error, or -1. */

  gboolean running;
  gboolean stop_requested;
  SimTime exit_due;
  int exit_code;
  gint64 started_at, exited_at; /* In seconds since 1970. */
  SimCond exited;
} NomadRealTask;

/* `endpoint` describes the plugin's tasks, and is copied. */
NomadRealTasks *nomad_real_tasks_new(const CsiEndpoint *endpoint);
void nomad_real_tasks_free(NomadRealTasks *tasks);

/* The targets of the allocation's uses must be set. */
NomadRealTask *nomad_real_tasks_start(NomadRealTasks *tasks, const char *id, const char *alloc_id,
                                      SimAlloc *alloc);
NomadRealTask *nomad_real_tasks_start_plugin(NomadRealTasks *tasks, const char *id,
                                             const char *alloc_id, gboolean is_controller,
                                             const char *socket, GError **error);

/* Each returns NULL if there is none. A task lives until nomad_real_tasks_lose(). */
NomadRealTask *nomad_real_tasks_find(const NomadRealTasks *tasks, const char *id);
NomadRealTask *nomad_real_tasks_newest_in(const NomadRealTasks *tasks, const char *alloc_id);
NomadRealTask *nomad_real_tasks_running_plugin(const NomadRealTasks *tasks, SimPluginPart part);

/* Makes the node's mounts die when the running plugin exits. */
void nomad_real_tasks_doom_mounts(NomadRealTasks *tasks);

/* Makes every `stop_delay` pass ten times more slowly, or at its usual pace again. */
void nomad_real_tasks_slow_down(NomadRealTasks *tasks, gboolean slow);

/* The power is gone: ends and forgets every task. Nothing may be waiting for one. */
void nomad_real_tasks_lose(NomadRealTasks *tasks);

/* Holds the pipes open until it exits. Older releases collect a task's output even if its driver
 * declines, and when it ends they wait 2 s for each pipe that has had no writer. */
void nomad_real_task_open_output(NomadRealTask *task, const char *out, const char *err);

/* Makes it exit once its job's `stop_delay` has passed. */
void nomad_real_task_stop(NomadRealTask *task);

/* Makes it exit now, unless it has. */
void nomad_real_task_exit(NomadRealTask *task, int exit_code);

/* Returns FALSE if cancelled. */
gboolean nomad_real_task_wait(NomadRealTask *task);
