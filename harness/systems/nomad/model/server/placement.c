#include "systems/nomad/model/server/placement.h"

#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/nodes.h"

static NomadVolume *find_volume(const NomadJob *job, const SimMountSpec *mount, guint index) {
  SimWorld *world = job->server->world;
  if (!mount->per_alloc)
    return nomad_server_volume(job->server, sim_world_volume(world, mount->volume));
  g_autofree char *id = g_strdup_printf("%s[%u]", mount->source, index);
  return nomad_server_volume(job->server,
                             sim_world_find_volume(world, job->run->job->namespace, id));
}

/* Only writers are counted, and a job may wait in pre-run for a slot that it holds itself. */
static const char *objection_to(const NomadJob *job, const NomadVolume *volume,
                                gboolean read_only) {
  if (volume == NULL)
    return "its volume is not registered";
  if (!nomad_volume_is_schedulable(volume, read_only))
    return "its volume is unschedulable, or cannot be written";
  if (read_only || nomad_volume_has_write_slot(volume))
    return NULL;
  SIM_EACH_LINK (NomadHolder, holder, volume->holders) {
    const NomadAlloc *writer = holder->live.read_only ? NULL : holder->live.alloc;
    if (writer != NULL && writer->collected)
      return "its volume is claimed by an allocation that no longer exists";
    if (writer != NULL && writer->job != job)
      return "its volume has no free write claim";
  }
  return NULL;
}

static gboolean is_feasible(const SimRunSpec *run, const NomadNode *node) {
  return nomad_node_takes_work(node) && (run->node == NULL || run->node == node->sim->spec) &&
         (run->mounts.len == 0 || node->reported == NOMAD_PLUGIN_HEALTHY);
}

NomadSpread nomad_spread_new(const NomadJob *job) {
  return (NomadSpread){.load = g_new0(guint, job->server->nodes.len)};
}

void nomad_spread_clear(NomadSpread *spread) {
  g_clear_pointer(&spread->load, g_free);
}

void nomad_spread_add(NomadSpread *spread, const NomadNode *node) {
  spread->load[node->sim->spec->index]++;
}

/* The first of the feasible nodes with the least load, other than `avoid`; or NULL. */
static NomadNode *least_loaded(const NomadJob *job, NomadSpread *spread, const NomadNode *avoid) {
  NomadNode *nodes = job->server->nodes.items;
  guint count = job->server->nodes.len;
  const guint *load = spread->load;
  guint best = count;
  /* A node at the floor, if there is one, lies at or after `next`, and ends the search. */
  for (guint k = 0; k < count && (best == count || load[best] > spread->floor); k++) {
    guint i = (spread->next + k) % count;
    if (&nodes[i] != avoid && is_feasible(job->run, &nodes[i]) &&
        (best == count || load[i] < load[best] || (load[i] == load[best] && i < best)))
      best = i;
  }
  if (best == count)
    return NULL;
  if (avoid == NULL) {
    spread->floor = load[best];
    spread->next = best;
  }
  return &nodes[best];
}

static NomadNode *if_feasible(const NomadJob *job, const SimNodeSpec *spec) {
  NomadNode *node = spec != NULL ? nomad_server_node(job->server, spec) : NULL;
  return node != NULL && is_feasible(job->run, node) ? node : NULL;
}

static NomadNode *best_node(const NomadJob *job, NomadSpread *spread, const NomadNode *avoid) {
  if (job->run->node != NULL)
    return if_feasible(job, job->run->node);
  NomadNode *best = if_feasible(job, job->run->prefer);
  if (best == NULL || best == avoid)
    best = least_loaded(job, spread, avoid);
  return best == NULL && avoid != NULL ? if_feasible(job, avoid->sim->spec) : best;
}

NomadNode *nomad_placement_choose(const NomadJob *job, guint index, NomadSpread *spread,
                                  const NomadNode *avoid, const char **out_why) {
  NomadNode *best = best_node(job, spread, avoid);
  if (best == NULL) {
    *out_why = "no node for it is ready, with a healthy plugin";
    return NULL;
  }
  SIM_EACH (mount, job->run->mounts) {
    *out_why = objection_to(job, find_volume(job, mount, index), mount->read_only);
    if (*out_why != NULL)
      return NULL;
  }
  return best;
}
