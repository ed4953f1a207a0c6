/* A node's mounts, drawn as those of a run are. */
#include "diagnose/names.h"
#include "diagnose/text.h"
#include "report/mount_tree.h"

enum {
  MOST_MOUNTS = 40,
};

typedef struct {
  SimArena *arena;
  GArray *rows;
  guint most;
  gboolean only_involved;
} Tree;

static const char *shown_volume(SimArena *arena, const SimCsiMount *mount) {
  if (mount->empty != NULL)
    return "the node's own disk";
  const SimCsiMount *stage = mount->stage != NULL ? mount->stage : mount->other_stage;
  if (stage != NULL && stage->place.volume != NULL &&
      (!mount->at_fault || sim_storage_contains(&stage->storage, &mount->storage) ||
       mount->storage.key == stage->storage.key))
    return sim_csi_mount_volume(arena, stage);
  if (mount->wrong && mount->row->source != NULL)
    return mount->row->source;
  return sim_csi_mount_volume(arena, mount);
}

static void add_row(const Tree *tree, const SimCsiMount *mount, gboolean hangs) {
  if (tree->rows->len >= tree->most)
    return;
  SimMountTreeRow row = {
      .heading = mount->place.root[0] != '\0' ? mount->place.root : "/",
      .path = sim_csi_mount_path(tree->arena, mount),
      .volume = shown_volume(tree->arena, mount),
      .hangs = hangs,
      .fault = mount->fault,
      .remark = mount->covered ? "(covered)" : NULL,
  };
  g_array_append_val(tree->rows, row);
}

static gboolean is_involved(const SimCsiMount *mount) {
  SIM_EACH_LINK (SimCsiMount, target, mount->targets)
    if (target->involved)
      return TRUE;
  return mount->involved;
}

static void add_root(const Tree *tree, const SimPluginRoot *root) {
  SIM_EACH_LINK (SimCsiMount, mount, root->all) {
    if (mount->stage != NULL || (tree->only_involved && !is_involved(mount)))
      continue;
    add_row(tree, mount, FALSE);
    gboolean crowded = tree->only_involved && mount->targets.length > MOST_MOUNTS / 4;
    SIM_EACH_LINK (SimCsiMount, target, mount->targets)
      if (!crowded || target->involved)
        add_row(tree, target, TRUE);
  }
}

void sim_write_node_tree(SimTerminalWriter *writer, const SimNodeMounts *node, gboolean verbose) {
  g_autoptr(SimArena) arena = sim_arena_new();
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(SimMountTreeRow));
  Tree tree = {arena, rows, verbose ? G_MAXUINT : MOST_MOUNTS,
               !verbose && node->n_mounts > MOST_MOUNTS};
  SIM_EACH_LINK (SimPluginRoot, root, node->roots)
    add_root(&tree, root);
  if (rows->len == 0)
    return;
  sim_terminal_heading(writer, "Mounts");
  sim_mount_tree_write(writer, rows, node->n_mounts - rows->len);
}
