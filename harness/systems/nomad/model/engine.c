/* The model as an engine: it builds a cluster, and hands each step to the operator. */
#include "systems/nomad/model/engine.h"
#include "base/error.h"
#include "systems/nomad/conditions.h"
#include "systems/nomad/dialect.h"
#include "systems/nomad/model/client/client.h"
#include "systems/nomad/model/client/endpoint.h"
#include "systems/nomad/model/client/registry.h"
#include "systems/nomad/model/fixture.h"
#include "systems/nomad/model/operator.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/server.h"
#include "systems/nomad/model/server/volumes.h"

/* How long binaries are watched after a step's last event: the median, and the most. */
#define PAUSE (220 * SIM_MILLISECOND)
#define LONGEST_PAUSE (1500 * SIM_MILLISECOND)
/* They are watched for longer while a client's report or the drainer's batch could be due. */
#define PENDING_PAUSE (300 * SIM_MILLISECOND)
#define DRAIN_PAUSE (1400 * SIM_MILLISECOND)

typedef struct {
  const SimSetup *setup;
  NomadTaskClock task_clock;
  NomadServer *server;
  gboolean has_drained;
} Cluster;

static gpointer create(const SimSetup *setup) {
  Cluster *cluster = g_new0(Cluster, 1);
  cluster->setup = setup;
  cluster->task_clock.sched = setup->world->sched;
  return cluster;
}

static void on_fault(gpointer data, const SimStep *step) {
  const NomadServer *server = data;
  if (step->select.call == SIM_CALL_NONE || step->select.call == SIM_CALL_PROBE)
    SIM_EACH (node, server->nodes) {
      nomad_registry_expect_probe_faults(&node->client->registry);
      nomad_registry_expect_probe_faults(&node->client->controller);
    }
}

static gboolean start(gpointer self, GError **error) {
  Cluster *cluster = self;
  const SimSetup *setup = cluster->setup;
  NomadConditions conditions = nomad_conditions_choose(setup->world->sched);
  cluster->server = nomad_server_new(
      setup->world, sim_setup_switches(setup, &nomad_dialect, &setup->world->server_version));
  SIM_EACH (node, setup->world->nodes) {
    NomadClient *client =
        nomad_client_new(cluster->server, setup->plugin, node,
                         sim_setup_switches(setup, &nomad_dialect, &node->spec->version));
    client->task_clock = &cluster->task_clock;
    client->report_delay = conditions.report_delay;
    nomad_client_join(client);
  }
  SIM_EACH (volume, setup->world->volumes) {
    if (!volume->spec->initial)
      continue;
    if (!nomad_volumes_check_confirmation(cluster->server, error))
      return FALSE;
    nomad_volumes_load(cluster->server, volume->spec);
  }
  sim_plugin_on_fault(setup->plugin, on_fault, cluster->server);
  nomad_fixture_load(cluster->server, setup->fixture);
  nomad_conditions_apply(&conditions, setup->world, setup->plugin);
  return TRUE;
}

static void free_cluster(gpointer self) {
  g_autofree Cluster *cluster = self;
  NomadServer *server = cluster->server;
  if (server == NULL)
    return;
  SIM_EACH (node, server->nodes)
    nomad_client_halt(node->client);
  nomad_server_halt(server);
  SIM_EACH (node, server->nodes)
    nomad_client_free(node->client);
  nomad_server_free(server);
}

static gboolean issue(gpointer self, const SimStep *step, GError **error) {
  Cluster *cluster = self;
  cluster->has_drained |= step->verb == SIM_VERB_DRAIN;
  if (!nomad_work(cluster->server->sched, NOMAD_REQUEST))
    return sim_fail(error, SIM_ERROR_CANCELLED, "the step was cancelled");
  g_autoptr(GError) refusal = NULL;
  if (nomad_operator_act(cluster->server, cluster->setup, step, &refusal))
    return TRUE;
  return sim_fail(error,
                  sim_cancelled(cluster->server->sched) ? SIM_ERROR_CANCELLED : SIM_ERROR_REFUSED,
                  "%s", refusal->message);
}

static gboolean finish(gpointer self, const SimStep *step, GError **error) {
  Cluster *cluster = self;
  nomad_task_clock_start(&cluster->task_clock);
  if (!nomad_operator_wait(cluster->server, step))
    return sim_fail(error, SIM_ERROR_CANCELLED, "the step was cancelled");
  nomad_task_clock_stop(&cluster->task_clock);
  return TRUE;
}

static SimDuration extra_pause(const Cluster *cluster) {
  if (cluster->has_drained)
    SIM_EACH (node, cluster->server->nodes)
      if (node->draining)
        return DRAIN_PAUSE;
  return cluster->server->n_pending > 0 ? PENDING_PAUSE : 0;
}

static gboolean pause_after_step(gpointer self) {
  Cluster *cluster = self;
  SimSched *sched = cluster->server->sched;
  SimDuration pause = nomad_latency(sched, PAUSE);
  if (!sim_sleep(sched, MIN(pause, LONGEST_PAUSE) + extra_pause(cluster)))
    return FALSE;
  nomad_task_clock_start(&cluster->task_clock);
  return TRUE;
}

const SimEngine nomad_model = {
    .name = "model",
    .clock = SIM_CLOCK_VIRTUAL,
    .create = create,
    .start = start,
    .issue = issue,
    .finish = finish,
    .pause = pause_after_step,
    .free = free_cluster,
};
