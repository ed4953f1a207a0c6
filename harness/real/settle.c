/* The cluster is at rest when three things hold:
 *
 * - Nothing is owed: no evaluation is pending, and the server agrees with the task driver.
 * - Nothing new has happened, in the world or on the server, for a quiet period. It is as long as
 *   the longest of Nomad's batching timers that could be running.
 * - The agents were idle all that time. Time in which they run, or wait for a processor, does not
 *   count, so load makes settling slower and never makes it wrong. */
#include "real/settle.h"

#include "real/observe.h"
#include "real/patience.h"

#define ANSWER_INTERVAL (2 * SIM_MILLISECOND)
#define SAMPLE_INTERVAL (20 * SIM_MILLISECOND)
#define LOOK_INTERVAL (100 * SIM_MILLISECOND)
#define PATIENCE (45 * SIM_SECOND)

#define QUIET (100 * SIM_MILLISECOND)
/* Clients report allocations every 200 ms, and the server batches that for 50 ms. */
#define QUIET_FOR_STATUS (400 * SIM_MILLISECOND)
/* The drainer and the deployment watcher batch for up to a second. */
#define QUIET_FOR_ROLLOUT (1400 * SIM_MILLISECOND)

/* What one look at the cluster showed. */
typedef struct {
  const char *owed;      /* What must yet happen, or NULL. */
  const RealAgent *from; /* Who owes it. */
  SimDuration quiet;     /* The period that it calls for. */
  gint64 index;          /* Of the server's last change to an allocation or evaluation. */
} Evidence;

static void owe(Evidence *evidence, const RealAgent *agent, const char *what) {
  evidence->owed = what;
  evidence->from = agent;
}

static void weigh_alloc(const RealCluster *cluster, JsonObject *stub, Evidence *evidence) {
  evidence->index = MAX(evidence->index, real_json_int(stub, "ModifyIndex"));
  const RealClient *client = real_find_client(cluster, real_json_text(stub, "NodeID"));
  SimJobState state = real_alloc_state(stub);
  if (client == NULL || !client->node->up || state == SIM_JOB_STOPPED || state == SIM_JOB_FAILED)
    return;

  const RealTask *task = real_tasks_newest_in(client->tasks, real_json_text(stub, "ID"));
  if (task == NULL || !task->running) {
    /* It may be waiting for a claim or a held call, or it may have just failed. */
    evidence->quiet = MAX(evidence->quiet, QUIET_FOR_STATUS);
    if (task != NULL && real_json_is(stub, "ClientStatus", "running"))
      owe(evidence, client->agent, "did not report that a task exited");
  } else if (state == SIM_JOB_PENDING) {
    owe(evidence, client->agent, "did not report that a task started");
  } else if (state != SIM_JOB_RUNNING && !task->stop_requested) {
    owe(evidence, client->agent, "did not stop a task");
  } else if (real_json_flag(real_json_object(stub, "DeploymentStatus"), "Canary")) {
    evidence->quiet = QUIET_FOR_ROLLOUT;
  }
}

static gboolean is_due(JsonObject *eval) {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autoptr(GDateTime) due = g_date_time_new_from_iso8601(real_json_text(eval, "WaitUntil"), NULL);
  return real_json_int(eval, "Wait") == 0 && (due == NULL || g_date_time_compare(due, now) <= 0);
}

static void weigh_eval(const RealCluster *cluster, JsonObject *eval, Evidence *evidence) {
  evidence->index = MAX(evidence->index, real_json_int(eval, "ModifyIndex"));
  if (real_json_is(eval, "Status", "pending") && is_due(eval))
    owe(evidence, cluster->server, "did not finish an evaluation");
}

static void weigh_each(const RealCluster *cluster, JsonNode *list,
                       void (*weigh)(const RealCluster *, JsonObject *, Evidence *),
                       Evidence *evidence) {
  g_autoptr(GPtrArray) items = real_json_items(list);
  for (guint i = 0; i < items->len; i++)
    weigh(cluster, items->pdata[i], evidence);
}

