#include "systems/swarm/model/dispatcher.h"

#include "systems/swarm/model/agent.h"
#include "systems/swarm/model/inbox.h"
#include "systems/swarm/model/leader.h"
#include "world/node.h"

/* Shorter than any CSI call, so that the stream has caught up when one returns. */
#define STREAM_DELAY (SIM_MILLISECOND / 10)
#define DOWN_AFTER (15 * SIM_SECOND)
#define ORPHAN_AFTER (24 * SIM_HOUR)

typedef struct {
  SwarmCluster *cluster;
  SwarmNode *node;
  SimScope *absence; /* Holds the timers that run while the agent is away. */
} Session;

struct SwarmDispatcher {
  SwarmCluster *cluster;
  SwarmInbox *volumes;
  SwarmInbox *tasks;
  SIM_LIST(Session) sessions;
};

static SwarmAgent *agent_on(const SwarmDispatcher *dispatcher, const SwarmNode *node) {
  const SwarmHost *host = swarm_cluster_host(dispatcher->cluster, node);
  return host->has_session ? host->agent : NULL;
}

static void send_volume(gpointer record, gpointer dispatcher) {
  SwarmPublish *publish = record;
  SwarmAgent *agent = agent_on(dispatcher, publish->node);
  if (agent == NULL || publish->sent == publish->state)
    return;
  publish->sent = publish->state;
  if (publish->state == SWARM_PUBLISHED)
    swarm_agent_add_volume(agent, publish->volume, publish->context);
  else if (publish->state == SWARM_PENDING_NODE_UNPUBLISH)
    swarm_agent_remove_volume(agent, publish->volume);
}

static gboolean has_sessions(const SwarmDispatcher *dispatcher) {
  SIM_EACH (host, dispatcher->cluster->hosts)
    if (host->has_session)
      return TRUE;
  return FALSE;
}

static void stream_volumes(gpointer data, GPtrArray *volumes) {
  SwarmDispatcher *dispatcher = data;
  for (guint i = 0; i < volumes->len; i++) {
    SwarmVolume *volume = volumes->pdata[i];
    if (volume->deleted && has_sessions(dispatcher) &&
        !swarm_has(dispatcher->cluster, SWARM_SKIP_DELETED_VOLUME)) {
      swarm_leader_panic(dispatcher->cluster, volume,
                         "the assignment stream looked up a volume that had just been deleted");
      return;
    }
    swarm_volume_each_unsettled(volume, send_volume, dispatcher);
  }
}

static void stream_tasks(gpointer data, GPtrArray *tasks) {
  SwarmDispatcher *dispatcher = data;
  for (guint i = 0; i < tasks->len; i++) {
    SwarmTask *task = tasks->pdata[i];
    SwarmAgent *agent = agent_on(dispatcher, task->node);
    if (agent == NULL)
      continue;
    task->told = task->desired;
    swarm_agent_sync_task(agent, task);
  }
}

void swarm_dispatcher_volume_changed(SwarmDispatcher *dispatcher, SwarmVolume *volume) {
  swarm_inbox_post(dispatcher->volumes, volume);
}

void swarm_dispatcher_task_changed(SwarmDispatcher *dispatcher, SwarmTask *task) {
  if (task->node != NULL && task->state != SWARM_TASK_PENDING)
    swarm_inbox_post(dispatcher->tasks, task);
}

void swarm_dispatcher_connect(SwarmDispatcher *dispatcher, SwarmNode *node) {
  sim_scope_cancel(dispatcher->sessions.items[node->index].absence);
  node->down = FALSE;

  for (GTreeNode *at = g_tree_node_first(node->publishes); at != NULL; at = g_tree_node_next(at)) {
    SwarmPublish *publish = g_tree_node_value(at);
    publish->sent = SWARM_NOT_PUBLISHED;
    send_volume(publish, dispatcher);
  }
  SIM_EACH_LINK (SwarmTask, task, node->tasks)
    swarm_dispatcher_task_changed(dispatcher, task);
}

/* Until now the tasks have counted as running, and so have kept their reservations. */
static void orphan_tasks(gpointer data) {
  Session *session = data;
  SIM_EACH_LINK (SwarmTask, task, session->node->tasks)
    swarm_store_set_task_state(&session->cluster->store, task, SWARM_TASK_LOST);
}

static void mark_down(gpointer data) {
  Session *session = data;
  sim_world_note(session->cluster->world, session->node->sim, NULL,
                 "the node is marked down; its tasks keep their volumes for 24 hours");
  session->node->down = TRUE;
  swarm_store_update_node(&session->cluster->store, session->node);
  sim_spawn_after(session->absence, ORPHAN_AFTER, orphan_tasks, session, NULL);
}

void swarm_dispatcher_disconnect(SwarmDispatcher *dispatcher, SwarmNode *node) {
  Session *session = &dispatcher->sessions.items[node->index];
  if (node->down)
    sim_spawn_after(session->absence, ORPHAN_AFTER, orphan_tasks, session, NULL);
  else
    sim_spawn_after(session->absence, DOWN_AFTER, mark_down, session, NULL);
}

void swarm_dispatcher_report_unpublished(SwarmDispatcher *dispatcher, SwarmNode *node,
                                         SwarmVolume *volume) {
  SwarmCluster *cluster = dispatcher->cluster;
  if (volume->deleted && !swarm_has(cluster, SWARM_IGNORE_STALE_REPORT))
    swarm_leader_panic(cluster, volume, "an agent reported on a volume that had been removed");
  else
    swarm_store_advance(&cluster->store, volume, node, SWARM_PENDING_NODE_UNPUBLISH);
}

SwarmDispatcher *swarm_dispatcher_new(SwarmCluster *cluster) {
  SimSched *sched = cluster->world->sched;
  SwarmDispatcher *dispatcher = g_new(SwarmDispatcher, 1);
  *dispatcher = (SwarmDispatcher){
      .cluster = cluster,
      .volumes = swarm_inbox_new(sched, STREAM_DELAY, stream_volumes, dispatcher),
      .tasks = swarm_inbox_new(sched, STREAM_DELAY, stream_tasks, dispatcher),
      .sessions = {g_new(Session, cluster->hosts.len), cluster->hosts.len},
  };
  SIM_EACH (node, cluster->store.nodes) {
    dispatcher->sessions.items[node->index] = (Session){cluster, node, sim_scope_new(sched)};
    if (agent_on(dispatcher, node) != NULL)
      swarm_dispatcher_connect(dispatcher, node);
    else
      swarm_dispatcher_disconnect(dispatcher, node);
  }
  return dispatcher;
}

void swarm_dispatcher_free(SwarmDispatcher *dispatcher) {
  if (dispatcher == NULL)
    return;
  SIM_EACH (session, dispatcher->sessions)
    sim_scope_free(session->absence);
  g_free(dispatcher->sessions.items);
  swarm_inbox_free(dispatcher->tasks);
  swarm_inbox_free(dispatcher->volumes);
  g_free(dispatcher);
}
