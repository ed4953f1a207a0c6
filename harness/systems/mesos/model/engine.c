/* Puts the cluster together, and turns each step into what a framework or an operator does. */
#include "systems/mesos/model/engine.h"
#include "systems/mesos/dialect.h"
#include "systems/mesos/model/framework.h"
#include "systems/mesos/model/task.h"

/* How long a process takes to come back, and a master to be elected. */
#define DOWNTIME (20 * SIM_MILLISECOND)

/* Recovery that takes longer waits on a held call or a back-off, which later steps must end. */
#define RECOVERY_DEADLINE (5 * SIM_SECOND)

typedef struct {
  const SimSetup *setup;
  MesosMaster master;
  MesosFramework *framework;
  SimScope *elections;
} Model;

static void on_agent_change(MesosAgent *agent, gpointer data) {
  Model *model = data;
  mesos_tasks_review(agent);
  if (mesos_agent_provider(agent) != NULL)
    mesos_framework_offer_all(model->framework);
}

static void install(const Model *model, MesosAgent *agent, const SimVersion *release) {
  agent->host.switches = sim_setup_switches(model->setup, &mesos_dialect, release);
}

static gpointer model_create(const SimSetup *setup) {
  SimWorld *world = setup->world;
  Model *model = g_new(Model, 1);
  model->setup = setup;
  model->elections = sim_scope_new(world->sched);
  model->master = (MesosMaster){
      .world = world,
      .plugin = setup->plugin,
      .catalog = mesos_catalog_new(world),
      .agents = {g_new(MesosAgent, world->nodes.len), world->nodes.len},
  };
  model->framework = mesos_framework_new(&model->master);
  SIM_EACH (node, world->nodes) {
    MesosAgent *agent = mesos_master_agent(&model->master, node->spec);
    mesos_agent_init(agent, setup->plugin, node, model->master.catalog, on_agent_change, model);
    install(model, agent, &node->spec->version);
  }
  return model;
}

static void model_free(gpointer self) {
  Model *model = self;
  sim_scope_free(model->elections);
  SIM_EACH (agent, model->master.agents)
    mesos_agent_clear(agent);
  mesos_framework_free(model->framework);
  mesos_catalog_free(model->master.catalog);
  g_free(model->master.agents.items);
  g_free(model);
}

/* An initial volume is local to the node where the fixture has it, or else where it is wanted. */
static SimNode *home_of(const SimVolume *volume) {
  const SimVolumeOnNode *on_node = g_queue_peek_head(&volume->declared->on_nodes);
  if (on_node != NULL)
    return on_node->node;
  SimNode *wanted_on = sim_world_node(volume->world, volume->spec->first_wanted_on);
  return wanted_on != NULL ? wanted_on : &volume->world->nodes.items[0];
}

static gboolean seed(MesosMaster *master, SimVolume *volume, GError **error) {
  MesosEntry *entry = mesos_catalog_entry_of(master->catalog, volume->spec);
  if (!volume->spec->initial || entry->home != NULL)
    return TRUE;
  mesos_catalog_set_home(master->catalog, entry, home_of(volume));
  return mesos_volume_keys(volume->spec)->preprovisioned ||
         mesos_disk_seed(&mesos_master_agent(master, entry->home->spec)->host, entry, error);
}

static gboolean model_start(gpointer self, GError **error) {
  MesosMaster *master = &((Model *)self)->master;
  SIM_EACH (volume, master->world->volumes)
    if (!seed(master, volume, error))
      return FALSE;
  SIM_EACH (agent, master->agents)
    mesos_agent_start(agent);
  /* A fixture that makes recovery fail is a state to start from like any other. */
  SIM_EACH (agent, master->agents)
    mesos_agent_await_recovery(agent, RECOVERY_DEADLINE, NULL);
  return !sim_cancelled(master->world->sched) || mesos_cancelled(error);
}

static gboolean operate(Model *model, const SimStep *step, GError **error) {
  gboolean done = mesos_master_operate(&model->master, step, error);
  mesos_framework_offer(model->framework,
                        mesos_catalog_entry_of(model->master.catalog, step->select.volume));
  return done;
}

static gboolean take_time(const MesosHost *host, GError **error) {
  return sim_work(host->sched, DOWNTIME) || mesos_cancelled(error);
}

static gboolean require_power(const MesosHost *host, GError **error) {
  return host->node->up ||
         sim_fail(error, SIM_ERROR_REFUSED, "node %s has no power", host->node->name);
}

static gboolean restart(Model *model, MesosAgent *agent, const SimStep *step, GError **error) {
  if (!require_power(&agent->host, error))
    return FALSE;
  mesos_agent_stop(agent);
  if (step->verb == SIM_VERB_UPGRADE)
    install(model, agent, &step->to);
  if (!take_time(&agent->host, error))
    return FALSE;
  mesos_agent_start(agent);
  return TRUE;
}

static gboolean reboot(MesosAgent *agent, GError **error) {
  mesos_agent_power_off(agent);
  if (!take_time(&agent->host, error))
    return FALSE;
  mesos_agent_power_on(agent);
  return TRUE;
}

