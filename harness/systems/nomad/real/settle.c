/* The cluster is at rest when three things hold:
 *
 * - Nothing is owed: no evaluation is pending, and the server agrees with the task driver.
 * - Nothing new has happened, in the world or on the server, for a quiet period. It is as long as
 *   the longest of Nomad's batching timers that could be running.
 * - The agents were idle all that time; see process/idle_time.h. */
#include "systems/nomad/real/settle.h"

#include "process/idle_time.h"
#include "process/load_deadline.h"
#include "process/nap.h"
#include "systems/nomad/real/observe.h"
#include "systems/nomad/real/status_delay.h"

#define SAMPLE_INTERVAL (20 * SIM_MILLISECOND)
#define LOOK_INTERVAL (100 * SIM_MILLISECOND)
#define DEADLINE (45 * SIM_SECOND)

#define QUIET (100 * SIM_MILLISECOND)
/* Clients report allocations every 200 ms, and the server batches that for 50 ms. */
#define QUIET_FOR_STATUS (400 * SIM_MILLISECOND)
/* The drainer and the deployment watcher batch for up to a second, and so does a client for its
 * first report of an allocation. */
#define LONG_QUIET (1400 * SIM_MILLISECOND)

/* What one look at the cluster showed. */
typedef struct {
  const char *owed;              /* What must yet happen, or NULL. */
  const NomadRealAgent *from;    /* Who owes it. */
  SimDuration quiet;             /* The period that it calls for. */
  const NomadRealAgent *starved; /* One that was given up for lost while it ran, or NULL. */
  gint64 index;                  /* Of the server's last change to an allocation or evaluation. */
} Evidence;

static void owe(Evidence *evidence, const NomadRealAgent *agent, const char *what) {
  evidence->owed = what;
  evidence->from = agent;
}

/* An allocation without a task may be waiting for a claim or a held call. It may also have ended
 * just now, if it was told to or if its client logged a failure. A refused claim is not one, so its
 * step ends well before the retry. */
static SimDuration quiet_without_task(const NomadRealClient *client, SimJobState state) {
  gboolean may_have_ended =
      state == SIM_JOB_STOPPING ||
      nomad_real_log_n_failures(client->agent->log) != client->failures_at_rest;
  return may_have_ended ? LONG_QUIET : QUIET_FOR_STATUS;
}

static void weigh_alloc(const NomadRealCluster *cluster, JsonObject *stub, Evidence *evidence) {
  evidence->index = MAX(evidence->index, sim_json_get_int(stub, "ModifyIndex"));
  const NomadRealClient *client =
      nomad_real_find_client(cluster, sim_json_get_text(stub, "NodeID"));
  SimJobState state = nomad_real_alloc_state(stub);
  if (client == NULL || !client->node->up || client->node->partitioned ||
      state == SIM_JOB_STOPPED || state == SIM_JOB_FAILED)
    return;

  if (state == SIM_JOB_LOST && !client->has_been_away)
    evidence->starved = client->agent;

  const NomadRealTask *task =
      nomad_real_tasks_newest_in(client->tasks, sim_json_get_text(stub, "ID"));
  if (task == NULL || !task->running) {
    evidence->quiet = MAX(evidence->quiet, quiet_without_task(client, state));
    if (task != NULL && (task->alloc != NULL || sim_json_is(stub, "ClientStatus", "running")) &&
        state != SIM_JOB_LOST)
      owe(evidence, client->agent, "did not report that a task exited");
    /* An old client first waits 4 s for the task's logger. */
    if (state == SIM_JOB_PENDING &&
        nomad_real_log_has_failed_setup(client->agent->log, sim_json_get_text(stub, "ID")))
      owe(evidence, client->agent, "did not report that a task could not be set up");
  } else if (state == SIM_JOB_PENDING) {
    owe(evidence, client->agent, "did not report that a task started");
  } else if (state != SIM_JOB_RUNNING && !task->stop_requested) {
    /* A client that has restarted waits a minute for its plugin before it attends to the task. */
    if (sim_plugin_is_running(cluster->setup->plugin, client->node))
      owe(evidence, client->agent, "did not stop a task");
    else
      evidence->quiet = LONG_QUIET;
  } else if (sim_json_get_flag(sim_json_get_object(stub, "DeploymentStatus"), "Canary")) {
    evidence->quiet = LONG_QUIET;
  }
}

static gboolean is_due(JsonObject *eval) {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autoptr(GDateTime) due =
      g_date_time_new_from_iso8601(sim_json_get_text(eval, "WaitUntil"), NULL);
  return sim_json_get_int(eval, "Wait") == 0 && (due == NULL || g_date_time_compare(due, now) <= 0);
}

static void weigh_eval(const NomadRealCluster *cluster, JsonObject *eval, Evidence *evidence) {
  evidence->index = MAX(evidence->index, sim_json_get_int(eval, "ModifyIndex"));
  if (sim_json_is(eval, "Status", "pending") && is_due(eval))
    owe(evidence, cluster->server, "did not finish an evaluation");
}