static gboolean weigh_drain(RealClient *client, Evidence *evidence, GError **error) {
  g_autofree char *path = g_strconcat("/v1/node/", client->id, NULL);
  g_autoptr(JsonNode) record = real_api_get(client->cluster, path, error);
  if (record == NULL)
    return FALSE;
  client->draining = real_json_object(real_json_as_object(record), "DrainStrategy") != NULL;
  if (client->draining)
    evidence->quiet = QUIET_FOR_ROLLOUT;
  return TRUE;
}

/* In the order in which one thing causes the next, so that nothing slips between two reads. */
static gboolean look(RealCluster *cluster, Evidence *evidence, GError **error) {
  *evidence = (Evidence){.quiet = QUIET};
  SIM_EACH (client, cluster->clients)
    if (client->draining && !weigh_drain(client, evidence, error))
      return FALSE;

  g_autoptr(JsonNode) evals = real_api_get(cluster, "/v1/evaluations?namespace=*", error);
  g_autoptr(JsonNode) allocs = evals != NULL ? real_observe_allocs(cluster, error) : NULL;
  if (allocs == NULL)
    return FALSE;
  weigh_each(cluster, evals, weigh_eval, evidence);
  weigh_each(cluster, allocs, weigh_alloc, evidence);
  return real_observe_volumes(cluster, error);
}

/* Grows with every call and error, new or not. */
static guint64 count_turns(const RealCluster *cluster) {
  guint64 turns = cluster->world->log.turns + real_log_n_errors(real_agent_log(cluster->server));
  SIM_EACH (client, cluster->clients)
    turns += real_log_n_errors(real_agent_log(client->agent));
  return turns;
}

static gboolean has_enough(const gboolean *enough) {
  return enough != NULL && *enough;
}

/* The next step of a `parallel` should follow an answer at once, so that is looked for often. */
static gboolean nap(SimSched *sched, const gboolean *enough) {
  SimDuration slice = enough != NULL ? ANSWER_INTERVAL : SAMPLE_INTERVAL;
  for (SimDuration slept = 0; slept < SAMPLE_INTERVAL && !has_enough(enough); slept += slice)
    if (!sim_sleep(sched, slice))
      return FALSE;
  return TRUE;
}

/* Waits for a while, and adds to `quiet` the part of that time in which the agents were idle. */
static gboolean watch(RealCluster *cluster, const gboolean *enough, SimDuration *quiet) {
  for (SimDuration waited = 0; waited < LOOK_INTERVAL; waited += SAMPLE_INTERVAL) {
    guint64 turns = count_turns(cluster);
    if (!nap(cluster->sched, enough))
      return FALSE;
    if (has_enough(enough))
      break;
    /* In a retry storm they are never idle, but each turn shows that they are getting to run. */
    if (!real_sandbox_is_busy())
      *quiet += SAMPLE_INTERVAL;
    else if (count_turns(cluster) != turns)
      *quiet += SAMPLE_INTERVAL / 2;
  }
  return TRUE;
}

/* A step that is still stopping or starting an agent must get there first. */
static gboolean is_cycling(const RealCluster *cluster) {
  SIM_EACH (client, cluster->clients)
    if (client->turn.locked)
      return TRUE;
  return cluster->server_turn.locked;
}

gboolean real_settle(RealCluster *cluster, const gboolean *enough, GError **error) {
  RealPatience patience = real_patience(cluster->sched, PATIENCE);
  SimDuration quiet = 0;
  gint64 index = -1;
  SimTime news = -1;

  /* Most answers come before there is any need to look. */
  if (enough != NULL && !watch(cluster, enough, &quiet))
    return real_cancelled(error);

  while (!has_enough(enough)) {
    Evidence evidence;
    if (!look(cluster, &evidence, error))
      return FALSE;
    if (evidence.owed != NULL || evidence.index != index || cluster->world->log.last_news != news ||
        is_cycling(cluster) || sim_sched_is_busy(cluster->sched))
      quiet = 0;
    index = evidence.index;
    news = cluster->world->log.last_news;

    if (quiet >= evidence.quiet)
      break;
    if (real_patience_has_run_out(&patience))
      return evidence.owed != NULL
                 ? real_agent_fail(evidence.from, error, evidence.owed)
                 : real_agent_fail(cluster->server, error, "and its clients never came to rest");
    if (!watch(cluster, enough, &quiet))
      return real_cancelled(error);
  }
  return TRUE;
}