static gboolean control_plugin(MesosAgent *agent, const SimStep *step, GError **error) {
  MesosHost *host = &agent->host;
  if (!require_power(host, error))
    return FALSE;
  if (step->action != SIM_PLUGIN_START)
    sim_plugin_stop(host->plugin, host->node);
  if (step->mounts_die)
    sim_node_kill_mounts(host->node);
  if (step->action == SIM_PLUGIN_REPLACE && !take_time(host, error))
    return FALSE;
  if (step->action != SIM_PLUGIN_STOP && host->node->up)
    mesos_agent_start_plugin(agent);
  return TRUE;
}

static void drain(Model *model, MesosAgent *agent, const SimStep *step) {
  agent->drained = step->enable;
  if (!step->enable) {
    mesos_framework_offer_all(model->framework);
    return;
  }
  SimDuration grace = step->duration > 0 ? step->duration : SIM_FOREVER;
  for (GList *link = agent->tasks.head, *next; link != NULL; link = next) {
    next = link->next;
    mesos_task_kill(link->data, step->force ? 0 : grace);
  }
}

/* The master keeps nothing of volumes: agents tell the new leader all that it needs. */
static void elect(gpointer data) {
  Model *model = data;
  MesosMaster *master = &model->master;
  if (!sim_work(master->world->sched, DOWNTIME))
    return;
  master->n_elections--;
  sim_world_note(master->world, NULL, NULL, "a new master leads, and the agents have registered");
  mesos_framework_offer_all(model->framework);
}

static gboolean issue_on_node(Model *model, const SimStep *step, GError **error) {
  MesosAgent *agent = mesos_master_agent(&model->master, step->select.node);
  switch (step->verb) {
  case SIM_VERB_POWER_OFF:
    mesos_agent_power_off(agent);
    return TRUE;
  case SIM_VERB_POWER_ON:
    mesos_agent_power_on(agent);
    return TRUE;
  case SIM_VERB_PARTITION:
    mesos_agent_network_changed(agent);
    return TRUE;
  case SIM_VERB_REBOOT:
    return reboot(agent, error);
  case SIM_VERB_PLUGIN:
    return control_plugin(agent, step, error);
  case SIM_VERB_DRAIN:
    drain(model, agent, step);
    return TRUE;
  default:
    return restart(model, agent, step, error);
  }
}

static gboolean model_issue(gpointer self, const SimStep *step, GError **error) {
  Model *model = self;
  switch (step->verb) {
  case SIM_VERB_RUN:
    return mesos_framework_run(model->framework, step->run, error);
  case SIM_VERB_STOP:
    return mesos_framework_stop(model->framework, &step->select.job, error);
  case SIM_VERB_CRASH:
    return mesos_framework_end_tasks(model->framework, &step->select.job, SIM_JOB_FAILED, error);
  case SIM_VERB_EXIT:
    return mesos_framework_end_tasks(model->framework, &step->select.job, SIM_JOB_COMPLETE, error);
  case SIM_VERB_CREATE:
  case SIM_VERB_DELETE:
  case SIM_VERB_DESTROY:
    return operate(model, step, error);
  case SIM_VERB_UPDATE:
    return mesos_entry_update(mesos_catalog_entry_of(model->master.catalog, step->select.volume),
                              step->submitted, error);
  case SIM_VERB_PROFILE:
    mesos_master_set_profile(&model->master, step->profile, step->enable);
    return TRUE;
  case SIM_VERB_FAILOVER:
    model->master.n_elections++;
    sim_spawn(model->elections, elect, model, NULL);
    return TRUE;
  case SIM_VERB_RESTART:
  case SIM_VERB_UPGRADE:
  case SIM_VERB_POWER_OFF:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
  case SIM_VERB_PLUGIN:
  case SIM_VERB_DRAIN:
  case SIM_VERB_PARTITION:
    return issue_on_node(model, step, error);
  default:
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "Mesos has no %s",
                    sim_name_of(&sim_verb_names, step->verb));
  }
}

static gboolean model_finish(gpointer self, const SimStep *step, GError **error) {
  const MesosMaster *master = &((Model *)self)->master;
  if (step->until != SIM_UNTIL_DEFAULT)
    return TRUE;
  switch (step->verb) {
  case SIM_VERB_POWER_OFF:
  case SIM_VERB_PARTITION:
    return mesos_agent_await_unreachable(mesos_master_agent(master, step->select.node), error);
  case SIM_VERB_RESTART:
  case SIM_VERB_UPGRADE:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
    return mesos_agent_await_recovery(mesos_master_agent(master, step->select.node),
                                      RECOVERY_DEADLINE, error);
  default:
    return TRUE;
  }
}

const SimEngine mesos_model = {
    .name = "model",
    .clock = SIM_CLOCK_VIRTUAL,
    .create = model_create,
    .start = model_start,
    .issue = model_issue,
    .finish = model_finish,
    .free = model_free,
};
