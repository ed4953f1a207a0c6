#include "systems/swarm/model/agent.h"

#include "systems/swarm/model/dispatcher.h"
#include "systems/swarm/model/inbox.h"
#include "systems/swarm/model/mounter.h"
#include "world/node.h"

#define REPORT_DELAY (5 * SIM_MILLISECOND)
#define VOLUME_TIMEOUT (5 * SIM_MINUTE)

struct SwarmAgent {
  SwarmHost *host;
  SimWorld *world;
  SimScope *timers;
  SwarmMounter *mounter;
  SwarmInbox *task_reports;
  SwarmInbox *volume_reports;
  GHashTable *waiters; /* SwarmVolume to a GPtrArray of the tasks that wait for it. */
  GHashTable *timed;   /* The tasks whose wait for volumes has a timer. */
};

typedef struct {
  SwarmAgent *agent;
  SwarmTask *task;
} Timer;

static void set_timer(SwarmAgent *agent, SwarmTask *task, SimDuration delay, SimFiberFunc func) {
  Timer timer = {agent, task};
  sim_spawn_after(agent->timers, delay, func, g_memdup2(&timer, sizeof timer), g_free);
}

static void send_task_reports(gpointer data, GPtrArray *tasks) {
  SwarmAgent *agent = data;
  for (guint i = 0; i < tasks->len && agent->host->has_session; i++) {
    SwarmTask *task = tasks->pdata[i];
    swarm_store_set_task_state(&agent->host->cluster->store, task, task->observed);
  }
}

static void send_volume_reports(gpointer data, GPtrArray *volumes) {
  const SwarmHost *host = ((SwarmAgent *)data)->host;
  for (guint i = 0; i < volumes->len && host->has_session; i++)
    swarm_dispatcher_report_unpublished(host->cluster->dispatcher, host->node, volumes->pdata[i]);
}

static void observe(SwarmAgent *agent, SwarmTask *task, SwarmTaskState state) {
  task->observed = state;
  swarm_inbox_post(agent->task_reports, task);
}

static void reject(SwarmAgent *agent, SwarmTask *task, const SwarmVolume *volume, const char *why) {
  sim_world_note(agent->world, task->node->sim, volume != NULL ? volume->sim : NULL,
                 "%s is rejected: %s", task->alloc->name, why);
  observe(agent, task, SWARM_TASK_REJECTED);
}

static SwarmVolume *find_missing_volume(const SwarmAgent *agent, const SwarmTask *task) {
  SIM_EACH (volume, task->volumes)
    if (swarm_mounter_target(agent->mounter, *volume) == NULL)
      return *volume;
  return NULL;
}

static void give_up_waiting(gpointer data) {
  const Timer *timer = data;
  const SwarmVolume *missing = find_missing_volume(timer->agent, timer->task);
  g_hash_table_remove(timer->agent->timed, timer->task);
  if (timer->task->observed < SWARM_TASK_RUNNING && missing != NULL)
    reject(timer->agent, timer->task, missing, "its volume was not published within 5 minutes");
}

static void wait_for(SwarmAgent *agent, SwarmTask *task, SwarmVolume *volume) {
  GPtrArray *tasks = g_hash_table_lookup(agent->waiters, volume);
  if (tasks == NULL) {
    tasks = g_ptr_array_new();
    g_hash_table_insert(agent->waiters, volume, tasks);
  }
  g_ptr_array_add(tasks, task);
  if (g_hash_table_add(agent->timed, task))
    set_timer(agent, task, VOLUME_TIMEOUT, give_up_waiting);
}

static void prepare(SwarmAgent *agent, SwarmTask *task) {
  if (task->volumes.len < task->run->mounts.len) {
    reject(agent, task, NULL, "it was given no volumes for its mounts");
    return;
  }
  SwarmVolume *missing = find_missing_volume(agent, task);
  if (missing != NULL) {
    wait_for(agent, task, missing);
    return;
  }
  if (task->told != SWARM_WANT_RUNNING)
    return;

  for (guint i = 0; i < task->volumes.len; i++)
    sim_use_set_target(&task->alloc->uses.items[i],
                       swarm_mounter_target(agent->mounter, task->volumes.items[i]));
  sim_alloc_start_task(task->alloc);
  observe(agent, task, SWARM_TASK_RUNNING);
}

static void check_exit(gpointer data) {
  const Timer *timer = data;
  swarm_agent_sync_task(timer->agent, timer->task);
}

static void stop(SwarmAgent *agent, SwarmTask *task) {
  SimTime now = sim_now(agent->world->sched);
  if (task->exit_at == 0)
    task->exit_at = now + task->run->stop_delay;
  if (task->observed == SWARM_TASK_RUNNING && now < task->exit_at) {
    set_timer(agent, task, task->exit_at - now, check_exit);
    return;
  }
  sim_alloc_exit_task(task->alloc);
  observe(agent, task, SWARM_TASK_SHUTDOWN);
}

void swarm_agent_sync_task(SwarmAgent *agent, SwarmTask *task) {
  /* An earlier report may have been lost with an earlier agent or session. */
  if (task->observed > task->state && !swarm_state_has_ended(task->state))
    swarm_inbox_post(agent->task_reports, task);

  if (swarm_state_has_ended(task->observed))
    return;
  if (task->told == SWARM_WANT_SHUTDOWN)
    stop(agent, task);
  else if (task->observed < SWARM_TASK_RUNNING)
    prepare(agent, task);
}

static void volume_published(gpointer data, SwarmVolume *volume) {
  SwarmAgent *agent = data;
  g_autoptr(GPtrArray) tasks = g_hash_table_lookup(agent->waiters, volume);
  g_hash_table_steal(agent->waiters, volume);
  for (guint i = 0; tasks != NULL && i < tasks->len; i++)
    swarm_agent_sync_task(agent, tasks->pdata[i]);
}

static void volume_unpublished(gpointer data, SwarmVolume *volume) {
  SwarmAgent *agent = data;
  swarm_inbox_post(agent->volume_reports, volume);
}

void swarm_agent_add_volume(SwarmAgent *agent, SwarmVolume *volume, SimMap publish_context) {
  swarm_mounter_add(agent->mounter, volume, publish_context);
}

void swarm_agent_remove_volume(SwarmAgent *agent, SwarmVolume *volume) {
  swarm_mounter_remove(agent->mounter, volume);
}

SwarmAgent *swarm_agent_new(SwarmHost *host) {
  SimWorld *world = host->cluster->world;
  SwarmAgent *agent = g_new(SwarmAgent, 1);
  *agent = (SwarmAgent){
      .host = host,
      .world = world,
      .timers = sim_scope_new(world->sched),
      .mounter = swarm_mounter_new(
          host, (SwarmMountListener){volume_published, volume_unpublished, agent}),
      .task_reports = swarm_inbox_new(world->sched, REPORT_DELAY, send_task_reports, agent),
      .volume_reports = swarm_inbox_new(world->sched, REPORT_DELAY, send_volume_reports, agent),
      .waiters = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
      .timed = g_hash_table_new(NULL, NULL),
  };
  return agent;
}

void swarm_agent_free(SwarmAgent *agent) {
  if (agent == NULL)
    return;
  swarm_mounter_free(agent->mounter);
  sim_scope_free(agent->timers);
  swarm_inbox_free(agent->volume_reports);
  swarm_inbox_free(agent->task_reports);
  g_hash_table_unref(agent->waiters);
  g_hash_table_unref(agent->timed);
  g_free(agent);
}
