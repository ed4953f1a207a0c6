#include "systems/nomad/model/server/placement.h"

#include "systems/nomad/model/server/claims.h"
#include "systems/nomad/model/server/jobspec.h"
#include "systems/nomad/model/server/nodes.h"
#include "systems/nomad/model/server/registration.h"

#define FAILURES_REMEMBERED 5

static NomadVolume *find_volume(const NomadJob *job, const SimMountSpec *mount, guint index) {
  SimWorld *world = job->server->world;
  if (job->run->global && !nomad_has(job->server, NOMAD_SYSTEM_NS))
    return nomad_server_volume(job->server, sim_world_find_volume(world, "default", mount->source));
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

static gboolean suits(const NomadJob *job, guint index, const NomadNode *node) {
  const SimRunSpec *run = job->run;
  if (run->node != NULL && run->node != node->sim->spec)
    return FALSE;
  SIM_EACH (mount, run->mounts) {
    const NomadVolume *volume = find_volume(job, mount, index);
    if (node->plugin.reported != NOMAD_PLUGIN_HEALTHY ||
        (volume != NULL && !nomad_registration_reaches(&volume->info, node)))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_feasible(const NomadJob *job, guint index, const NomadNode *node) {
  return nomad_node_takes_work(node) && suits(job, index, node);
}

/* Places that each have a volume of their own may each reach other nodes. */
static gboolean places_are_alike(const NomadJob *job, guint index) {
  SIM_EACH (mount, job->run->mounts) {
    const NomadVolume *volume = mount->per_alloc ? find_volume(job, mount, index) : NULL;
    if (volume != NULL && volume->info.topology.len > 0)
      return FALSE;
  }
  return TRUE;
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

/* Whether `old` failed on the node, or one of the last few that it was rescheduled from. */
static gboolean has_failed_on(const NomadAlloc *old, const NomadNode *node) {
  for (guint i = 0; old != NULL && i <= FAILURES_REMEMBERED; i++) {
    if (old->node == node && (i > 0 || (old->status == NOMAD_FAILED && !old->stop)))
      return TRUE;
    old = old->rescheduled ? old->previous : NULL;
  }
  return FALSE;
}

/* The first of the feasible nodes with the least load, other than where `old` failed; or NULL. */
static NomadNode *least_loaded(const NomadJob *job, guint index, NomadSpread *spread,
                               const NomadAlloc *old) {
  NomadNode *nodes = job->server->nodes.items;
  guint count = job->server->nodes.len;
  const guint *load = spread->load;
  guint best = count;
  gboolean passed_over = FALSE;
  /* A node at the floor, if there is one, lies at or after `next`, and ends the search. */
  for (guint k = 0; k < count && (best == count || load[best] > spread->floor); k++) {
    guint i = (spread->next + k) % count;
    if (has_failed_on(old, &nodes[i]))
      passed_over = TRUE;
    else if (is_feasible(job, index, &nodes[i]) &&
             (best == count || load[i] < load[best] || (load[i] == load[best] && i < best)))
      best = i;
  }
  if (best == count)
    return NULL;
  if (!passed_over && places_are_alike(job, index)) {
    spread->floor = load[best];
    spread->next = best;
  }
  return &nodes[best];
}

static NomadNode *if_feasible(const NomadJob *job, guint index, const SimNodeSpec *spec) {
  NomadNode *node = spec != NULL ? nomad_server_node(job->server, spec) : NULL;
  return node != NULL && is_feasible(job, index, node) ? node : NULL;
}

/* Nomad's penalty for a job's own allocations on a node outweighs the strongest affinity only when
 * the node would have them all. */
static gboolean is_crowded(const NomadJob *job, const NomadSpread *spread, const NomadNode *node) {
  guint load = spread->load[node->sim->spec->index];
  return load > 0 && load + 1 >= job->run->count;
}

static NomadNode *best_node(const NomadJob *job, guint index, NomadSpread *spread,
                            const NomadAlloc *old) {
  if (job->run->node != NULL)
    return if_feasible(job, index, job->run->node);
  NomadNode *best = if_feasible(job, index, job->run->prefer);
  if (best == NULL || has_failed_on(old, best) || is_crowded(job, spread, best))
    best = least_loaded(job, index, spread, old);
  return best;
}

static const char *objection_to_volumes(const NomadJob *job, guint index) {
  SIM_EACH (mount, job->run->mounts) {
    const char *why = objection_to(job, find_volume(job, mount, index), mount->read_only);
    if (why != NULL)
      return why;
  }
  return NULL;
}

NomadNode *nomad_placement_choose(const NomadJob *job, guint index, NomadSpread *spread,
                                  const NomadAlloc *old, const char **out_why) {
  NomadNode *best = best_node(job, index, spread, old);
  if (best == NULL && old != NULL)
    best = best_node(job, index, spread, NULL);
  *out_why = best != NULL
                 ? objection_to_volumes(job, index)
                 : "no node for it is ready, with a healthy plugin that reaches its volumes";
  return *out_why == NULL ? best : NULL;
}

const char *nomad_placement_objection(const NomadJob *job, const NomadNode *node) {
  return is_feasible(job, 0, node) ? objection_to_volumes(job, 0)
                                   : "it has no healthy plugin that reaches the job's volumes";
}

gboolean nomad_placement_is_outdated(const NomadAlloc *alloc) {
  const NomadJob *job = alloc->job;
  if (!nomad_jobspec_same_tasks(alloc->sim->run, job->run, job->server->switches))
    return TRUE;
  guint index = alloc->sim->index;
  return alloc->job_version != job->version && !nomad_alloc_is_terminal(alloc) &&
         (!suits(job, index, alloc->node) || objection_to_volumes(job, index) != NULL);
}
