#include "world/volume.h"

#include <errno.h>

#include "base/error.h"
#include "world/job.h"
#include "world/node.h"

SimVolume *sim_world_volume(const SimWorld *world, const SimVolumeSpec *spec) {
  return spec != NULL ? &world->volumes.items[spec->index] : NULL;
}

SimVolume *sim_world_find_volume(const SimWorld *world, const char *namespace, const char *id) {
  if (namespace == NULL || g_str_equal(namespace, "default"))
    return g_hash_table_lookup(world->volumes_by_ref, id);
  g_autofree char *ref = g_strconcat(namespace, "/", id, NULL);
  return g_hash_table_lookup(world->volumes_by_ref, ref);
}

void sim_volume_redeclare(SimVolume *volume, const SimVolumeSpec *spec) {
  SimBacking *backing = sim_world_backing(volume->world, spec->external_id);
  if (backing->spec == NULL)
    backing->spec = spec;
  if (backing != volume->declared)
    volume->declared = volume->actual = backing;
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
  backing->exists = backing->ever_existed = TRUE;
  backing->capacity = capacity;
  return TRUE;
}

int sim_backing_make_device(SimBacking *backing) {
  g_autofree char *data = NULL;
  int failure = sim_contents_read(backing->contents, SIM_DEVICE_FILE, &data);
  return failure == ENOENT ? sim_contents_write(backing->contents, SIM_DEVICE_FILE, "") : failure;
}

void sim_backing_delete(SimBacking *backing) {
  backing->exists = FALSE;
  int failure = sim_contents_clear(backing->contents);
  GError *error = NULL;
  if (failure != 0 && !sim_fail_errno(&error, failure, "cannot empty %s", backing->external_id))
    sim_sched_abort(backing->world->sched, error);
}

SimPresence *sim_backing_find_presence(const SimBacking *backing, const SimNode *node) {
  SIM_EACH_LINK (SimPresence, presence, backing->presences)
    if (presence->node == node)
      return presence;
  return NULL;
}

SimPresence *sim_backing_presence(SimBacking *backing, SimNode *node) {
  SimPresence *presence = sim_backing_find_presence(backing, node);
  if (presence == NULL) {
    presence = sim_arena_array(backing->world->arena, SimPresence, 1);
    presence->node = node;
    presence->link.data = presence;
    g_queue_push_tail_link(&backing->presences, &presence->link);
  }
  return presence;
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

static void condemn(gpointer file G_GNUC_UNUSED, gpointer written, gpointer data G_GNUC_UNUSED) {
  ((SimWritten *)written)->condemned = TRUE;
}

void sim_backing_condemn(SimBacking *backing) {
  if (backing->written != NULL)
    g_hash_table_foreach(backing->written, condemn, NULL);
}
