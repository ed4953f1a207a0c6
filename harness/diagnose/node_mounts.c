#include "diagnose/node_mounts.h"

#include "base/queue.h"

#define RUN_FILESYSTEM "fuse.stagesim"

typedef struct {
  const SimEvidence *evidence;
  SimArena *arena;
  const SimSystem *const *systems;
  const SimMountTable *table;
  GQueue nodes;
  GHashTable *nodes_by_name; /* "SYSTEM/NODE" to SimNodeMounts. */
  GHashTable *roots;         /* "SYSTEM/PATH" to SimPluginRoot. */
  GHashTable *rows_by_id;
  GHashTable *topmost; /* Path to SimCsiMount. */
} Finder;

static const char *system_key(const Finder *finder, const SimSystem *system, const char *name) {
  g_autofree char *key = g_strconcat(system->dialect->name, "/", name, NULL);
  return sim_arena_intern(finder->arena, key);
}

static SimNodeMounts *node_of(Finder *finder, const SimLayout *layout, const SimCsiMount *mount) {
  const SimSystem *const *system = finder->systems;
  while ((*system)->layout != layout)
    system++;
  /* A run has all its nodes in one table. */
  const char *name = finder->table->host;
  const char *slash = strrchr(mount->place.root, '/');
  if (slash != NULL && g_strcmp0(mount->row->type, RUN_FILESYSTEM) == 0)
    name = slash + 1;

  const char *key = system_key(finder, *system, name);
  SimNodeMounts *node = g_hash_table_lookup(finder->nodes_by_name, key);
  if (node == NULL) {
    node = sim_arena_array(finder->arena, SimNodeMounts, 1);
    *node = (SimNodeMounts){.table = finder->table, .system = *system, .name = name};
    g_hash_table_insert(finder->nodes_by_name, (gpointer)key, node);
    sim_queue_append(finder->arena, &finder->nodes, node);
  }
  return node;
}

static SimPluginRoot *root_of(Finder *finder, SimNodeMounts *node, const char *path) {
  const char *key = system_key(finder, node->system, path);
  SimPluginRoot *root = g_hash_table_lookup(finder->roots, key);
  if (root == NULL) {
    root = sim_arena_array(finder->arena, SimPluginRoot, 1);
    root->path = path;
    g_hash_table_insert(finder->roots, (gpointer)key, root);
    sim_queue_append(finder->arena, &node->roots, root);
  }
  return root;
}

/* Where a directory is bound on itself, every mount beneath is listed once for each of the two. */
static gboolean is_propagated_copy(const Finder *finder, const SimCsiMount *mount) {
  if (mount->below == NULL || mount->row->id == 0 ||
      mount->storage.key != mount->below->storage.key)
    return FALSE;
  const SimMountRow *parent =
      g_hash_table_lookup(finder->rows_by_id, GINT_TO_POINTER(mount->row->parent_id));
  return parent == NULL || parent->path != mount->row->path;
}

/* Binding a directory that is no mount point gives the filesystem that holds the directory. */
static const SimMountPlace *find_empty_stage(const Finder *finder, const SimLayout *layout,
                                             const SimMountRow *row) {
  SimMountPlace place;
  if (row->directory == NULL || g_str_equal(row->directory, "/") ||
      sim_evidence_match(finder->evidence, row->directory, &place) != layout ||
      place.pattern->role != SIM_ROLE_STAGE)
    return NULL;
  return sim_arena_copy(finder->arena, &place, sizeof place);
}

static void look_up_user(const Finder *finder, SimNodeMounts *node, SimCsiMount *mount) {
  if (mount->place.user == NULL || finder->evidence->records_layout != node->system->layout)
    return;
  mount->alloc = g_hash_table_lookup(finder->evidence->records->allocs, mount->place.user);
  if (mount->alloc == NULL) {
    node->n_unrecorded++;
    return;
  }
  mount->namespace = mount->alloc->namespace;
  if (node->id == NULL)
    node->id = mount->alloc->node;
}

static void add_row(Finder *finder, const SimMountRow *row) {
  SimCsiMount found = {.row = row};
  const SimLayout *layout = sim_evidence_match(finder->evidence, row->path, &found.place);
  if (layout == NULL)
    return;
  found.storage = sim_storage_of(finder->arena, row);
  found.namespace = found.place.namespace;
  found.below = g_hash_table_lookup(finder->topmost, row->path);
  if (is_propagated_copy(finder, &found))
    return;

  SimCsiMount *mount = sim_arena_copy(finder->arena, &found, sizeof found);
  SimNodeMounts *node = node_of(finder, layout, mount);
  if (mount->below != NULL)
    mount->below->covered = TRUE;
  if (sim_csi_mount_is_target(mount))
    mount->empty = find_empty_stage(finder, layout, row);
  look_up_user(finder, node, mount);
  g_hash_table_insert(finder->topmost, (gpointer)row->path, mount);
  sim_queue_append(finder->arena, &root_of(finder, node, mount->place.root)->all, mount);
  mount->index = node->n_mounts++;
}

static SimCsiMount *find_outer(const Finder *finder, const SimCsiMount *mount) {
  g_autofree char *path = g_strdup(mount->row->path);
  for (char *slash; (slash = strrchr(path + strlen(mount->place.root), '/')) != NULL;) {
    *slash = '\0';
    SimCsiMount *outer = g_hash_table_lookup(finder->topmost, path);
    if (outer != NULL)
      return outer;
  }
  return NULL;
}

static void sort_root(const Finder *finder, const SimNodeMounts *node, SimPluginRoot *root) {
  SIM_EACH_LINK (SimCsiMount, mount, root->all) {
    /* Without the directory, all that the node's own disk holds looks the same. */
    if (!mount->storage.exact && node->top != NULL && mount->row->source == node->top->source)
      mount->storage.key = NULL;
    mount->outer = mount->covered ? NULL : find_outer(finder, mount);
    if (!mount->covered && (mount->outer == NULL || mount->outer->place.path != mount->place.path))
      sim_queue_append(finder->arena,
                       sim_csi_mount_is_target(mount) ? &root->targets : &root->stages, mount);
  }
  sim_plugin_root_link(finder->arena, root);
}

void sim_node_mounts_find(const SimEvidence *evidence, const SimSystem *const *systems,
                          const SimMountTable *table, GQueue *nodes) {
  g_autoptr(GHashTable) nodes_by_name = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) roots = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) rows_by_id = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) topmost = g_hash_table_new(g_str_hash, g_str_equal);
  Finder finder = {evidence,      evidence->arena, systems,    table,  G_QUEUE_INIT,
                   nodes_by_name, roots,           rows_by_id, topmost};

  const SimMountRow *top = NULL;
  SIM_EACH_LINK (SimMountRow, row, table->rows) {
    g_hash_table_insert(rows_by_id, GINT_TO_POINTER(row->id), row);
    top = g_str_equal(row->path, "/") ? row : top;
  }
  SIM_EACH_LINK (SimMountRow, row, table->rows)
    add_row(&finder, row);
  SIM_EACH_LINK (SimNodeMounts, node, finder.nodes) {
    node->top = top;
    SIM_EACH_LINK (SimPluginRoot, root, node->roots)
      sort_root(&finder, node, root);
    sim_queue_append(evidence->arena, nodes, node);
  }
}