static void weigh_each(const NomadRealCluster *cluster, JsonNode *list,
                       void (*weigh)(const NomadRealCluster *, JsonObject *, Evidence *),
                       Evidence *evidence) {
  g_autoptr(GPtrArray) items = sim_json_items(list);
  for (guint i = 0; i < items->len; i++)
    weigh(cluster, items->pdata[i], evidence);
}

static gboolean weigh_drain(NomadRealClient *client, Evidence *evidence, GError **error) {
  g_autofree char *path = g_strconcat("/v1/node/", client->id, NULL);
  g_autoptr(JsonNode) record = nomad_real_api_get(client->cluster, path, error);
  if (record == NULL)
    return FALSE;
  client->draining = sim_json_get_object(sim_json_as_object(record), "DrainStrategy") != NULL;
  if (client->draining)
    evidence->quiet = LONG_QUIET;
  return TRUE;
}

/* In the order in which one thing causes the next, so that nothing slips between two reads. */
static gboolean look(NomadRealCluster *cluster, Evidence *evidence, GError **error) {
  *evidence = (Evidence){.quiet = QUIET};
  if (cluster->has_no_quorum) {
    evidence->quiet = QUIET_FOR_STATUS;
    return TRUE;
  }
  SIM_EACH (client, cluster->clients)
    if (client->draining && !weigh_drain(client, evidence, error))
      return FALSE;

  g_autoptr(JsonNode) evals = nomad_real_api_get(cluster, "/v1/evaluations?namespace=*", error);
  g_autoptr(JsonNode) allocs = evals != NULL ? nomad_real_observe_allocs(cluster, error) : NULL;
  if (allocs == NULL)
    return FALSE;
  weigh_each(cluster, evals, weigh_eval, evidence);
  weigh_each(cluster, allocs, weigh_alloc, evidence);
  /* The report that it has ended will show nowhere, but wakes the jobs that wait. */
  if (cluster->allocs_vanished)
    evidence->quiet = MAX(evidence->quiet, QUIET_FOR_STATUS);
  return nomad_real_observe_volumes(cluster, error);
}

/* Samples the idle time until it is time for another look. */
static gboolean watch(const NomadRealCluster *cluster, SimIdleTime *idle_time,
                      const gboolean *enough) {
  for (SimDuration waited = 0; waited < LOOK_INTERVAL; waited += SAMPLE_INTERVAL) {
    if (!sim_nap(cluster->sched, SAMPLE_INTERVAL, enough))
      return FALSE;
    if (sim_has_enough(enough))
      break;
    nomad_real_sample_idle_time(cluster, idle_time, SAMPLE_INTERVAL);
  }
  return TRUE;
}

/* Whether the harness itself has something under way, such as stopping or starting an agent. */
static gboolean harness_is_busy(const NomadRealCluster *cluster) {
  SIM_EACH (client, cluster->clients)
    if (client->turn.locked)
      return TRUE;
  return sim_plugin_is_working(cluster->setup->plugin) ||
         (cluster->server_turn.locked && !cluster->has_no_quorum) ||
         nomad_real_status_delay_is_holding(cluster->status_delay);
}

static gboolean fail_to_settle(const NomadRealCluster *cluster, const Evidence *evidence,
                               GError **error) {
  return evidence->owed != NULL ? sim_program_fail(evidence->from->program, error, evidence->owed)
                                : sim_program_fail(cluster->server->program, error,
                                                   "and its clients never came to rest");
}

gboolean nomad_real_settle(NomadRealCluster *cluster, const gboolean *enough, GError **error) {
  SimLoadDeadline deadline = sim_load_deadline(cluster->sched, DEADLINE);
  SimIdleTime idle_time = {0};
  gint64 index = -1;

  /* Most answers come before there is any need to look. */
  if (enough != NULL && !watch(cluster, &idle_time, enough))
    return nomad_real_cancelled(error);

  while (!sim_has_enough(enough)) {
    Evidence evidence;
    if (!look(cluster, &evidence, error))
      return FALSE;
    if (evidence.starved != NULL)
      return sim_program_fail(evidence.starved->program, error,
                              "missed its heartbeats; if the machine is overloaded, lower --jobs");
    SimTime news = cluster->world->log.last_news;
    if (evidence.owed != NULL || evidence.index != index || idle_time.news != news ||
        harness_is_busy(cluster))
      idle_time = (SimIdleTime){.news = news, .turns = idle_time.turns};
    index = evidence.index;

    if (idle_time.length >= evidence.quiet + sim_plugin_longest_silence(cluster->setup->plugin)) {
      SIM_EACH (client, cluster->clients)
        client->failures_at_rest = nomad_real_log_n_failures(client->agent->log);
      cluster->allocs_vanished = FALSE;
      break;
    }
    if (sim_load_deadline_has_passed(&deadline))
      return fail_to_settle(cluster, &evidence, error);
    if (!watch(cluster, &idle_time, enough))
      return nomad_real_cancelled(error);
  }
  return TRUE;
}
