#include "world/node.h"

#include <errno.h>

#include "world/job.h"
#include "world/path.h"
#include "world/task_mount.h"
#include "world/volume.h"

gboolean sim_node_init(SimNode *node, SimWorld *world, const SimNodeSpec *spec, GError **error) {
  *node = (SimNode){
      .world = world,
      .spec = spec,
      .name = sim_arena_intern(world->arena, spec->name),
      .root = sim_disk_add_root(world->disk, spec->name, error),
      .up = TRUE,
      .mounts = g_tree_new((GCompareFunc)strcmp),
      .targets = g_hash_table_new(g_str_hash, g_str_equal),
      .users = g_hash_table_new(g_str_hash, g_str_equal),
      .own_targets = g_hash_table_new(g_str_hash, g_str_equal),
      .on_nodes = g_hash_table_new(NULL, NULL),
  };
  g_hash_table_insert(world->nodes_by_name, (gpointer)node->name, node);
  return node->root != NULL;
}

void sim_node_clear(SimNode *node) {
  SIM_EACH_LINK (SimAlloc, alloc, node->allocs)
    SIM_EACH (use, alloc->uses)
      g_clear_pointer(&use->bind, sim_root_unref);
  g_tree_unref(node->mounts);
  g_hash_table_unref(node->targets);
  g_hash_table_unref(node->users);
  g_hash_table_unref(node->own_targets);
  g_hash_table_unref(node->on_nodes);
}

SimNode *sim_world_node(const SimWorld *world, const SimNodeSpec *spec) {
  return spec != NULL ? &world->nodes.items[spec->index] : NULL;
}

SimNode *sim_world_find_node(const SimWorld *world, const char *name) {
  return name != NULL ? g_hash_table_lookup(world->nodes_by_name, name) : NULL;
}

SimMount *sim_node_mount_at(const SimNode *node, const char *path) {
  return g_tree_lookup(node->mounts, path);
}

/* The next entry from `entry` on that is `path` or lies inside it. Names such as "a-b" sort between
 * "a" and "a/b", so those are stepped over. */
static GTreeNode *seek_under(GTreeNode *entry, const char *path) {
  gsize len = strlen(path);
  for (; entry != NULL; entry = g_tree_node_next(entry)) {
    const char *key = g_tree_node_key(entry);
    if (strncmp(key, path, len) != 0)
      break;
    if (len == 0 || key[len] == '\0' || key[len] == '/')
      return entry;
  }
  return NULL;
}

static GTreeNode *first_under(const SimNode *node, const char *path) {
  return seek_under(g_tree_lower_bound(node->mounts, path), path);
}

static GTreeNode *next_under(GTreeNode *entry, const char *path) {
  return seek_under(g_tree_node_next(entry), path);
}

SimMount *sim_node_other_mount_under(const SimNode *node, const char *path,
                                     const SimBacking *backing) {
  for (GTreeNode *entry = first_under(node, path); entry != NULL; entry = next_under(entry, path))
    for (SimMount *mount = g_tree_node_value(entry); mount != NULL; mount = mount->below)
      if (mount->backing != NULL && mount->backing != backing)
        return mount;
  return NULL;
}

GPtrArray *sim_node_mounts_under(const SimNode *node, const char *path) {
  GPtrArray *mounts = g_ptr_array_new();
  for (GTreeNode *entry = first_under(node, path); entry != NULL; entry = next_under(entry, path)) {
    gint lowest = (gint)mounts->len;
    for (SimMount *mount = g_tree_node_value(entry); mount != NULL; mount = mount->below)
      g_ptr_array_insert(mounts, lowest, mount);
  }
  return mounts;
}

static void log_mount(SimEventKind kind, const SimMount *mount) {
  if (mount->nominal)
    return;
  mount->node->n_mount_changes++;
  SimWorld *world = mount->node->world;
  SimAlloc *alloc = mount->is_target ? sim_path_alloc(world, mount->path) : NULL;
  sim_log_change(&world->log,
                 &(SimEvent){
                     .kind = kind,
                     .node = mount->node->name,
                     .volume = mount->backing != NULL ? mount->backing->external_id : NULL,
                     .alloc = alloc != NULL ? alloc->name : NULL,
                     .path = sim_path_label_for(world, mount->path, alloc),
                     .staging_path = mount->source,
                 });
}

