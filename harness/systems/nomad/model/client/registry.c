#include "systems/nomad/model/client/registry.h"

#include "systems/nomad/model/client/updates.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"

#define REGISTRATION_WAIT SIM_MINUTE
#define FIRST_PROBE_RETRY (5 * SIM_SECOND)
#define HEALTH_TIMEOUT (30 * SIM_SECOND)
#define RESTART_DELAY (17 * SIM_SECOND) /* 15 s, and up to a quarter more. */

static void set_health(NomadClient *client, NomadHealth health) {
  NomadRegistry *registry = &client->registry;
  if (health == NOMAD_PLUGIN_HEALTHY && registry->manager == NULL) {
    registry->manager =
        nomad_manager_new(client->plugin, client->node, client->switches, registry->root);
    sim_cond_broadcast(&registry->changed);
  }
  if (registry->health != health)
    nomad_client_node_changed(client);
  registry->health = health;
}

static void probe_on_time(gpointer data);

/* With no fault to meet, a healthy plugin's probes change nothing and are not logged, yet they
 * would make a run cost its nodes times its length. */
static gboolean probes_are_idle(const NomadClient *client) {
  return client->registry.health == NOMAD_PLUGIN_HEALTHY && !client->probes_can_fail;
}

static void probe_again(NomadClient *client) {
  NomadRegistry *registry = &client->registry;
  if (registry->probing)
    return;
  registry->probing = TRUE;
  SimDuration pause = registry->registered ? NOMAD_PROBE_INTERVAL : FIRST_PROBE_RETRY;
  if (probes_are_idle(client))
    registry->skipped_from = sim_now(client->sched) + pause;
  else
    sim_spawn_after(client->agent, pause, probe_on_time, client, NULL);
}

/* The next comes when it would have if none had been left out. */
static void resume_probes(NomadClient *client) {
  SimTime due = client->registry.skipped_from;
  if (due == 0)
    return;
  client->registry.skipped_from = 0;
  SimTime now = sim_now(client->sched);
  SimDuration period = NOMAD_PROBE_INTERVAL + NOMAD_PROBE_TIME;
  if (due < now)
    due += (now - due + period - 1) / period * period;
  sim_spawn_after(client->agent, due - now, probe_on_time, client, NULL);
}

static void probe(gpointer data) {
  NomadClient *client = data;
  NomadRegistry *registry = &client->registry;
  guint alloc = registry->alloc;
  if (!sim_plugin_is_running(client->plugin, client->node))
    return;
  SimResponse response = sim_plugin_call(
      client->plugin, client->node, &(SimRequest){.call = SIM_CALL_PROBE}, NOMAD_PROBE_INTERVAL);
  if (sim_cancelled(client->sched) || registry->alloc != alloc)
    return;
  gboolean ready = response.code == SIM_CODE_OK && !registry->ill;
  registry->registered |= ready;
  if (registry->registered)
    set_health(client, ready ? NOMAD_PLUGIN_HEALTHY : NOMAD_PLUGIN_UNHEALTHY);
  probe_again(client);
}

static void probe_on_time(gpointer data) {
  NomadClient *client = data;
  client->registry.probing = FALSE;
  probe(client);
}

static void restart_task(gpointer data) {
  NomadClient *client = data;
  nomad_registry_follow(client, client->registry.alloc);
}

static void check_health(gpointer data) {
  NomadClient *client = data;
  NomadRegistry *registry = &client->registry;
  if (registry->alloc == 0 || registry->registered || sim_now(client->sched) < registry->healthy_by)
    return;
  gboolean restarts = nomad_has(client, NOMAD_PLUGIN_RESTART);
  sim_world_note(client->world, client->node, NULL, "the plugin is not healthy in time, and is %s",
                 restarts ? "restarted" : "killed for good");
  sim_plugin_stop(client->plugin, client->node);
  registry->down_until = restarts ? sim_now(client->sched) + RESTART_DELAY : SIM_FOREVER;
  if (restarts)
    sim_spawn_after(client->agent, RESTART_DELAY, restart_task, client, NULL);
}

