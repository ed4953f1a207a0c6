#include "systems/nomad/model/client/client.h"

#include "systems/nomad/model/client/heartbeat.h"
#include "systems/nomad/model/client/registry.h"
#include "systems/nomad/model/client/runner.h"
#include "systems/nomad/model/client/updates.h"
#include "systems/nomad/model/pace.h"

NomadClient *nomad_client_new(NomadServer *server, SimPlugin *plugin, SimNode *node,
                              SimSwitches switches) {
  SimSched *sched = node->world->sched;
  NomadClient *client = g_new(NomadClient, 1);
  *client = (NomadClient){
      .world = node->world,
      .sched = sched,
      .plugin = plugin,
      .node = node,
      .server = server,
      .switches = switches,
      .running = TRUE,
      .agent = sim_scope_new(sched),
      .tasks = sim_scope_new(sched),
      .runners_by_alloc = g_hash_table_new(NULL, NULL),
      .registry = {client,
                   node->world->plugin.controllers.len > 0 ? SIM_PART_NODE : SIM_PART_WHOLE},
      .controller = {client, SIM_PART_CONTROLLER},
  };
  return client;
}

static void end_agent(NomadClient *client) {
  client->running = FALSE;
  sim_scope_cancel(client->agent);
  SIM_EACH_LINK (NomadRunner, runner, client->runners)
    nomad_runner_forget(runner);
}

void nomad_client_halt(NomadClient *client) {
  end_agent(client);
  sim_scope_cancel(client->tasks);
  g_clear_pointer(&client->silence, sim_scope_free);
}

void nomad_client_free(NomadClient *client) {
  sim_scope_free(client->agent);
  sim_scope_free(client->tasks);
  nomad_registry_forget(&client->registry);
  nomad_registry_forget(&client->controller);
  g_queue_clear(&client->unreported);
  g_hash_table_unref(client->runners_by_alloc);
  g_free(client);
}

NomadRunner *nomad_client_add_runner(NomadClient *client, const NomadOrder *order) {
  NomadRunner *runner = nomad_runner_new(client, order);
  g_queue_push_tail_link(&client->runners, &runner->link);
  g_hash_table_insert(client->runners_by_alloc, order->sim, runner);
  return runner;
}

static void follow(NomadRegistry *registry) {
  const NomadClient *client = registry->client;
  nomad_registry_follow(registry,
                        nomad_server_plugin_alloc(client->server, client->node, registry->part));
}

static void pull(gpointer data) {
  NomadClient *client = data;
  if (!nomad_server_reach(client->server, client->node))
    return;
  if (client->awaits_orders)
    SIM_EACH_LINK (NomadRunner, runner, client->runners)
      if (runner->order.collected)
        nomad_runner_destroy(runner);
  client->pull_due = client->awaits_orders = FALSE;
  sim_cond_broadcast(&client->has_orders);
  for (NomadOrder order; nomad_server_next_order(client->server, client->node, &order);) {
    NomadRunner *runner = nomad_client_find_runner(client, order.sim);
    if (runner != NULL)
      nomad_runner_update(runner, &order);
    else if (!order.collected && !order.ended)
      nomad_runner_start(nomad_client_add_runner(client, &order));
  }
  follow(&client->registry);
  follow(&client->controller);
}

void nomad_client_notify(NomadClient *client) {
  if (!client->running || client->pull_due)
    return;
  client->pull_due = TRUE;
  sim_spawn(client->agent, pull, client, NULL);
}

/* A late registration can name plugin allocations that the server has since replaced. They count
 * until they are reported to have ended. */
static void report_plugin_ends(NomadClient *client, guint plugin, guint controller) {
  SimDuration tick = sim_choose_duration(client->sched, 0, NOMAD_STATUS_TICK);
  if (!sim_wait_for_batch(client->sched, tick + NOMAD_STATUS_BATCH) ||
      !nomad_server_reach(client->server, client->node))
    return;
  if (client->registry.alloc != plugin)
    nomad_server_report_plugin_end(client->server, client->node, client->registry.part);
  if (client->controller.alloc != controller)
    nomad_server_report_plugin_end(client->server, client->node, client->controller.part);
}

/* It registers before it has looked at its plugins, so the server hears of none, unless it was out
 * of reach at first. */
static void register_node(gpointer data) {
  NomadClient *client = data;
  NomadLink *link = nomad_server_link(client->server, client->node);
  gboolean is_late = link->cut || !nomad_server_has_quorum(client->server);
  if (is_late)
    nomad_heartbeat_fail(client);
  if (!nomad_link_wait(client->sched, link) || !nomad_server_wait_for_leader(client->server))
    return;
  if (is_late)
    nomad_client_report_node(client);
  else
    nomad_server_report_node(client->server, client->node, NOMAD_PLUGIN_ABSENT,
                             NOMAD_PLUGIN_ABSENT);
  guint plugin = client->registry.alloc;
  guint controller = client->controller.alloc;
  pull(client);
  if (is_late && (client->registry.alloc != plugin || client->controller.alloc != controller))
    report_plugin_ends(client, plugin, controller);
}

static void start(gpointer data) {
  NomadClient *client = data;
  if (!sim_work_exactly(client->sched, nomad_boot_time(client->sched)))
    return;
  client->running = TRUE;
  client->pull_due = client->awaits_orders = TRUE;
  nomad_registry_restore(&client->registry);
  nomad_registry_restore(&client->controller);
  SIM_EACH_LINK (NomadRunner, runner, client->runners)
    nomad_runner_start(runner);
  sim_spawn(client->agent, register_node, client, NULL);
}

void nomad_client_boot(NomadClient *client, SimSwitches switches) {
  client->switches = switches;
  sim_spawn(client->agent, start, client, NULL);
}

gboolean nomad_client_shut_down(NomadClient *client) {
  gboolean cleans_up = FALSE;
  SIM_EACH_LINK (NomadRunner, runner, client->runners)
    cleans_up |= nomad_runner_lose_driver(runner);
  if (!cleans_up)
    return TRUE;
  /* The connection to the plugin is closed next, and races those post-runs. */
  if (client->registry.manager != NULL && sim_choose(client->sched, 2) == 1)
    nomad_manager_close(client->registry.manager);
  return nomad_work(client->sched, NOMAD_AGENT_EXIT);
}

void nomad_client_stop(NomadClient *client) {
  gboolean was_running = client->running;
  end_agent(client);
  if (!was_running)
    return;
  nomad_registry_forget(&client->registry);
  nomad_registry_forget(&client->controller);
  g_queue_clear(&client->unreported);
  g_clear_pointer(&client->silence, sim_scope_free);
  client->stops_are_stuck = FALSE;
  client->reports_resume_at = 0;
  client->reporting = client->report_is_urgent = client->node_update_due = FALSE;
  nomad_server_lose_contact(client->server, client->node);
}

void nomad_client_power_off(NomadClient *client) {
  nomad_client_stop(client);
  sim_scope_cancel(client->tasks);
  sim_plugin_stop(client->plugin, client->node);
  sim_plugin_stop_part(client->plugin, client->node, SIM_PART_CONTROLLER);
  sim_node_power_off(client->node);
}
