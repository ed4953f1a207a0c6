#include "systems/mesos/model/agent.h"

#include "systems/mesos/model/paths.h"
#include "world/crash.h"

static void announce(MesosAgent *agent) {
  sim_cond_broadcast(&agent->changed);
  agent->on_change(agent, agent->data);
}

static void end_provider(MesosAgent *agent) {
  agent->recovering = FALSE;
  if (agent->provider != NULL)
    agent->provider->ready = FALSE;
  sim_scope_cancel(agent->host.process);
}

/* Operations stay saved, and a restart replays them. But nothing restarts a halted agent by itself,
 * so their steps get an answer now. */
static void fail_operations(MesosAgent *agent) {
  MesosHost *host = &agent->host;
  g_autofree char *outcome = g_strconcat("did not end: ", agent->halted, NULL);
  MESOS_EACH_ENTRY_ON (entry, host->catalog, host->node)
    mesos_entry_answer(entry, outcome);
}

static void halt(gpointer data, MesosHalt what, const char *why) {
  MesosAgent *agent = data;
  gboolean aborted = what == MESOS_HALT_AGENT;
  g_free(agent->halted);
  agent->halted =
      g_strconcat(aborted ? "the agent aborted: " : "the provider stopped: ", why, NULL);
  mesos_note(&agent->host, NULL, "%s", agent->halted);
  sim_world_count(agent->host.world, aborted ? "agent_aborts" : "provider_failures", 1);
  if (aborted)
    sim_world_report_crash(agent->host.world, agent->host.node, NULL, "%s", agent->halted);

  agent->running = !aborted;
  end_provider(agent);
  fail_operations(agent);
  announce(agent);
}

static void new_boot_id(MesosAgent *agent) {
  agent->host.boot_id = sim_arena_printf(agent->host.world->arena, "boot-%u", ++agent->n_boots);
}

void mesos_agent_init(MesosAgent *agent, SimPlugin *plugin, SimNode *node, MesosCatalog *catalog,
                      MesosAgentFunc on_change, gpointer data) {
  SimSched *sched = node->world->sched;
  *agent = (MesosAgent){.pings = sim_scope_new(sched), .on_change = on_change, .data = data};
  agent->host = (MesosHost){
      .world = node->world,
      .sched = sched,
      .plugin = plugin,
      .node = node,
      .catalog = catalog,
      .machine = sim_scope_new(sched),
      .process = sim_scope_new(sched),
      .unsynced = g_hash_table_new(g_str_hash, g_str_equal),
      .halt = halt,
      .data = agent,
  };
  new_boot_id(agent);
}

void mesos_agent_clear(MesosAgent *agent) {
  sim_scope_free(agent->host.process);
  sim_scope_free(agent->host.machine);
  sim_scope_free(agent->pings);
  mesos_provider_free(agent->provider);
  g_hash_table_unref(agent->host.unsynced);
  g_free(agent->halted);
}

MesosProvider *mesos_agent_provider(const MesosAgent *agent) {
  return agent->provider != NULL && agent->provider->ready ? agent->provider : NULL;
}

static void recover(gpointer data) {
  MesosAgent *agent = data;
  g_autoptr(GError) error = NULL;
  gboolean recovered = mesos_provider_recover(agent->provider, &error);
  if (sim_cancelled(agent->host.sched))
    return;
  if (!recovered) {
    halt(agent, MESOS_HALT_PROVIDER, error->message);
    return;
  }
  agent->recovering = FALSE;
  mesos_note(&agent->host, NULL, "the provider is ready");
  announce(agent);
}

void mesos_agent_start_plugin(MesosAgent *agent) {
  MesosHost *host = &agent->host;
  sim_plugin_start(host->plugin, host->node, MESOS_PLUGIN_ROOT);
  sim_cond_broadcast(&host->plugin_started);
}

static void answer_pings(MesosAgent *agent) {
  sim_scope_cancel(agent->pings);
  agent->unreachable = FALSE;
}

void mesos_agent_start(MesosAgent *agent) {
  if (agent->running || !agent->host.node->up)
    return;
  g_clear_pointer(&agent->halted, g_free);
  mesos_provider_free(agent->provider);
  agent->provider = mesos_provider_new(&agent->host);
  agent->n_starts++;
  agent->running = TRUE;
  agent->recovering = TRUE;
  if (!agent->host.node->partitioned)
    answer_pings(agent);

  mesos_agent_start_plugin(agent);
  sim_spawn(agent->host.process, recover, agent, NULL);
  announce(agent);
}

void mesos_agent_stop(MesosAgent *agent) {
  agent->running = FALSE;
  end_provider(agent);
  announce(agent);
}

static void mark_unreachable(gpointer data) {
  MesosAgent *agent = data;
  if (agent->unreachable)
    return;
  agent->unreachable = TRUE;
  mesos_note(&agent->host, NULL, "the master marks the agent unreachable");
  announce(agent);
}

void mesos_agent_network_changed(MesosAgent *agent) {
  if (agent->host.node->partitioned)
    sim_spawn_after(agent->pings, MESOS_AGENT_TIMEOUT, mark_unreachable, agent, NULL);
  else if (agent->host.node->up)
    answer_pings(agent);
  announce(agent);
}

void mesos_agent_power_off(MesosAgent *agent) {
  MesosHost *host = &agent->host;
  if (!host->node->up)
    return;
  mesos_agent_stop(agent);
  guint n_unsynced = g_hash_table_size(host->unsynced);
  if (n_unsynced > 0)
    mesos_note(host, NULL, "checkpoints that were not synced, and are lost: %u", n_unsynced);
  sim_scope_cancel(host->machine);
  sim_plugin_stop(host->plugin, host->node);
  sim_node_power_off(host->node);
  sim_spawn_after(agent->pings, MESOS_AGENT_TIMEOUT, mark_unreachable, agent, NULL);
  announce(agent);
}

void mesos_agent_power_on(MesosAgent *agent) {
  if (agent->host.node->up)
    return;
  sim_node_power_on(agent->host.node);
  new_boot_id(agent);
  mesos_agent_start(agent);
}

gboolean mesos_agent_await_recovery(MesosAgent *agent, SimDuration timeout, GError **error) {
  while (agent->recovering) {
    SimWake wake = sim_cond_wait(agent->host.sched, &agent->changed, timeout);
    if (wake == SIM_CANCELLED)
      return mesos_cancelled(error);
    if (wake == SIM_TIMED_OUT) {
      mesos_note(&agent->host, NULL, "the provider is still recovering");
      break;
    }
  }
  return agent->halted == NULL || sim_fail(error, SIM_ERROR_REFUSED, "%s", agent->halted);
}

gboolean mesos_agent_await_unreachable(MesosAgent *agent, GError **error) {
  while (!agent->unreachable && (!agent->host.node->up || agent->host.node->partitioned))
    if (sim_cond_wait(agent->host.sched, &agent->changed, SIM_FOREVER) == SIM_CANCELLED)
      return mesos_cancelled(error);
  return TRUE;
}
