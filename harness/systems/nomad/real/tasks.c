#include "systems/nomad/real/tasks.h"

#include <fcntl.h>
#include <unistd.h>

#include "systems/nomad/real/names.h"
#include "world/node.h"

enum {
  SLOWDOWN = 10,
};

struct NomadRealTasks {
  CsiEndpoint endpoint;
  SimScope *timers;
  GPtrArray *all; /* Of NomadRealTask, oldest first. */
  gboolean slow;
  gboolean mounts_doomed;
};

static void close_output(NomadRealTask *task) {
  for (guint i = 0; i < G_N_ELEMENTS(task->output); i++) {
    if (task->output[i] >= 0)
      close(task->output[i]);
    task->output[i] = -1;
  }
}

void nomad_real_task_open_output(NomadRealTask *task, const char *out, const char *err) {
  close_output(task);
  task->output[0] = open(out, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  task->output[1] = open(err, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
}

static void task_free(gpointer data) {
  NomadRealTask *task = data;
  close_output(task);
  csi_server_free(task->csi);
  g_free(task->id);
  g_free(task->alloc_id);
  g_free(task);
}

NomadRealTasks *nomad_real_tasks_new(const CsiEndpoint *endpoint) {
  NomadRealTasks *tasks = g_new0(NomadRealTasks, 1);
  tasks->endpoint = *endpoint;
  tasks->timers = sim_scope_new(endpoint->world->sched);
  tasks->all = g_ptr_array_new_with_free_func(task_free);
  return tasks;
}

void nomad_real_tasks_free(NomadRealTasks *tasks) {
  if (tasks == NULL)
    return;
  sim_scope_free(tasks->timers);
  g_ptr_array_unref(tasks->all);
  g_free(tasks);
}

static gint64 unix_time(void) {
  return g_get_real_time() / G_USEC_PER_SEC;
}

NomadRealTask *nomad_real_tasks_start(NomadRealTasks *tasks, const char *id, const char *alloc_id,
                                      SimAlloc *alloc) {
  NomadRealTask *task = g_new(NomadRealTask, 1);
  *task = (NomadRealTask){.tasks = tasks,
                          .id = g_strdup(id),
                          .alloc_id = g_strdup(alloc_id),
                          .alloc = alloc,
                          .output = {-1, -1},
                          .running = TRUE,
                          .started_at = unix_time()};
  g_ptr_array_add(tasks->all, task);
  if (alloc != NULL)
    sim_alloc_start_task(alloc);
  return task;
}

NomadRealTask *nomad_real_tasks_start_plugin(NomadRealTasks *tasks, const char *id,
                                             const char *alloc_id, gboolean is_controller,
                                             const char *socket, GError **error) {
  CsiEndpoint endpoint = tasks->endpoint;
  if (is_controller)
    endpoint.part = SIM_PART_CONTROLLER;
  CsiServer *csi = csi_server_new(&endpoint, socket, error);
  if (csi == NULL)
    return NULL;
  sim_plugin_start_part(endpoint.plugin, endpoint.node, endpoint.part, NOMAD_REAL_PLUGIN_ROOT);
  NomadRealTask *task = nomad_real_tasks_start(tasks, id, alloc_id, NULL);
  task->csi = csi;
  task->part = endpoint.part;
  return task;
}

static NomadRealTask *find_newest(const NomadRealTasks *tasks, GEqualFunc matches,
                                  gconstpointer key) {
  for (guint i = tasks->all->len; i > 0; i--)
    if (matches(tasks->all->pdata[i - 1], key))
      return tasks->all->pdata[i - 1];
  return NULL;
}

static gboolean has_id(gconstpointer task, gconstpointer id) {
  return g_str_equal(((const NomadRealTask *)task)->id, id);
}

static gboolean is_in_alloc(gconstpointer task, gconstpointer alloc_id) {
  return g_str_equal(((const NomadRealTask *)task)->alloc_id, alloc_id);
}

static gboolean serves_part(gconstpointer data, gconstpointer part) {
  const NomadRealTask *task = data;
  return task->csi != NULL && task->part == *(const SimPluginPart *)part;
}

NomadRealTask *nomad_real_tasks_find(const NomadRealTasks *tasks, const char *id) {
  return find_newest(tasks, has_id, id);
}

NomadRealTask *nomad_real_tasks_newest_in(const NomadRealTasks *tasks, const char *alloc_id) {
  return find_newest(tasks, is_in_alloc, alloc_id);
}

NomadRealTask *nomad_real_tasks_running_plugin(const NomadRealTasks *tasks, SimPluginPart part) {
  return find_newest(tasks, serves_part, &part);
}

void nomad_real_tasks_doom_mounts(NomadRealTasks *tasks) {
  tasks->mounts_doomed = nomad_real_tasks_running_plugin(tasks, tasks->endpoint.part) != NULL;
}

void nomad_real_tasks_lose(NomadRealTasks *tasks) {
  sim_scope_cancel(tasks->timers);
  tasks->mounts_doomed = FALSE;
  for (guint i = 0; i < tasks->all->len; i++)
    nomad_real_task_exit(tasks->all->pdata[i], EXIT_FAILURE);
  g_ptr_array_set_size(tasks->all, 0);
}

static void stop_plugin(NomadRealTask *task) {
  NomadRealTasks *tasks = task->tasks;
  g_clear_pointer(&task->csi, csi_server_free);
  /* A node that was given up for lost comes back with its old plugin, and gets a new one too. */
  if (nomad_real_tasks_running_plugin(tasks, task->part) == NULL)
    sim_plugin_stop_part(tasks->endpoint.plugin, tasks->endpoint.node, task->part);
  if (task->part == SIM_PART_CONTROLLER)
    return;
  if (tasks->mounts_doomed)
    sim_node_kill_mounts(tasks->endpoint.node);
  tasks->mounts_doomed = FALSE;
}

void nomad_real_task_exit(NomadRealTask *task, int exit_code) {
  if (!task->running)
    return;
  task->running = FALSE;
  task->exit_code = exit_code;
  close_output(task);
  task->exited_at = unix_time();
  if (task->alloc != NULL)
    sim_alloc_exit_task(task->alloc);
  if (task->csi != NULL)
    stop_plugin(task);
  sim_cond_broadcast(&task->exited);
}

static void exit_cleanly(gpointer task) {
  nomad_real_task_exit(task, EXIT_SUCCESS);
}

static void exit_after(NomadRealTask *task, SimDuration delay) {
  task->exit_due = sim_now(task->tasks->endpoint.world->sched) + delay;
  sim_spawn_after(task->tasks->timers, delay, exit_cleanly, task, NULL);
}

void nomad_real_task_stop(NomadRealTask *task) {
  if (task->stop_requested)
    return;
  task->stop_requested = TRUE;
  SimDuration delay = task->alloc != NULL ? task->alloc->run->stop_delay : 0;
  exit_after(task, task->tasks->slow ? delay * SLOWDOWN : delay);
}

void nomad_real_tasks_slow_down(NomadRealTasks *tasks, gboolean slow) {
  if (tasks->slow == slow)
    return;
  tasks->slow = slow;
  sim_scope_cancel(tasks->timers);
  SimTime now = sim_now(tasks->endpoint.world->sched);
  for (guint i = 0; i < tasks->all->len; i++) {
    NomadRealTask *task = tasks->all->pdata[i];
    SimDuration left = MAX(task->exit_due - now, 0);
    if (task->running && task->stop_requested)
      exit_after(task, slow ? left * SLOWDOWN : left / SLOWDOWN);
  }
}

gboolean nomad_real_task_wait(NomadRealTask *task) {
  return !task->running ||
         sim_cond_wait(task->tasks->endpoint.world->sched, &task->exited, SIM_FOREVER) == SIM_WOKEN;
}
