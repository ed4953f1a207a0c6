#include "world/volume.h"

#include <errno.h>

#include "base/error.h"
#include "world/job.h"
#include "world/node.h"
#include "world/task_mount.h"

SimVolume *sim_world_volume(const SimWorld *world, const SimVolumeSpec *spec) {
  return spec != NULL ? &world->volumes.items[spec->index] : NULL;
}

SimVolume *sim_world_find_volume(const SimWorld *world, const char *namespace, const char *id) {
  if (namespace == NULL || g_str_equal(namespace, "default"))
    return g_hash_table_lookup(world->volumes_by_ref, id);
  g_autofree char *ref = g_strconcat(namespace, "/", id, NULL);
  return g_hash_table_lookup(world->volumes_by_ref, ref);
}

void sim_volume_set_actual(SimVolume *volume, SimBacking *backing) {
  volume->actual = backing;
  if (g_slist_find(volume->backings, backing) != NULL)
    return;
  SimArena *arena = volume->world->arena;
  volume->backings = sim_arena_copy(arena, &(GSList){backing, volume->backings}, sizeof(GSList));
  g_queue_push_tail_link(&backing->volumes, sim_arena_copy(arena, &(GList){volume}, sizeof(GList)));
}

void sim_volume_redeclare(SimVolume *volume, const SimVolumeSpec *spec) {
  SimBacking *backing = sim_world_backing(volume->world, spec->external_id);
  if (backing->spec == NULL)
    backing->spec = spec;
  if (backing == volume->declared)
    return;
  volume->declared = backing;
  sim_volume_set_actual(volume, backing);
}

static SimClaim *find_claim(const SimVolume *volume, const SimAlloc *alloc) {
  SIM_EACH_LINK (SimClaim, claim, alloc->claims)
    if (claim->volume == volume)
      return claim;
  return NULL;
}

void sim_volume_set_claim(SimVolume *volume, SimAlloc *alloc, SimClaimState state) {
  SimClaim *claim = find_claim(volume, alloc);
  if (state == (claim != NULL ? claim->state : SIM_CLAIM_NONE))
    return;

  SimLog *log = &volume->world->log;
  SimEvent event = {
      .kind = SIM_EVENT_CLAIM,
      .node = alloc->node != NULL ? alloc->node->name : NULL,
      .volume = volume->actual->external_id,
      .alloc = alloc->name,
      .text = state != SIM_CLAIM_NONE ? sim_name_of(&sim_claim_state_names, state) : "freed",
  };
  if (claim == NULL) {
    claim = sim_arena_array(volume->world->arena, SimClaim, 1);
    *claim = (SimClaim){volume, alloc, state, .link.data = claim, .alloc_link.data = claim};
    g_queue_push_tail_link(&alloc->claims, &claim->alloc_link);
    g_queue_push_tail_link(&volume->claims, &claim->link);
    sim_log_change(log, &event);
  } else if (state == SIM_CLAIM_NONE) {
    g_queue_unlink(&alloc->claims, &claim->alloc_link);
    g_queue_unlink(&volume->claims, &claim->link);
    sim_log_change(log, &event);
  } else {
    /* A release that keeps failing goes round the same states. */
    claim->state = state;
    sim_log_repeatable(log, &event);
  }
}

void sim_volume_set_fact(SimVolume *volume, const char *key, const char *value) {
  SimWorld *world = volume->world;
  value = sim_arena_intern(world->arena, value != NULL ? value : "none");
  if (g_str_equal(sim_volume_fact(volume, key), value))
    return;

  if (volume->facts == NULL)
    volume->facts = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_insert(volume->facts, (gpointer)sim_arena_intern(world->arena, key),
                      (gpointer)value);
  if (world->log.step > 0)
    sim_world_note(world, NULL, volume, "%s is now %s", key, value);
}

const char *sim_volume_fact(const SimVolume *volume, const char *key) {
  const char *value = volume->facts != NULL ? g_hash_table_lookup(volume->facts, key) : NULL;
  return value != NULL ? value : "none";
}