static void supervise(NomadClient *client) {
  client->registry.healthy_by = sim_now(client->sched) + HEALTH_TIMEOUT;
  sim_spawn(client->agent, probe, client, NULL);
  if (nomad_has(client, NOMAD_HEALTH_DEADLINE))
    sim_spawn_after(client->agent, HEALTH_TIMEOUT, check_health, client, NULL);
}

static void start_task(NomadClient *client, guint alloc) {
  NomadRegistry *registry = &client->registry;
  registry->alloc = alloc;
  registry->root = nomad_has(client, NOMAD_LOCAL_CSI) ? "/local/csi" : "/csi";
  sim_plugin_start(client->plugin, client->node, registry->root);
}

static void stop_task(NomadClient *client) {
  NomadRegistry *registry = &client->registry;
  resume_probes(client);
  if (sim_plugin_is_running(client->plugin, client->node))
    sim_plugin_stop(client->plugin, client->node);
  if (registry->manager != NULL) {
    nomad_manager_close(registry->manager);
    registry->retired = g_slist_prepend(registry->retired, g_steal_pointer(&registry->manager));
  }
  if (registry->registered)
    set_health(client, NOMAD_PLUGIN_UNHEALTHY);
  registry->registered = registry->ill = FALSE;
  registry->alloc = 0;
  registry->down_until = 0;
  sim_cond_broadcast(&registry->changed);
}

void nomad_registry_install(NomadClient *client, guint alloc) {
  start_task(client, alloc);
  client->registry.registered = TRUE;
  client->registry.health = NOMAD_PLUGIN_HEALTHY;
  set_health(client, NOMAD_PLUGIN_HEALTHY);
  probe_again(client);
}

void nomad_registry_make_ill(NomadClient *client) {
  client->registry.ill = TRUE;
  client->registry.health = NOMAD_PLUGIN_UNHEALTHY;
  resume_probes(client);
}

void nomad_registry_expect_probe_faults(NomadClient *client) {
  client->probes_can_fail = TRUE;
  resume_probes(client);
}

void nomad_registry_follow(NomadClient *client, guint alloc) {
  if (client->registry.alloc != 0 && client->registry.alloc != alloc)
    stop_task(client);
  if (alloc != 0 && !sim_plugin_is_running(client->plugin, client->node) &&
      sim_now(client->sched) >= client->registry.down_until) {
    start_task(client, alloc);
    supervise(client);
  }
}

void nomad_registry_restore(NomadClient *client) {
  if (sim_plugin_is_running(client->plugin, client->node))
    supervise(client);
}

void nomad_registry_forget(NomadClient *client) {
  NomadRegistry *registry = &client->registry;
  g_clear_pointer(&registry->manager, nomad_manager_free);
  g_clear_slist(&registry->retired, (GDestroyNotify)nomad_manager_free);
  registry->health = NOMAD_PLUGIN_ABSENT;
  registry->down_until = 0;
  registry->probing = FALSE;
  registry->skipped_from = 0;
}

gboolean nomad_registry_wait(NomadClient *client, GError **error) {
  SimTime deadline = sim_now(client->sched) + REGISTRATION_WAIT;
  while (!client->registry.registered)
    if (sim_cond_wait(client->sched, &client->registry.changed,
                      deadline - sim_now(client->sched)) != SIM_WOKEN)
      return nomad_fail(error, NOMAD_ERROR_FAILED, "the plugin did not become ready");
  return TRUE;
}

NomadManager *nomad_registry_manager(NomadClient *client, GError **error) {
  NomadRegistry *registry = &client->registry;
  /* A plugin that is replaced during the wait hands over to its successor. */
  gboolean expected = registry->registered;
  while (expected && registry->alloc != 0 && registry->manager == NULL)
    if (sim_cond_wait(client->sched, &registry->changed, SIM_FOREVER) != SIM_WOKEN)
      break;
  if (registry->manager == NULL)
    nomad_fail(error, NOMAD_ERROR_FAILED, "the node plugin was not found");
  return registry->manager;
}
