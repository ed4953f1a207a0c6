#include "systems/mesos/model/master.h"

#include "systems/mesos/model/reconcile.h"

/* How long a periodic reconciliation may keep an offer from being used, in milliseconds. */
enum {
  POLL_DEADLINE = 50
};

MesosAgent *mesos_master_agent(const MesosMaster *master, const SimNodeSpec *node) {
  return &master->agents.items[node->index];
}

const char *mesos_master_why_no_offers(const MesosMaster *master, const MesosAgent *agent) {
  if (master->n_elections > 0)
    return "the master has no leader";
  if (agent->halted != NULL)
    return agent->halted;
  if (!agent->running)
    return "the agent is down";
  if (agent->host.node->partitioned)
    return "the agent is cut off";
  if (mesos_agent_provider(agent) == NULL)
    return "the provider is not ready";
  return NULL;
}

void mesos_master_set_profile(MesosMaster *master, const char *name, gboolean exists) {
  MesosProfile *profile = mesos_catalog_profile(master->catalog, name);
  if (profile->exists == exists)
    return;
  profile->exists = exists;
  SIM_EACH (agent, master->agents)
    mesos_reconcile_soon(agent->provider);
}

static gboolean check_create_disk(const MesosEntry *entry, const MesosResource *resource,
                                  const SimVolumeSpec *wanted, GError **error) {
  if (!g_str_equal(wanted->external_id, entry->id))
    return sim_fail(error, SIM_ERROR_REFUSED, "a volume cannot change its external ID");
  if (resource->id == NULL)
    return TRUE;
  if (resource->type != MESOS_DISK_RAW)
    return sim_fail(error, SIM_ERROR_REFUSED, "the source is not a RAW disk");
  if (wanted->capacity != resource->size)
    return sim_fail(error, SIM_ERROR_REFUSED, "a RAW disk cannot change its size");
  return TRUE;
}

static gboolean check_destroy_disk(const MesosHost *host, const MesosResource *resource,
                                   GError **error) {
  if (resource->id == NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "no disk has this volume");
  if (resource->persistent)
    return sim_fail(error, SIM_ERROR_REFUSED, "the disk holds a persistent volume");
  if (resource->type == MESOS_DISK_RAW && !mesos_has(host, MESOS_DESTROY_RAW))
    return sim_fail(error, SIM_ERROR_REFUSED, "the source is RAW, not a MOUNT or BLOCK disk");
  return TRUE;
}

static gboolean check(MesosProvider *provider, MesosEntry *entry, const SimStep *step,
                      GError **error) {
  const MesosResource *resource = &mesos_disks_get(&provider->disks, entry)->record.resource;
  if (step->verb == SIM_VERB_CREATE)
    return check_create_disk(entry, resource, step->submitted, error);
  if (step->verb == SIM_VERB_DELETE)
    return check_destroy_disk(provider->host, resource, error);
  return resource->persistent ||
         sim_fail(error, SIM_ERROR_REFUSED, "the disk holds no persistent volume");
}

/* A scenario cannot see the timer of the periodic reconciliation, so its steps wait one out. */
static gboolean await_poll(const MesosAgent *agent) {
  for (guint i = 0; i < POLL_DEADLINE && agent->provider->polling; i++)
    if (!sim_work(agent->host.sched, SIM_MILLISECOND))
      return FALSE;
  return TRUE;
}

static gboolean drop(const MesosMaster *master, const char *reason, GError **error) {
  sim_world_count(master->world, "operations_dropped", 1);
  return sim_fail(error, SIM_ERROR_REFUSED, "was dropped: %s", reason);
}

/* Takes an offer, checks the operation against it, and hands it to the provider. */
static gboolean deliver(MesosMaster *master, MesosAgent *agent, MesosEntry *entry,
                        const SimStep *step, const MesosOperation *operation, GError **error) {
  if (!await_poll(agent))
    return mesos_cancelled(error);
  const char *reason = mesos_master_why_no_offers(master, agent);
  if (reason != NULL)
    return drop(master, reason, error);
  if (!check(agent->provider, entry, step, error)) {
    g_prefix_error(error, "is invalid: ");
    return FALSE;
  }

  guint life = agent->n_starts;
  guint version = agent->provider->version;
  agent->provider->n_incoming++;
  if (!sim_work(agent->host.sched, SIM_MILLISECOND))
    return mesos_cancelled(error);
  if (agent->n_starts != life)
    return drop(master, "the agent restarted", error);
  agent->provider->n_incoming--;
  return mesos_provider_submit(agent->provider, entry, operation, version, error);
}