SimBacking *sim_world_find_backing(const SimWorld *world, const char *external_id) {
  return external_id != NULL ? g_hash_table_lookup(world->backings_by_id, external_id) : NULL;
}

SimBacking *sim_world_backing(SimWorld *world, const char *external_id) {
  SimBacking *backing = sim_world_find_backing(world, external_id);
  if (backing != NULL)
    return backing;

  backing = sim_arena_array(world->arena, SimBacking, 1);
  backing->world = world;
  backing->external_id = sim_arena_intern(world->arena, external_id);
  backing->link.data = backing;
  g_queue_push_tail_link(&world->backings, &backing->link);
  g_hash_table_insert(world->backings_by_id, (gpointer)backing->external_id, backing);
  return backing;
}

void sim_backing_clear(SimBacking *backing) {
  g_clear_pointer(&backing->written, g_hash_table_unref);
}

/* Only the loss of the disk's server can make these calls fail, and no run outlives that. */
static void abort_on_failure(const SimBacking *backing, int failure, const char *action) {
  GError *error = NULL;
  if (failure != 0 &&
      !sim_fail_errno(&error, failure, "cannot %s %s", action, backing->external_id))
    sim_sched_abort(backing->world->sched, error);
}

static gboolean write_declared_files(SimBacking *backing, const SimVolumeSpec *spec,
                                     GError **error) {
  SIM_EACH (file, spec->files) {
    int failure = sim_contents_write(backing->contents, file->key, file->value);
    if (failure != 0)
      return sim_fail_errno(error, failure, "cannot put %s in volume %s", file->key, spec->ref);
    sim_backing_note_write(backing, file->key, file->value);
  }
  return TRUE;
}

gboolean sim_backing_create(SimBacking *backing, guint64 capacity, GError **error) {
  if (!backing->ever_existed) {
    backing->contents = sim_disk_add_contents(backing->world->disk, error);
    if (backing->contents == NULL)
      return FALSE;
    sim_contents_set_label(backing->contents, backing->external_id);
    if (backing->spec != NULL && !write_declared_files(backing, backing->spec, error))
      return FALSE;
  }
  if (backing->exists)
    backing->world->provisioned -= backing->capacity;
  backing->exists = backing->ever_existed = TRUE;
  backing->capacity = capacity;
  backing->world->provisioned += capacity;
  sim_backing_grow_filesystem(backing);
  return TRUE;
}

void sim_backing_expand(SimBacking *backing, guint64 capacity) {
  if (capacity <= backing->capacity)
    return;
  backing->world->provisioned += capacity - backing->capacity;
  backing->capacity = capacity;
}

gboolean sim_backing_grow_filesystem(SimBacking *backing) {
  if (backing->filesystem_size == backing->capacity)
    return FALSE;
  backing->filesystem_size = backing->capacity;
  abort_on_failure(backing, sim_contents_resize(backing->contents, backing->capacity), "resize");
  return TRUE;
}

int sim_backing_make_device(SimBacking *backing) {
  g_autofree char *data = NULL;
  int failure = sim_contents_read(backing->contents, SIM_DEVICE_FILE, &data);
  return failure == ENOENT ? sim_contents_write(backing->contents, SIM_DEVICE_FILE, "") : failure;
}

void sim_backing_delete(SimBacking *backing) {
  if (backing->exists)
    backing->world->provisioned -= backing->capacity;
  backing->exists = FALSE;
  abort_on_failure(backing, sim_contents_clear(backing->contents), "empty");
}

SimVolumeOnNode *sim_backing_find_on_node(const SimBacking *backing, const SimNode *node) {
  return node != NULL ? g_hash_table_lookup(node->on_nodes, backing) : NULL;
}