SimMount *sim_node_mount_holding(const SimNode *node, const char *path) {
  SimMount *mount = sim_node_mount_at(node, path);
  if (mount != NULL || strchr(path, '/') == NULL)
    return mount;
  g_autofree char *parent = g_strndup(path, (gsize)(strrchr(path, '/') - path));
  return sim_node_mount_holding(node, parent);
}

static void add_to_on_node(SimMount *mount) {
  SimVolumeOnNode *on_node = sim_backing_on_node(mount->backing, mount->node);
  if (on_node->mounts.length == 0)
    g_queue_push_tail_link(&mount->backing->mounted, &on_node->mounted_link);
  g_queue_push_tail_link(&on_node->mounts, &mount->link);
  on_node->n_detached_mounts += mount->detached;
  if (!mount->is_target)
    on_node->staged_at = mount->path;
}

static void remove_from_on_node(SimMount *mount) {
  SimVolumeOnNode *on_node = sim_backing_on_node(mount->backing, mount->node);
  g_queue_unlink(&on_node->mounts, &mount->link);
  on_node->n_detached_mounts -= mount->detached;
  if (on_node->mounts.length == 0) {
    g_queue_unlink(&mount->backing->mounted, &on_node->mounted_link);
    sim_cond_broadcast(&on_node->unmounted);
  }
  if (!sim_volume_on_node_is_in_use(on_node))
    sim_backing_flush(mount->backing, mount->node);
}

SimMount *sim_node_record_mount(SimNode *node, const SimMount *mount) {
  SimArena *arena = node->world->arena;
  SimMount *entry = sim_arena_copy(arena, mount, sizeof *mount);
  entry->node = node;
  entry->path = sim_arena_intern(arena, mount->path);
  entry->source = sim_arena_intern(arena, mount->source);
  const SimMount *shown =
      entry->source != NULL ? sim_node_mount_holding(node, entry->source) : NULL;
  if (shown != NULL && !shown->nominal) {
    entry->backing = shown->backing;
    entry->dead = shown->dead;
    entry->detached = shown->detached;
    entry->read_only |= shown->read_only;
  }
  entry->below = sim_node_mount_at(node, entry->path);
  entry->link.data = entry->source_link.data = entry;
  g_tree_insert(node->mounts, (gpointer)entry->path, entry);

  if (entry->backing != NULL)
    add_to_on_node(entry);
  if (entry->source != NULL)
    g_queue_push_tail_link(sim_arena_queue_in(arena, node->targets, entry->source),
                           &entry->source_link);
  log_mount(SIM_EVENT_MOUNT, entry);
  return entry;
}

void sim_mount_forget(SimMount *mount) {
  SimNode *node = mount->node;
  SimMount *above = sim_node_mount_at(node, mount->path);
  while (above != mount && above->below != mount)
    above = above->below;
  if (above != mount)
    above->below = mount->below;
  else if (mount->below != NULL)
    g_tree_insert(node->mounts, (gpointer)mount->path, mount->below);
  else
    g_tree_remove(node->mounts, mount->path);

  if (mount->backing != NULL)
    remove_from_on_node(mount);
  if (mount->source != NULL)
    g_queue_unlink(g_hash_table_lookup(node->targets, mount->source), &mount->source_link);
  g_queue_push_tail_link(&node->former_mounts, &mount->link);
  log_mount(SIM_EVENT_UNMOUNT, mount);
}

/* Forgets the mounts that lie inside `path`, but not those on it. */
static void forget_inside(SimNode *node, const char *path) {
  g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node, path);
  for (guint i = mounts->len; i-- > 0;) {
    SimMount *mount = mounts->pdata[i];
    if (!g_str_equal(mount->path, path))
      sim_mount_forget(mount);
  }
}

void sim_node_record_unmount(SimNode *node, const char *path, gboolean lazy) {
  SimMount *mount = sim_node_mount_at(node, path);
  if (mount == NULL)
    return;
  if (lazy)
    forget_inside(node, path);
  sim_mount_forget(mount);
}

/* A read-only attachment gives only read-only mounts. */
static int mount_volume(SimNode *node, const char *file, SimMount mount) {
  const SimVolumeOnNode *on_node = sim_backing_find_on_node(mount.backing, node);
  mount.read_only |= on_node != NULL && on_node->attached_read_only;
  int failure =
      sim_root_mount(node->root, mount.backing->contents, file, mount.path, mount.read_only);
  if (failure == 0)
    sim_node_record_mount(node, &mount);
  return failure;
}

