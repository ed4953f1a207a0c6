#include "systems/nomad/model/client/registry.h"

#include "systems/nomad/model/client/updates.h"
#include "systems/nomad/model/pace.h"
#include "systems/nomad/model/rpc.h"

#define REGISTRATION_WAIT SIM_MINUTE
#define FIRST_PROBE_RETRY (5 * SIM_SECOND)
#define HEALTH_TIMEOUT (30 * SIM_SECOND)
#define RESTART_DELAY (17 * SIM_SECOND) /* 15 s, and up to a quarter more. */

static gboolean is_running(const NomadRegistry *registry) {
  return sim_plugin_part_is_running(registry->client->plugin, registry->client->node,
                                    registry->part);
}

static void set_health(NomadRegistry *registry, NomadHealth health) {
  NomadClient *client = registry->client;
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
static gboolean probes_are_idle(const NomadRegistry *registry) {
  return registry->health == NOMAD_PLUGIN_HEALTHY && !registry->client->probes_can_fail;
}

static void probe_again(NomadRegistry *registry) {
  if (registry->probing)
    return;
  registry->probing = TRUE;
  SimDuration pause = registry->registered ? NOMAD_PROBE_INTERVAL : FIRST_PROBE_RETRY;
  if (probes_are_idle(registry))
    registry->skipped_from = sim_now(registry->client->sched) + pause;
  else
    sim_spawn_after(registry->client->agent, pause, probe_on_time, registry, NULL);
}

/* The next comes when it would have if none had been left out. */
static void resume_probes(NomadRegistry *registry) {
  SimTime due = registry->skipped_from;
  if (due == 0)
    return;
  registry->skipped_from = 0;
  SimTime now = sim_now(registry->client->sched);
  SimDuration period = NOMAD_PROBE_INTERVAL + NOMAD_PROBE_TIME;
  if (due < now)
    due += (now - due + period - 1) / period * period;
  sim_spawn_after(registry->client->agent, due - now, probe_on_time, registry, NULL);
}

static void probe(gpointer data) {
  NomadRegistry *registry = data;
  NomadClient *client = registry->client;
  guint alloc = registry->alloc;
  if (!is_running(registry))
    return;
  SimResponse response =
      sim_plugin_call_part(client->plugin, client->node, registry->part,
                           &(SimRequest){.call = SIM_CALL_PROBE}, NOMAD_PROBE_INTERVAL);
  if (sim_cancelled(client->sched) || registry->alloc != alloc)
    return;
  NomadHealth answer = registry->ill ? NOMAD_PLUGIN_NOT_READY : NOMAD_PLUGIN_HEALTHY;
  NomadHealth health = response.code == SIM_CODE_OK ? answer : NOMAD_PLUGIN_UNHEALTHY;
  registry->registered |= health == NOMAD_PLUGIN_HEALTHY;
  if (registry->registered)
    set_health(registry, health);
  probe_again(registry);
}

static void probe_on_time(gpointer data) {
  NomadRegistry *registry = data;
  registry->probing = FALSE;
  probe(registry);
}

static void restart_task(gpointer data) {
  NomadRegistry *registry = data;
  nomad_registry_follow(registry, registry->alloc);
}

static void check_health(gpointer data) {
  NomadRegistry *registry = data;
  NomadClient *client = registry->client;
  if (registry->alloc == 0 || registry->registered || sim_now(client->sched) < registry->healthy_by)
    return;
  gboolean restarts = nomad_has(client, NOMAD_PLUGIN_RESTART);
  sim_world_note(client->world, client->node, NULL, "the plugin is not healthy in time, and is %s",
                 restarts ? "restarted" : "killed for good");
  sim_plugin_stop_part(client->plugin, client->node, registry->part);
  registry->down_until = restarts ? sim_now(client->sched) + RESTART_DELAY : SIM_FOREVER;
  if (restarts)
    sim_spawn_after(client->agent, RESTART_DELAY, restart_task, registry, NULL);
}

static void supervise(NomadRegistry *registry) {
  NomadClient *client = registry->client;
  registry->healthy_by = sim_now(client->sched) + HEALTH_TIMEOUT;
  sim_spawn(client->agent, probe, registry, NULL);
  if (nomad_has(client, NOMAD_HEALTH_DEADLINE))
    sim_spawn_after(client->agent, HEALTH_TIMEOUT, check_health, registry, NULL);
}

static void start_task(NomadRegistry *registry, guint alloc) {
  NomadClient *client = registry->client;
  registry->alloc = alloc;
  registry->root = nomad_has(client, NOMAD_LOCAL_CSI) ? "/local/csi" : "/csi";
  sim_plugin_start_part(client->plugin, client->node, registry->part, registry->root);
}

/* It is taken over a closed connection, and so repeats what the first one learned, if anything. */
static NomadHealth last_fingerprint(const NomadRegistry *registry) {
  gboolean is_first = registry->health == NOMAD_PLUGIN_ABSENT;
  return is_first && sim_choose(registry->client->sched, 2) == 1 ? NOMAD_PLUGIN_BLANK
                                                                 : NOMAD_PLUGIN_UNHEALTHY;
}

static void stop_task(NomadRegistry *registry) {
  resume_probes(registry);
  if (is_running(registry))
    sim_plugin_stop_part(registry->client->plugin, registry->client->node, registry->part);
  if (registry->registered)
    set_health(registry, last_fingerprint(registry));
  if (registry->manager != NULL) {
    nomad_manager_close(registry->manager);
    registry->retired = g_slist_prepend(registry->retired, g_steal_pointer(&registry->manager));
  }
  registry->registered = registry->ill = FALSE;
  registry->alloc = 0;
  registry->down_until = 0;
  sim_cond_broadcast(&registry->changed);
}

void nomad_registry_install(NomadRegistry *registry, guint alloc) {
  start_task(registry, alloc);
  registry->registered = TRUE;
  registry->health = NOMAD_PLUGIN_HEALTHY;
  set_health(registry, NOMAD_PLUGIN_HEALTHY);
  probe_again(registry);
}

void nomad_registry_make_ill(NomadRegistry *registry) {
  registry->ill = TRUE;
  registry->health = NOMAD_PLUGIN_NOT_READY;
  resume_probes(registry);
}

void nomad_registry_expect_probe_faults(NomadRegistry *registry) {
  registry->client->probes_can_fail = TRUE;
  resume_probes(registry);
}

static void start_if_due(NomadRegistry *registry, guint alloc) {
  if (alloc == 0 || is_running(registry) || sim_now(registry->client->sched) < registry->down_until)
    return;
  start_task(registry, alloc);
  supervise(registry);
}

static void start_successor(gpointer data) {
  NomadRegistry *registry = data;
  if (!nomad_work(registry->client->sched, NOMAD_ALLOC_SETUP + NOMAD_TASK_START))
    return;
  start_if_due(registry, registry->successor);
  registry->successor = 0;
}

void nomad_registry_follow(NomadRegistry *registry, guint alloc) {
  gboolean replaces = registry->alloc != 0 && registry->alloc != alloc;
  if (replaces) {
    stop_task(registry);
    sim_spawn(registry->client->agent, start_successor, registry, NULL);
  }
  if (replaces || registry->successor != 0)
    registry->successor = alloc;
  else
    start_if_due(registry, alloc);
}

void nomad_registry_restore(NomadRegistry *registry) {
  /* A system job's task is started again without asking the server. */
  if (is_running(registry))
    supervise(registry);
  else
    start_if_due(registry, registry->alloc);
}

void nomad_registry_forget(NomadRegistry *registry) {
  g_clear_pointer(&registry->manager, nomad_manager_free);
  g_clear_slist(&registry->retired, (GDestroyNotify)nomad_manager_free);
  registry->health = NOMAD_PLUGIN_ABSENT;
  registry->successor = 0;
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
