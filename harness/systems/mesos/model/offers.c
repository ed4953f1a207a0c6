#include "systems/mesos/model/offers.h"

#include "systems/mesos/model/operations.h"
#include "systems/mesos/model/task.h"

static MesosEntry *entry_of(const MesosMaster *master, const SimMountSpec *mount) {
  return mesos_catalog_entry_of(master->catalog, mount->volume);
}

static const MesosResource *resource_on(MesosProvider *provider, MesosEntry *entry) {
  return &mesos_disks_get(&provider->disks, entry)->record.resource;
}

static const char *disk_obstacle(const MesosAgent *agent, MesosEntry *entry) {
  if (entry->home != agent->host.node)
    return entry->home == NULL ? "its disk does not exist" : "its disk is on another agent";
  if (entry->exclusive)
    return "another task has its disk";
  if (entry->requested)
    return "an operation has its disk";
  const MesosResource *resource = resource_on(agent->provider, entry);
  if (resource->id == NULL)
    return "its disk does not exist";
  if (resource->type == MESOS_DISK_RAW && !mesos_is_isolated(&agent->host, resource))
    return "its disk is RAW";
  return NULL;
}

static MesosMatch match_on(const MesosMaster *master, MesosAgent *agent, const SimRunSpec *run) {
  const char *obstacle =
      agent->drained ? "the agent is drained" : mesos_master_why_no_offers(master, agent);
  if (obstacle != NULL)
    return (MesosMatch){.obstacle = obstacle};
  SIM_EACH (mount, run->mounts) {
    MesosEntry *entry = entry_of(master, mount);
    obstacle = disk_obstacle(agent, entry);
    if (obstacle != NULL)
      return (MesosMatch){.obstacle = obstacle, .entry = entry};
  }
  return (MesosMatch){.agent = agent};
}

MesosMatch mesos_offers_match(const MesosMaster *master, const SimRunSpec *run) {
  if (run->node != NULL)
    return match_on(master, mesos_master_agent(master, run->node), run);
  /* Storage is local, so the task goes where its disks are. */
  MesosEntry *first = entry_of(master, &run->mounts.items[0]);
  if (first->home == NULL)
    return (MesosMatch){.obstacle = "its disk does not exist", .entry = first};
  return match_on(master, mesos_master_agent(master, first->home->spec), run);
}

gboolean mesos_offers_check(const MesosMaster *master, const SimRunSpec *run, GError **error) {
  SIM_EACH (mount, run->mounts) {
    if (mount->volume == NULL)
      return sim_fail(error, SIM_ERROR_REFUSED, "a task must name each of its volumes");
    MesosEntry *entry = entry_of(master, mount);
    if (!mesos_run_keys(run)->persistent || entry->home == NULL)
      continue;
    MesosProvider *provider = mesos_agent_provider(mesos_master_agent(master, entry->home->spec));
    if (provider == NULL)
      continue;
    const MesosResource *resource = resource_on(provider, entry);
    if (mesos_is_isolated(provider->host, resource))
      return sim_fail(error, SIM_ERROR_REFUSED, "a persistent volume needs a MOUNT disk, not RAW");
    if (!mesos_check_persistent(provider->host, resource->type, error))
      return FALSE;
  }
  return TRUE;
}
