#include "world/world.h"

#include "world/job.h"
#include "world/node.h"
#include "world/volume.h"

static gboolean add_nodes(SimWorld *world, const SimDeclarations *declarations, GError **error) {
  world->nodes.items = sim_arena_array(world->arena, SimNode, declarations->nodes.len);
  SIM_EACH (spec, declarations->nodes)
    if (!sim_node_init(&world->nodes.items[world->nodes.len++], world, *spec, error))
      return FALSE;
  SIM_EACH (spec, declarations->plugin.controllers)
    sim_world_node(world, *spec)->runs_controller = TRUE;
  return TRUE;
}

static gboolean add_volumes(SimWorld *world, const SimDeclarations *declarations, GError **error) {
  world->volumes.items = sim_arena_array(world->arena, SimVolume, declarations->volumes.len);
  SIM_EACH (entry, declarations->volumes) {
    const SimVolumeSpec *spec = *entry;
    SimVolume *volume = &world->volumes.items[world->volumes.len++];
    *volume = (SimVolume){.world = world, .spec = spec};
    sim_volume_redeclare(volume, spec);
    g_hash_table_insert(world->volumes_by_ref, (gpointer)spec->ref, volume);
  }

  SIM_EACH (volume, world->volumes)
    if (volume->spec->initial && !volume->declared->exists &&
        !sim_backing_create(volume->declared, volume->spec->capacity, error))
      return FALSE;
  return TRUE;
}

static void add_jobs(SimWorld *world, const SimDeclarations *declarations) {
  world->jobs.items = sim_arena_array(world->arena, SimJob, declarations->jobs.len);
  SIM_EACH (spec, declarations->jobs)
    world->jobs.items[world->jobs.len++] =
        (SimJob){.world = world, .spec = *spec, .places = g_ptr_array_new()};
}

SimWorld *sim_world_new(SimSched *sched, SimDisk *disk, SimArena *arena,
                        const SimDeclarations *declarations, GError **error) {
  g_autoptr(SimWorld) world = g_new(SimWorld, 1);
  *world = (SimWorld){
      .sched = sched,
      .disk = disk,
      .arena = arena,
      .plugin = declarations->plugin,
      .server_version = declarations->server_version,
      .nodes_by_name = g_hash_table_new(g_str_hash, g_str_equal),
      .volumes_by_ref = g_hash_table_new(g_str_hash, g_str_equal),
      .backings_by_id = g_hash_table_new(g_str_hash, g_str_equal),
      .allocs_by_id = g_hash_table_new(g_str_hash, g_str_equal),
      .allocs_by_label = g_hash_table_new(g_str_hash, g_str_equal),
      .metrics = g_hash_table_new(g_str_hash, g_str_equal),
  };
  sim_log_init(&world->log, sched, arena);
  add_jobs(world, declarations);
  if (!add_nodes(world, declarations, error) || !add_volumes(world, declarations, error))
    return NULL;
  return g_steal_pointer(&world);
}

void sim_world_free(SimWorld *world) {
  if (world == NULL)
    return;
  SIM_EACH (node, world->nodes)
    sim_node_clear(node);
  SIM_EACH (volume, world->volumes)
    g_clear_pointer(&volume->facts, g_hash_table_unref);
  SIM_EACH (job, world->jobs)
    g_ptr_array_unref(job->places);
  SIM_EACH_LINK (SimBacking, backing, world->backings)
    sim_backing_clear(backing);

  g_hash_table_unref(world->nodes_by_name);
  g_hash_table_unref(world->volumes_by_ref);
  g_hash_table_unref(world->backings_by_id);
  g_hash_table_unref(world->allocs_by_id);
  g_hash_table_unref(world->allocs_by_label);
  g_hash_table_unref(world->metrics);
  sim_log_clear(&world->log);
  g_free(world);
}

void sim_world_note(SimWorld *world, const SimNode *node, const SimVolume *volume,
                    const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);

  sim_log_repeatable(&world->log, &(SimEvent){
                                      .kind = SIM_EVENT_NOTE,
                                      .node = node != NULL ? node->name : NULL,
                                      .volume = volume != NULL ? volume->actual->external_id : NULL,
                                      .text = sim_arena_intern(world->arena, text),
                                  });
}

void sim_world_count(SimWorld *world, const char *name, guint amount) {
  guint64 *total = g_hash_table_lookup(world->metrics, name);
  if (total == NULL) {
    total = sim_arena_array(world->arena, guint64, 1);
    g_hash_table_insert(world->metrics, (gpointer)name, total);
  }
  *total += amount;
}

guint64 sim_world_metric(const SimWorld *world, const char *name) {
  const guint64 *total = g_hash_table_lookup(world->metrics, name);
  return total != NULL ? *total : 0;
}
