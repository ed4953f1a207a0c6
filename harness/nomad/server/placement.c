#include "nomad/server/placement.h"

#include "nomad/server/claims.h"
#include "nomad/server/nodes.h"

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

/* The lowest wins. */
static guint64 cost_of(const SimRunSpec *run, const NomadNode *node, const guint *load,
                       const NomadNode *avoid) {
  return (guint64)(node == avoid) << 33 | (guint64)(run->prefer != node->sim->spec) << 32 |
         load[node->sim->spec->index];
}

NomadNode *nomad_placement_choose(const NomadJob *job, guint index, const guint *load,
                                  const NomadNode *avoid, const char **out_why) {
  const SimRunSpec *run = job->run;
  NomadNode *best = NULL;
  SIM_EACH (node, job->server->nodes)
    if (is_feasible(run, node) &&
        (best == NULL || cost_of(run, node, load, avoid) < cost_of(run, best, load, avoid)))
      best = node;
  if (best == NULL) {
    *out_why = "no node for it is ready, with a healthy plugin";
    return NULL;
  }
  SIM_EACH (mount, run->mounts) {
    *out_why = objection_to(job, find_volume(job, mount, index), mount->read_only);
    if (*out_why != NULL)
      return NULL;
  }
  return best;
}
