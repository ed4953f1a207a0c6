/* The state at the end of a run, as its result tells it. */
#include "runner/runner.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

static int compare_placements(const void *left, const void *right) {
  const SimPlacement *a = left;
  const SimPlacement *b = right;
  int order = strcmp(a->node, b->node);
  order = order != 0 ? order : g_strcmp0(a->path, b->path);
  return order != 0 ? order : g_strcmp0(a->volume, b->volume);
}

static SimPlacements keep_sorted(SimArena *arena, GArray *placements) {
  g_array_sort(placements, compare_placements);
  return (SimPlacements){
      sim_arena_copy(arena, placements->data, placements->len * sizeof(SimPlacement)),
      placements->len, TRUE};
}

static SimPlacements collect_mounts(SimWorld *world) {
  g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(SimPlacement));
  SIM_EACH (node, world->nodes) {
    g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node, "");
    for (guint i = 0; i < mounts->len; i++) {
      const SimMount *mount = mounts->pdata[i];
      SimPlacement placement = {node->name, sim_path_label(world, mount->path),
                                mount->backing != NULL ? mount->backing->external_id : NULL};
      if (!mount->nominal)
        g_array_append_val(placements, placement);
    }
  }
  return keep_sorted(world->arena, placements);
}

static SimPlacements collect_attachments(SimWorld *world) {
  g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(SimPlacement));
  SIM_EACH_LINK (SimBacking, backing, world->backings)
    SIM_EACH_LINK (SimVolumeOnNode, on_node, backing->on_nodes)
      if (on_node->attached) {
        SimPlacement placement = {on_node->node->name, NULL, backing->external_id};
        g_array_append_val(placements, placement);
      }
  return keep_sorted(world->arena, placements);
}

static SimMap collect_jobs(SimWorld *world) {
  SimMap jobs = {sim_arena_array(world->arena, SimPair, world->jobs.len), 0, TRUE};
  SIM_EACH (job, world->jobs)
    if (job->run != NULL)
      jobs.items[jobs.len++] = (SimPair){sim_arena_strdup(world->arena, job->spec->name),
                                         sim_name_of(&sim_job_state_names, sim_job_state(job))};
  return jobs;
}

static SimMap collect_uses(SimWorld *world) {
  g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(SimPair));
  SIM_EACH (volume, world->volumes)
    g_array_append_vals(uses, &(SimPair){"", volume->actual->external_id}, 1);
  SIM_EACH (job, world->jobs) {
    g_autoptr(GHashTable) backings = sim_job_backings(job);
    const char *name = sim_arena_intern(world->arena, job->spec->name);
    GHashTableIter iter;
    const SimBacking *backing = NULL;
    g_hash_table_iter_init(&iter, backings);
    while (g_hash_table_iter_next(&iter, (gpointer *)&backing, NULL))
      g_array_append_vals(uses, &(SimPair){name, backing->external_id}, 1);
  }
  return (SimMap){sim_arena_copy(world->arena, uses->data, uses->len * sizeof(SimPair)), uses->len,
                  TRUE};
}

static SimViolations keep_violations(SimArena *arena, SimViolations violations) {
  violations.items = sim_arena_copy(arena, violations.items, violations.len * sizeof(SimViolation));
  return violations;
}

void sim_runner_collect(SimRunner *runner, SimResult *result) {
  SimWorld *world = runner->world;
  const GPtrArray *events = world->log.events;
  sim_world_label_notes(world);
  result->simulated = sim_now(runner->sched);
  /* Time counts for the timers that log nothing. */
  result->work = world->log.turns + world->volumes.len + (guint64)(result->simulated / SIM_MINUTE);
  result->violations = keep_violations(world->arena, sim_rules_violations(runner->rules));
  result->warnings = keep_violations(world->arena, sim_rules_warnings(runner->rules));
  result->events.items =
      sim_arena_copy(world->arena, events->pdata, events->len * sizeof(gpointer));
  result->events.len = events->len;
  result->mounts = collect_mounts(world);
  result->attachments = collect_attachments(world);
  result->jobs = collect_jobs(world);
  if (result->violations.len > 0)
    result->uses = collect_uses(world);
}
