#include "world/node.h"

#include "world/job.h"
#include "world/path.h"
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
  };
  return node->root != NULL;
}

void sim_node_clear(SimNode *node) {
  g_tree_unref(node->mounts);
  g_hash_table_unref(node->targets);
  g_hash_table_unref(node->users);
}

SimNode *sim_world_node(const SimWorld *world, const SimNodeSpec *spec) {
  return spec != NULL ? &world->nodes.items[spec->index] : NULL;
}

SimNode *sim_world_find_node(const SimWorld *world, const char *name) {
  SIM_EACH (node, world->nodes)
    if (g_strcmp0(node->name, name) == 0)
      return node;
  return NULL;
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

static void record(SimMount template) {
  SimNode *node = template.node;
  SimArena *arena = node->world->arena;
  SimMount *mount = sim_arena_copy(arena, &template, sizeof template);
  mount->path = sim_arena_intern(arena, mount->path);
  mount->source = sim_arena_intern(arena, mount->source);
  mount->below = sim_node_mount_at(node, mount->path);
  mount->link.data = mount->source_link.data = mount;
  g_tree_insert(node->mounts, (gpointer)mount->path, mount);

  if (mount->backing != NULL) {
    SimPresence *presence = sim_backing_presence(mount->backing, node);
    g_queue_push_tail_link(&presence->mounts, &mount->link);
    if (!mount->is_target)
      presence->staged_at = mount->path;
  }
  if (mount->source != NULL)
    g_queue_push_tail_link(sim_arena_queue_in(arena, node->targets, mount->source),
                           &mount->source_link);
  log_mount(SIM_EVENT_MOUNT, mount);
}

/* `mount` must be the topmost on its path. */
static void forget(SimMount *mount) {
  SimNode *node = mount->node;
  if (mount->below != NULL)
    g_tree_insert(node->mounts, (gpointer)mount->path, mount->below);
  else
    g_tree_remove(node->mounts, mount->path);

  if (mount->backing != NULL)
    g_queue_unlink(&sim_backing_presence(mount->backing, node)->mounts, &mount->link);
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
      forget(mount);
  }
}

/* The mount through which `path` is reached, or NULL if it is on the node's own disk. */
static SimMount *mount_holding(const SimNode *node, const char *path) {
  SimMount *mount = sim_node_mount_at(node, path);
  if (mount != NULL || strchr(path, '/') == NULL)
    return mount;
  g_autofree char *parent = g_strndup(path, (gsize)(strrchr(path, '/') - path));
  return mount_holding(node, parent);
}

int sim_node_stage(SimNode *node, SimBacking *backing, const char *path) {
  int failure = sim_root_mount(node->root, backing->contents, NULL, path, FALSE);
  if (failure == 0)
    record((SimMount){.node = node, .path = path, .backing = backing});
  return failure;
}

static int bind_device(SimNode *node, const char *source, const char *target, gboolean read_only) {
  g_autofree char *device = g_strconcat(source, "/", SIM_DEVICE_FILE, NULL);
  int failure = sim_root_touch(node->root, device);
  return failure != 0 ? failure : sim_root_bind(node->root, device, target, read_only);
}

int sim_node_publish(SimNode *node, const char *source, const char *target, gboolean device,
                     gboolean read_only) {
  int failure = device ? bind_device(node, source, target, read_only)
                       : sim_root_bind(node->root, source, target, read_only);
  if (failure != 0)
    return failure;
  const SimMount *shown = mount_holding(node, source);
  record((SimMount){
      .node = node,
      .path = target,
      .backing = shown != NULL ? shown->backing : NULL,
      .is_target = TRUE,
      .source = source,
      .dead = shown != NULL && shown->dead,
  });
  return 0;
}

int sim_node_publish_direct(SimNode *node, SimBacking *backing, const char *target, gboolean device,
                            gboolean read_only) {
  int failure = device ? sim_backing_make_device(backing) : 0;
  if (failure == 0)
    failure = sim_root_mount(node->root, backing->contents, device ? SIM_DEVICE_FILE : NULL, target,
                             read_only);
  if (failure == 0)
    record((SimMount){.node = node, .path = target, .backing = backing, .is_target = TRUE});
  return failure;
}

int sim_node_unmount(SimNode *node, const char *path, gboolean lazy) {
  int failure = sim_root_unmount(node->root, path, lazy);
  SimMount *mount = sim_node_mount_at(node, path);
  if (failure != 0 || mount == NULL)
    return failure;
  if (lazy)
    forget_inside(node, path);
  forget(mount);
  return 0;
}

void sim_node_kill_mounts(SimNode *node) {
  GError *error = NULL;
  if (!sim_root_kill_mounts(node->root, &error))
    sim_sched_abort(node->world->sched, error);

  g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node, "");
  for (guint i = 0; i < mounts->len; i++)
    ((SimMount *)mounts->pdata[i])->dead = TRUE;
  sim_world_note(node->world, node, NULL, "the plugin's mounts died with it");
}

void sim_node_power_off(SimNode *node) {
  if (!node->up)
    return;
  node->up = FALSE;
  sim_world_note(node->world, node, NULL, "lost power");
  SIM_EACH_LINK (SimAlloc, alloc, node->world->allocs)
    if (alloc->node == node)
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