SimVolumeOnNode *sim_backing_on_node(SimBacking *backing, SimNode *node) {
  SimVolumeOnNode *on_node = sim_backing_find_on_node(backing, node);
  if (on_node == NULL) {
    on_node = sim_arena_array(backing->world->arena, SimVolumeOnNode, 1);
    on_node->node = node;
    on_node->link.data = on_node->attached_link.data = on_node;
    on_node->exclusive_link.data = on_node->mounted_link.data = on_node;
    g_queue_push_tail_link(&backing->on_nodes, &on_node->link);
    g_hash_table_insert(node->on_nodes, backing, on_node);
  }
  return on_node;
}

gboolean sim_backing_attach(SimBacking *backing, SimNode *node, SimAccessMode mode,
                            gboolean read_only) {
  SimVolumeOnNode *on_node = sim_backing_on_node(backing, node);
  if (on_node->attached) {
    gboolean widens = on_node->attached_read_only && !read_only;
    on_node->attached_read_only &= read_only;
    return widens;
  }
  on_node->attached = TRUE;
  on_node->attached_as = mode;
  on_node->attached_read_only = read_only;
  g_queue_push_tail_link(&backing->attached, &on_node->attached_link);
  if (sim_access_is_single_node(mode))
    g_queue_push_tail_link(&backing->exclusive, &on_node->exclusive_link);
  return TRUE;
}

gboolean sim_backing_detach(SimBacking *backing, const SimNode *node) {
  SimVolumeOnNode *on_node = sim_backing_find_on_node(backing, node);
  if (on_node == NULL || !on_node->attached)
    return FALSE;
  on_node->attached = on_node->attached_read_only = on_node->lost_writes = FALSE;
  g_queue_unlink(&backing->attached, &on_node->attached_link);
  if (sim_access_is_single_node(on_node->attached_as))
    g_queue_unlink(&backing->exclusive, &on_node->exclusive_link);
  /* What a detach does to the mounts of a real driver is up to that driver. */
  if (!sim_volume_on_node_is_in_use(on_node) || node->driver_state != NULL)
    return TRUE;

  SIM_EACH_LINK (SimMount, mount, on_node->mounts)
    mount->detached = TRUE;
  SIM_EACH_LINK (SimUse, use, on_node->users)
    use->mount->detached = TRUE;
  on_node->n_detached_mounts = on_node->mounts.length;
  int failure = sim_contents_detach(backing->contents, node->root, &on_node->lost_writes);
  abort_on_failure(backing, failure, "detach");
  return TRUE;
}

void sim_backing_flush(SimBacking *backing, const SimNode *node) {
  abort_on_failure(backing, sim_contents_flush(backing->contents, node->root), "flush");
}

SimMount *sim_backing_mount_at(const SimBacking *backing, const SimNode *node, const char *path) {
  SimMount *mount = sim_node_mount_at(node, path);
  return mount != NULL && mount->backing == backing ? mount : NULL;
}

void sim_backing_note_write(SimBacking *backing, const char *file, const char *data) {
  if (backing->written == NULL)
    backing->written = g_hash_table_new(g_str_hash, g_str_equal);
  SimWritten *written = sim_arena_array(backing->world->arena, SimWritten, 1);
  written->data = data;
  g_hash_table_insert(backing->written, (gpointer)file, written);
}

static void doubt(gpointer file, gpointer written, gpointer only) {
  ((SimWritten *)written)->uncertain |= only == NULL || g_str_equal(file, only);
}

void sim_backing_doubt_writes(SimBacking *backing, const char *file) {
  if (backing->written != NULL)
    g_hash_table_foreach(backing->written, doubt, (gpointer)file);
}

static void mark_deleted_data(gpointer file G_GNUC_UNUSED, gpointer written,
                              gpointer data G_GNUC_UNUSED) {
  ((SimWritten *)written)->deleted_data = TRUE;
}

void sim_backing_mark_deleted_data(SimBacking *backing) {
  if (backing->written != NULL)
    g_hash_table_foreach(backing->written, mark_deleted_data, NULL);
}
