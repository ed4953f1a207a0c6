#include "world/task_mount.h"

#include "world/node.h"

static SimVolumeOnNode *volume_of(const SimUse *use) {
  SimBacking *backing = use->mount != NULL ? use->mount->backing : NULL;
  return backing != NULL ? sim_backing_on_node(backing, use->alloc->node) : NULL;
}

void sim_use_bind(SimUse *use) {
  SimNode *node = use->alloc->node;
  use->mount = sim_node_mount_at(node, use->target);
  use->bind_errnum =
      sim_root_bind_privately(node->root, use->target, use->spec->read_only, &use->bind);
  g_queue_push_tail_link(sim_arena_queue_in(node->world->arena, node->users, use->target),
                         &use->link);

  SimVolumeOnNode *on_node = volume_of(use);
  use->on_node_link.data = use;
  if (on_node != NULL)
    g_queue_push_tail_link(&on_node->users, &use->on_node_link);
}

void sim_use_unbind(SimUse *use) {
  SimNode *node = use->alloc->node;
  g_clear_pointer(&use->bind, sim_root_unref);
  g_queue_unlink(g_hash_table_lookup(node->users, use->target), &use->link);

  SimVolumeOnNode *on_node = volume_of(use);
  if (on_node == NULL)
    return;
  g_queue_unlink(&on_node->users, &use->on_node_link);
  if (node->up && !sim_volume_on_node_is_in_use(on_node))
    sim_backing_flush(use->mount->backing, node);
}

/* A detach strikes every task at once, so the newest is the last to lose the disk. */
gboolean sim_volume_on_node_is_in_use(const SimVolumeOnNode *on_node) {
  const SimUse *newest = on_node->users.tail != NULL ? on_node->users.tail->data : NULL;
  return on_node->mounts.length > on_node->n_detached_mounts ||
         (newest != NULL && !newest->mount->detached);
}
