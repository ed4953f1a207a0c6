#include "systems/nomad/model/operator.h"

#include "systems/nomad/dialect.h"
#include "systems/nomad/model/client/client.h"
#include "systems/nomad/model/client/endpoint.h"
#include "systems/nomad/model/client/heartbeat.h"
#include "systems/nomad/model/client/runner.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"
#include "systems/nomad/model/server/drain.h"
#include "systems/nomad/model/server/endpoint.h"
#include "systems/nomad/model/server/gc.h"
#include "systems/nomad/model/server/jobs.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/server.h"
#include "systems/nomad/model/server/volumes.h"

#define DEFAULT_DRAIN_DEADLINE SIM_HOUR

/* How long a step waits for a node to come to the state that ends it. */
#define NODE_DEADLINE (31 * SIM_SECOND)

static gboolean end_tasks(NomadServer *server, const SimStep *step, GError **error) {
  const SimJobRef *job = &step->select.job;
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(server->world, job);
  gboolean any = FALSE;
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    NomadRunner *runner =
        nomad_client_find_runner(nomad_server_node(server, alloc->node->spec)->client, alloc);
    any |= runner != NULL && nomad_runner_exit(runner, step->verb == SIM_VERB_EXIT);
  }
  return any || nomad_fail(error, NOMAD_ERROR_FAILED, "%s has no running task", job->spec->name);
}

static void stop(NomadServer *server, const SimJobRef *job, gboolean purge) {
  if (sim_job_ref_is_whole(job)) {
    nomad_jobs_stop(nomad_server_job(server, job->spec), purge);
    return;
  }
  g_autoptr(GPtrArray) allocs = sim_world_select_active(server->world, job);
  for (guint i = 0; i < allocs->len; i++)
    nomad_jobs_migrate(server, allocs->pdata[i]);
}

/* What is done to a machine, without asking the server. */
static gboolean operate_node(NomadServer *server, const SimSetup *setup, const SimStep *step,
                             GError **error) {
  NomadClient *client = nomad_server_node(server, step->select.node)->client;
  SimNode *node = client->node;
  gboolean restarts = step->verb == SIM_VERB_RESTART || step->verb == SIM_VERB_UPGRADE;
  if (restarts && !nomad_client_shut_down(client))
    return nomad_fail_cancelled(error);
  if (node->up == (step->verb == SIM_VERB_POWER_ON))
    return nomad_fail(error, NOMAD_ERROR_FAILED, "%s is powered %s", node->name,
                      node->up ? "on" : "off");
  if (restarts)
    nomad_client_stop(client);
  if (step->verb == SIM_VERB_POWER_OFF || step->verb == SIM_VERB_REBOOT)
    nomad_client_power_off(client);
  if (step->verb == SIM_VERB_POWER_OFF)
    return TRUE;
  if (!node->up)
    sim_node_power_on(node);
  nomad_client_boot(client, step->verb == SIM_VERB_UPGRADE
                                ? sim_setup_switches(setup, &nomad_dialect, &step->to)
                                : client->switches);
  return TRUE;
}

static void partition(NomadNode *node, gboolean cut) {
  nomad_link_set_cut(&node->link, cut);
  if (cut) {
    nomad_server_lose_contact(node->server, node->sim);
    nomad_heartbeat_fail(node->client);
  } else {
    nomad_heartbeat_resume(node->client);
  }
}

static void operate_plugin_job(NomadNode *node, NomadPluginJob *job, SimPluginAction action) {
  job->outdated |= action == SIM_PLUGIN_REPLACE;
  nomad_node_want_plugin_job(node, job, action != SIM_PLUGIN_STOP);
}

static void operate_plugin(NomadNode *node, const SimStep *step) {
  if (step->part != SIM_PART_CONTROLLER)
    operate_plugin_job(node, &node->plugin, step->action);
  if (step->part != SIM_PART_NODE && node->sim->runs_controller)
    operate_plugin_job(node, &node->controller, step->action);
  if (step->mounts_die)
    sim_node_kill_mounts(node->sim);
  nomad_node_place_plugin(node);
}

static gboolean mark_node(NomadNode *node, const SimStep *step, GError **error) {
  if (node->status == NOMAD_NODE_COLLECTED)
    return nomad_fail(error, NOMAD_ERROR_FAILED, "node not found");
  if (step->verb == SIM_VERB_ELIGIBLE)
    return nomad_drain_set_eligible(node, step->enable, error);
  SimDuration deadline = step->duration > 0 ? step->duration : DEFAULT_DRAIN_DEADLINE;
  if (step->enable)
    nomad_drain_start(node, step->force ? 0 : deadline, step->ignore_system);
  else
    nomad_drain_cancel(node);
  return TRUE;
}