static gboolean await_answer(SimSched *sched, MesosEntry *entry, const char *uuid, GError **error) {
  MesosAnswer answer = {.uuid = uuid};
  entry->answer = &answer;
  SimWake wake = sim_cond_wait(sched, &answer.cond, SIM_FOREVER);
  entry->answer = NULL;
  g_autofree char *failure = answer.failure;
  if (wake == SIM_CANCELLED)
    return mesos_cancelled(error);
  return failure == NULL || sim_fail(error, SIM_ERROR_REFUSED, "%s", failure);
}

/* A volume stays on its node for as long as it exists. */
static MesosAgent *choose_agent(const MesosMaster *master, const MesosEntry *entry,
                                const SimStep *step, GError **error) {
  const SimNodeSpec *asked = step->select.node;
  const SimNodeSpec *home = entry->home != NULL ? entry->home->spec : NULL;
  if (asked != NULL && home != NULL && asked != home && entry->volume->declared->exists) {
    sim_fail(error, SIM_ERROR_REFUSED, "is invalid: the volume is on %s", home->name);
    return NULL;
  }
  if (home == NULL)
    home = step->select.volume->first_wanted_on;
  if (asked != NULL || home != NULL)
    return mesos_master_agent(master, asked != NULL ? asked : home);
  SIM_EACH (agent, master->agents)
    if (!agent->drained && mesos_master_why_no_offers(master, agent) == NULL)
      return agent;
  return &master->agents.items[0];
}

static gboolean operate(MesosMaster *master, const SimStep *step, MesosOperation *operation,
                        GError **error) {
  MesosEntry *entry = mesos_catalog_entry_of(master->catalog, step->select.volume);
  if (entry->n_tasks > 0)
    return sim_fail(error, SIM_ERROR_REFUSED, "is invalid: the disk is in use by a task");
  if (entry->requested)
    return sim_fail(error, SIM_ERROR_REFUSED, "is invalid: the disk is in use by an operation");
  MesosAgent *agent = choose_agent(master, entry, step, error);
  if (agent == NULL)
    return FALSE;

  operation->uuid = sim_arena_printf(master->world->arena, "00000000-0000-4000-8000-%012u",
                                     ++master->n_operations);
  entry->requested = TRUE;
  gboolean done = deliver(master, agent, entry, step, operation, error);
  if (done && operation->kind == MESOS_CREATE_DISK) {
    mesos_catalog_set_home(master->catalog, entry, agent->host.node);
    entry->submitted = step->submitted;
    if (step->submitted->context.len > 0 || !entry->volume->declared->exists)
      entry->context = step->submitted->context;
    sim_plugin_expect_create(master->plugin, operation->uuid, entry->volume);
  }
  done = done && await_answer(master->world->sched, entry, operation->uuid, error);
  entry->requested = FALSE;
  return done;
}

gboolean mesos_master_operate(MesosMaster *master, const SimStep *step, GError **error) {
  MesosOperation operation = {
      .kind = step->verb == SIM_VERB_DELETE ? MESOS_DESTROY_DISK : MESOS_DESTROY,
  };
  if (step->verb == SIM_VERB_CREATE) {
    const SimVolumeSpec *wanted = step->submitted;
    operation = (MesosOperation){.kind = MESOS_CREATE_DISK,
                                 .type = mesos_volume_keys(wanted)->disk,
                                 .profile = mesos_volume_keys(wanted)->profile,
                                 .size = wanted->capacity};
  }
  if (operate(master, step, &operation, error))
    return TRUE;
  g_prefix_error(error, "%s ", sim_name_of(&mesos_operation_names, operation.kind));
  return FALSE;
}