int sim_node_stage(SimNode *node, SimBacking *backing, const char *path, gboolean read_only) {
  return mount_volume(node, NULL,
                      (SimMount){.path = path, .backing = backing, .read_only = read_only});
}

static int bind_device(SimNode *node, const char *source, const char *target, gboolean read_only) {
  g_autofree char *device = g_strconcat(source, "/", SIM_DEVICE_FILE, NULL);
  SimMount *staged = sim_node_mount_at(node, source);
  int failure = staged != NULL && staged->backing != NULL && staged->read_only
                    ? sim_backing_make_device(staged->backing)
                    : sim_root_touch(node->root, device);
  return failure != 0 ? failure : sim_root_bind(node->root, device, target, read_only);
}

int sim_node_publish(SimNode *node, const char *source, const char *target, gboolean device,
                     gboolean read_only) {
  int failure = device ? bind_device(node, source, target, read_only)
                       : sim_root_bind(node->root, source, target, read_only);
  SimMount mount = {.path = target, .is_target = TRUE, .source = source, .read_only = read_only};
  if (failure == 0)
    sim_node_record_mount(node, &mount);
  return failure;
}

int sim_node_publish_direct(SimNode *node, SimBacking *backing, const char *target, gboolean device,
                            gboolean read_only) {
  int failure = device ? sim_backing_make_device(backing) : 0;
  SimMount mount = {.path = target, .backing = backing, .is_target = TRUE, .read_only = read_only};
  return failure != 0 ? failure : mount_volume(node, device ? SIM_DEVICE_FILE : NULL, mount);
}

int sim_node_unmount(SimNode *node, const char *path, gboolean lazy) {
  int failure = sim_root_unmount(node->root, path, lazy);
  if (failure == 0)
    sim_node_record_unmount(node, path, lazy);
  return failure;
}

void sim_node_own_target(SimNode *node, const char *path, SimFileType type) {
  g_hash_table_insert(node->own_targets, (gpointer)sim_arena_intern(node->world->arena, path),
                      GUINT_TO_POINTER(type));
}

/* Something else may have taken its place since, or been written to it. */
static gboolean is_own_target(const SimNode *node, const char *path) {
  gpointer made = NULL;
  SimPeek found = {0};
  return g_hash_table_lookup_extended(node->own_targets, path, NULL, &made) &&
         sim_root_peek(node->root, path, &found) == 0 && found.type == GPOINTER_TO_UINT(made) &&
         found.size == 0;
}

int sim_node_remove_target(SimNode *node, const char *path) {
  /* A fault on the path keeps the plugin from knowing that there is nothing to remove. */
  int failure = is_own_target(node, path) ? sim_root_remove(node->root, path)
                                          : sim_root_stat(node->root, path, NULL);
  if (failure != 0 && failure != ENOENT)
    return failure;
  g_hash_table_remove(node->own_targets, path);
  return 0;
}

void sim_node_kill_mounts(SimNode *node) {
  GError *error = NULL;
  if (!sim_root_kill_mounts(node->root, &error))
    sim_sched_abort(node->world->sched, error);

  g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node, "");
  for (guint i = 0; i < mounts->len; i++)
    ((SimMount *)mounts->pdata[i])->dead = !((SimMount *)mounts->pdata[i])->nominal;
  SIM_EACH_LINK (SimAlloc, alloc, node->allocs)
    SIM_EACH (use, alloc->uses)
      if (alloc->task_running && use->mount != NULL)
        use->mount->dead = TRUE;
  sim_world_note(node->world, node, NULL, "the plugin's mounts died with it");
}

void sim_node_power_off(SimNode *node) {
  if (!node->up)
    return;
  node->up = FALSE;
  sim_world_note(node->world, node, NULL, "lost power");
  SIM_EACH_LINK (SimAlloc, alloc, node->allocs)
    sim_alloc_exit_task(alloc);

  GError *error = NULL;
  if (!sim_root_lose_power(node->root, &error))
    sim_sched_abort(node->world->sched, error);
  forget_inside(node, "");
}

void sim_node_power_on(SimNode *node) {
  if (node->up)
    return;
  node->up = TRUE;
  sim_world_note(node->world, node, NULL, "powered on");
}

void sim_node_set_partitioned(SimNode *node, gboolean partitioned) {
  node->partitioned = partitioned;
  sim_world_note(node->world, node, NULL, "%s",
                 partitioned ? "is cut off from the server" : "can reach the server again");
}