static gboolean ask_server(NomadServer *server, const SimStep *step, GError **error) {
  if (!nomad_server_wait_for_clients(server))
    return nomad_fail_cancelled(error);
  switch (step->verb) {
  case SIM_VERB_RUN:
    return nomad_jobs_submit(server, step->run, error);
  case SIM_VERB_STOP:
    stop(server, &step->select.job, step->purge);
    return TRUE;
  case SIM_VERB_DRAIN:
  case SIM_VERB_ELIGIBLE:
    return mark_node(nomad_server_node(server, step->select.node), step, error);
  case SIM_VERB_PLUGIN:
    operate_plugin(nomad_server_node(server, step->select.node), step);
    return TRUE;
  case SIM_VERB_GC:
    nomad_gc_force(server);
    return TRUE;
  default:
    return nomad_volumes_command(server, step, error);
  }
}

gboolean nomad_operator_act(NomadServer *server, const SimSetup *setup, const SimStep *step,
                            GError **error) {
  if (step->server) {
    nomad_server_upgrade(server, sim_setup_switches(setup, &nomad_dialect, &step->to));
    return TRUE;
  }
  switch (step->verb) {
  case SIM_VERB_CRASH:
  case SIM_VERB_EXIT:
    return end_tasks(server, step, error);
  case SIM_VERB_PARTITION:
    partition(nomad_server_node(server, step->select.node), step->enable);
    return TRUE;
  case SIM_VERB_RESTART:
  case SIM_VERB_UPGRADE:
  case SIM_VERB_POWER_OFF:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
    return operate_node(server, setup, step, error);
  case SIM_VERB_FAILOVER:
    nomad_server_fail_over(server, step->duration);
    return TRUE;
  default:
    return ask_server(server, step, error);
  }
}

static gboolean is_as_wanted(const NomadPluginJob *job) {
  if (!job->wanted)
    return job->reported != NOMAD_PLUGIN_HEALTHY;
  return job->alloc == 0 || job->serving == NOMAD_PLUGIN_HEALTHY;
}

/* Whether the server has heard all that it can of the node and its plugin. */
static gboolean is_up_to_date(const NomadNode *node) {
  return !node->sim->up || node->link.cut ||
         (node->down_at == SIM_FOREVER && is_as_wanted(&node->plugin) &&
          is_as_wanted(&node->controller));
}

static gboolean has_ended(const NomadServer *server, const SimStep *step) {
  if (step->select.node == NULL)
    return TRUE;
  const NomadNode *node = nomad_server_node(server, step->select.node);
  switch (step->verb) {
  case SIM_VERB_POWER_OFF:
    return step->until == SIM_UNTIL_OFF || node->status != NOMAD_NODE_READY || node->sim->up;
  case SIM_VERB_RESTART:
  case SIM_VERB_UPGRADE:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
    return step->until == SIM_UNTIL_AGENT || is_up_to_date(node);
  case SIM_VERB_DRAIN:
    return step->enable || is_up_to_date(node);
  case SIM_VERB_PLUGIN:
    return is_up_to_date(node);
  case SIM_VERB_ELIGIBLE:
    return !step->enable || is_up_to_date(node);
  case SIM_VERB_PARTITION:
    if (!step->enable)
      return is_up_to_date(node);
    return step->until == SIM_UNTIL_OFF || node->status != NOMAD_NODE_READY || !node->link.cut;
  default:
    return TRUE;
  }
}

gboolean nomad_operator_wait(NomadServer *server, const SimStep *step) {
  if (step->verb == SIM_VERB_FAILOVER || step->server)
    return nomad_server_wait_for_clients(server);
  SimTime deadline = sim_now(server->sched) + NODE_DEADLINE;
  SimWake wake = SIM_WOKEN;
  while (wake == SIM_WOKEN && !has_ended(server, step))
    wake = sim_cond_wait(server->sched, &server->changed, deadline - sim_now(server->sched));
  if (wake == SIM_TIMED_OUT && !has_ended(server, step))
    sim_world_note(server->world, sim_world_node(server->world, step->select.node), NULL,
                   "the step ends, though the node is not yet as it asks");
  return wake != SIM_CANCELLED;
}
