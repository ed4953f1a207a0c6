#include "systems/mesos/model/task.h"

#include "systems/mesos/model/operations.h"

gboolean mesos_is_isolated(const MesosHost *host, const MesosResource *resource) {
  return mesos_has(host, MESOS_CSI_ISOLATOR) && resource->type == MESOS_DISK_RAW &&
         resource->id != NULL;
}

/* The master hears of an end from the agent, or by giving up on it. */
static void report(MesosTask *task) {
  MesosAgent *agent = task->agent;
  gboolean given_up = agent->unreachable && !agent->host.node->up;
  if (task->phase != MESOS_TASK_ENDED || !(mesos_agent_is_connected(agent) || given_up))
    return;
  task->phase = MESOS_TASK_REPORTED;
  g_queue_unlink(&agent->tasks, &task->link);
  for (guint i = 0; i < task->alloc->uses.len; i++)
    if (--task->entries[i]->n_tasks == 0)
      task->entries[i]->exclusive = FALSE;
  sim_alloc_set_state(task->alloc, task->outcome);
  task->on_end(task, task->data);
}

static void clean_up(gpointer data) {
  MesosTask *task = data;
  mesos_isolator_clean_up(&task->agent->provider->isolator, task->alloc->id);
}

/* Its disks stay published. Only the isolator unpublishes after a task. */
static void end(MesosTask *task, SimJobState outcome) {
  MesosAgent *agent = task->agent;
  if (task->phase >= MESOS_TASK_ENDED)
    return;
  if (task->isolated && task->phase != MESOS_TASK_LAUNCHING && mesos_agent_provider(agent) != NULL)
    sim_spawn(agent->host.process, clean_up, task, NULL);
  task->phase = MESOS_TASK_ENDED;
  task->outcome = outcome;
  sim_alloc_exit_task(task->alloc);
  report(task);
}

static gboolean publish(gpointer item, gpointer data, GError **error) {
  return mesos_manager_publish(data, item, NULL, error);
}

static gboolean prepare_volumes(MesosTask *task, GError **error) {
  MesosProvider *provider = task->agent->provider;
  g_autoptr(GPtrArray) disks = g_ptr_array_new();
  g_autoptr(GPtrArray) isolated = g_ptr_array_new();
  for (guint i = 0; i < task->alloc->uses.len; i++) {
    MesosDisk *disk = mesos_disks_get(&provider->disks, task->entries[i]);
    gboolean is_isolated = mesos_is_isolated(provider->host, &disk->record.resource);
    if (!is_isolated && mesos_run_keys(task->alloc->run)->persistent &&
        !mesos_operation_persist(provider, disk, error))
      return FALSE;
    g_ptr_array_add(is_isolated ? isolated : disks, disk->entry);
  }

  task->isolated = isolated->len > 0;
  return mesos_for_all(provider->host, disks, publish, &provider->manager, error) &&
         (!task->isolated ||
          mesos_isolator_prepare(&provider->isolator, task->alloc, isolated, error));
}

static void start(MesosTask *task) {
  SimAlloc *alloc = task->alloc;
  for (guint i = 0; i < alloc->uses.len; i++) {
    g_autofree char *target = mesos_volume_target_path(&task->agent->host, task->entries[i]->id);
    sim_use_set_target(&alloc->uses.items[i], target);
  }
  task->phase = MESOS_TASK_RUNNING;
  sim_alloc_set_state(alloc, SIM_JOB_RUNNING);
  sim_alloc_start_task(alloc);
}

static void launch(gpointer data) {
  MesosTask *task = data;
  MesosHost *host = &task->agent->host;
  if (task->phase != MESOS_TASK_LAUNCHING)
    return;
  g_autoptr(GError) error = NULL;
  gboolean prepared = prepare_volumes(task, &error);
  if (sim_cancelled(host->sched))
    return;
  if (prepared && task->phase == MESOS_TASK_LAUNCHING) {
    start(task);
    return;
  }

  if (!prepared)
    mesos_note(host, NULL, "cannot launch %s: %s", task->alloc->name, error->message);
  end(task, SIM_JOB_FAILED);
  clean_up(task);
}

MesosTask *mesos_task_launch(MesosAgent *agent, SimAlloc *alloc, MesosTaskFunc on_end,
                             gpointer data) {
  MesosHost *host = &agent->host;
  MesosTask *task = sim_arena_array(host->world->arena, MesosTask, 1);
  *task = (MesosTask){
      .agent = agent,
      .alloc = alloc,
      .entries = sim_arena_array(host->world->arena, MesosEntry *, alloc->uses.len),
      .grace = SIM_FOREVER,
      .on_end = on_end,
      .data = data,
      .link.data = task,
  };
  for (guint i = 0; i < alloc->uses.len; i++) {
    MesosEntry *entry = mesos_catalog_entry_of(host->catalog, alloc->uses.items[i].spec->volume);
    const MesosDisk *disk = mesos_disks_get(&agent->provider->disks, entry);
    entry->n_tasks++;
    entry->exclusive = !mesos_is_isolated(host, &disk->record.resource);
    task->entries[i] = entry;
  }
  g_queue_push_tail_link(&agent->tasks, &task->link);
  sim_spawn(host->process, launch, task, NULL);
  return task;
}

static void exit_on_request(gpointer data) {
  end(data, SIM_JOB_STOPPED);
}

static void deliver_kill(MesosTask *task) {
  if (!task->kill_wanted || !mesos_agent_is_connected(task->agent) ||
      task->phase >= MESOS_TASK_ENDED)
    return;
  task->kill_wanted = FALSE;
  SimDuration delay = MIN(task->alloc->run->stop_delay, task->grace);
  if (task->phase == MESOS_TASK_LAUNCHING || delay == 0) {
    end(task, SIM_JOB_STOPPED);
    return;
  }
  task->phase = MESOS_TASK_KILLING;
  sim_alloc_set_state(task->alloc, SIM_JOB_STOPPING);
  sim_spawn_after(task->agent->host.machine, delay, exit_on_request, task, NULL);
}

void mesos_task_kill(MesosTask *task, SimDuration grace) {
  task->kill_wanted = TRUE;
  task->grace = MIN(task->grace, grace);
  deliver_kill(task);
}

void mesos_task_exit(MesosTask *task, SimJobState outcome) {
  if (task->phase != MESOS_TASK_LAUNCHING)
    end(task, outcome);
}

/* The tasks of an agent that is cut off are unreachable until it registers again. */
static void show_reachability(MesosTask *task) {
  static const SimJobState states[] = {[MESOS_TASK_LAUNCHING] = SIM_JOB_PENDING,
                                       [MESOS_TASK_RUNNING] = SIM_JOB_RUNNING,
                                       [MESOS_TASK_KILLING] = SIM_JOB_STOPPING};
  if (task->phase == MESOS_TASK_REPORTED)
    return;
  if (task->agent->unreachable)
    sim_alloc_set_state(task->alloc, SIM_JOB_UNKNOWN);
  else if (task->alloc->state == SIM_JOB_UNKNOWN && task->phase < MESOS_TASK_ENDED)
    sim_alloc_set_state(task->alloc, states[task->phase]);
}

void mesos_tasks_review(MesosAgent *agent) {
  for (GList *link = agent->tasks.head, *next; link != NULL; link = next) {
    next = link->next;
    MesosTask *task = link->data;
    if (!agent->host.node->up ||
        (task->phase == MESOS_TASK_LAUNCHING && mesos_agent_provider(agent) == NULL))
      end(task, SIM_JOB_LOST);
    deliver_kill(task);
    report(task);
    show_reachability(task);
  }
}
