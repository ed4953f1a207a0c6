/* The warning about directories that outlive their mounts. */
#include "rules/state.h"
#include "world/node.h"
#include "world/path.h"

/* What should have gone with the mount: its own directory, or all of its allocation's. */
static char *directory_of(const SimWorld *world, const SimMount *mount) {
  const SimAlloc *alloc = mount->is_target ? sim_path_alloc(world, mount->path) : NULL;
  if (alloc == NULL)
    return g_strdup(mount->path);
  if (sim_alloc_is_live(alloc))
    return NULL;
  return g_strndup(mount->path,
                   (gsize)(strstr(mount->path, alloc->id) - mount->path) + strlen(alloc->id));
}

/* One example for each node is enough. */
static void check_node(SimRules *rules, const SimNode *node) {
  SIM_EACH_LINK (SimMount, mount, node->former_mounts) {
    g_autofree char *directory =
        sim_node_mount_at(node, mount->path) == NULL ? directory_of(rules->world, mount) : NULL;
    if (directory != NULL && sim_root_stat(node->root, directory, NULL) == 0) {
      sim_rules_record(
          rules,
          (SimViolationSite){SIM_RULE_LEFTOVER_DIRECTORY, .node = node, .backing = mount->backing},
          "%s keeps directories whose mounts have gone, such as %s", node->name,
          sim_path_label(rules->world, sim_arena_intern(rules->world->arena, directory)));
      return;
    }
  }
}

void sim_rules_check_leftovers(SimRules *rules) {
  SIM_EACH (node, rules->world->nodes)
    if (node->up)
      check_node(rules, node);
}
