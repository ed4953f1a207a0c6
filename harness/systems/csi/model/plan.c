/* Which call a volume needs next: first all that is to be undone, then all that is to be done. */
#include "systems/csi/model/state.h"

typedef struct {
  CoAction *action;
  SimTime wake;
} Search;

CoPlacement *co_placement(CoVolume *volume, SimNode *node) {
  for (guint i = 0; i < volume->placements->len; i++)
    if (((CoPlacement *)volume->placements->pdata[i])->node == node)
      return volume->placements->pdata[i];
  CoPlacement *placement = sim_arena_array(node->world->arena, CoPlacement, 1);
  *placement = (CoPlacement){.node = node, .targets = g_ptr_array_new()};
  g_ptr_array_add(volume->placements, placement);
  return placement;
}

SimNode *co_server_for(const CoAction *action) {
  const Co *co = action->volume->co;
  if (action->placement != NULL && sim_plugin_is_running(co->plugin, action->placement->node))
    return action->placement->node;
  if (!sim_call_is_node(action->call))
    SIM_EACH (node, co->world->nodes)
      if (sim_plugin_is_running(co->plugin, node))
        return node;
  return NULL;
}

/* Returns whether the action can be taken now, and if so makes it the search's result. */
static gboolean offer(Search *search, CoAction action) {
  if (co_server_for(&action) == NULL)
    return FALSE;
  const CoProgress *progress = action.progress;
  if (progress->failed == action.call &&
      progress->retry_at > sim_now(action.volume->co->world->sched)) {
    search->wake = MIN(search->wake, progress->retry_at);
    return FALSE;
  }
  *search->action = action;
  return TRUE;
}

static gboolean is_idle(const CoPlacement *placement) {
  for (guint i = 0; i < placement->targets->len; i++)
    if (((const CoTarget *)placement->targets->pdata[i])->admitted)
      return FALSE;
  return TRUE;
}

static gboolean is_released(const CoPlacement *placement) {
  return is_idle(placement) && placement->staged.state == CO_UNDONE &&
         placement->attached.state == CO_UNDONE;
}

static gboolean find_teardown(Search *search, CoVolume *volume, CoPlacement *placement) {
  for (guint i = 0; i < placement->targets->len;) {
    CoTarget *target = placement->targets->pdata[i];
    gboolean needed = co_alloc_needs_volumes(target->use->alloc);
    if (!needed && target->published.state == CO_UNDONE) {
      g_ptr_array_remove_index(placement->targets, i);
      continue;
    }
    if (!needed && offer(search, (CoAction){SIM_CALL_NODE_UNPUBLISH, volume, placement, target,
                                            &target->published}))
      return TRUE;
    i++;
  }
  if (!is_idle(placement))
    return FALSE;
  if (placement->staged.state != CO_UNDONE)
    return offer(search,
                 (CoAction){SIM_CALL_NODE_UNSTAGE, volume, placement, NULL, &placement->staged});
  return placement->attached.state != CO_UNDONE &&
         offer(search, (CoAction){SIM_CALL_CONTROLLER_UNPUBLISH, volume, placement, NULL,
                                  &placement->attached});
}

static gboolean has_writer(const CoPlacement *placement) {
  for (guint i = 0; i < placement->targets->len; i++) {
    const CoTarget *target = placement->targets->pdata[i];
    if (target->admitted && !target->use->spec->read_only)
      return TRUE;
  }
  return FALSE;
}

static gboolean has_same_flags(const SimMountSpec *a, const SimMountSpec *b) {
  g_autofree char *left = sim_strings_join(a->mount_flags, ",");
  g_autofree char *right = sim_strings_join(b->mount_flags, ",");
  return g_str_equal(left, right);
}

/* A volume is in use under one capability at a time, and only a multi-node one has several users.
 */
static gboolean has_room(const CoVolume *volume, const SimUse *use) {
  const SimMountSpec *mount = use->spec;
  for (guint i = 0; i < volume->placements->len; i++) {
    const CoPlacement *other = volume->placements->pdata[i];
    if (is_released(other))
      continue;
    if (is_idle(other) || sim_access_is_single_node(mount->access_mode) ||
        other->mount->access_mode != mount->access_mode || !has_same_flags(other->mount, mount))
      return FALSE;
    if (mount->access_mode == SIM_ACCESS_MULTI_NODE_SINGLE_WRITER && !mount->read_only &&
        other->node != use->alloc->node && has_writer(other))
      return FALSE;
  }
  return TRUE;
}

static gboolean find_setup(Search *search, CoVolume *volume, CoPlacement *placement) {
  const SimPluginSpec *plugin = &volume->co->world->plugin;
  for (guint i = 0; i < placement->targets->len; i++) {
    CoTarget *target = placement->targets->pdata[i];
    if (!sim_alloc_is_active(target->use->alloc) ||
        (!target->admitted && !has_room(volume, target->use)))
      continue;
    target->admitted = TRUE;
    placement->mount = target->use->spec;
    if (plugin->attach && placement->attached.state != CO_DONE)
      return offer(search, (CoAction){SIM_CALL_CONTROLLER_PUBLISH, volume, placement, NULL,
                                      &placement->attached});
    if (plugin->stage && placement->staged.state != CO_DONE)
      return offer(search,
                   (CoAction){SIM_CALL_NODE_STAGE, volume, placement, NULL, &placement->staged});
    if (target->published.state != CO_DONE &&
        offer(search,
              (CoAction){SIM_CALL_NODE_PUBLISH, volume, placement, target, &target->published}))
      return TRUE;
  }
  return FALSE;
}

static gboolean find_action(Search *search, CoVolume *volume) {
  gboolean in_use = FALSE;
  for (guint i = 0; i < volume->placements->len; i++) {
    if (find_teardown(search, volume, volume->placements->pdata[i]))
      return TRUE;
    in_use |= !is_released(volume->placements->pdata[i]);
  }
  /* Only the answer to a CreateVolume gives the ID to delete. */
  if (volume->wanted ? volume->created.state != CO_DONE
                     : volume->created.state == CO_UNSURE && volume->id == NULL)
    return offer(search, (CoAction){SIM_CALL_CREATE_VOLUME, volume, .progress = &volume->created});
  if (!volume->wanted)
    return !in_use && volume->created.state != CO_UNDONE &&
           offer(search, (CoAction){SIM_CALL_DELETE_VOLUME, volume, .progress = &volume->created});
  for (guint i = 0; i < volume->placements->len; i++)
    if (find_setup(search, volume, volume->placements->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean co_next_action(CoVolume *volume, CoAction *out, SimTime *out_wake) {
  Search search = {out, SIM_FOREVER};
  gboolean found = find_action(&search, volume);
  *out_wake = search.wake;
  return found;
}
