/* Finding the stage that each target was published from. A table does not record that, so it is
 * told from what the two show and from their names. */
#include "base/queue.h"
#include "diagnose/index.h"

/* Indexes a stage under each key that a target may know of it. */
static void index_stage(SimMountIndex *stages, SimCsiMount *stage) {
  const SimMountPlace *place = &stage->place;
  const char *storage = stage->storage.key;
  if (storage != NULL)
    sim_mount_index_set(stages, (SimMountKey){.storage = storage}, stage);
  if (place->volume == NULL)
    return;
  const char *const namespaces[] = {place->namespace, NULL};
  for (gsize i = 0; i < G_N_ELEMENTS(namespaces); i++) {
    SimMountKey key = {namespaces[i], place->volume, place->mode, storage};
    sim_mount_index_set(stages, key, stage);
    key.storage = NULL;
    sim_mount_index_set(stages, key, stage);
  }
}

/* The stage under `key` that shows what the target does, or a directory above that. */
static SimCsiMount *find_showing(SimMountIndex *stages, SimMountKey key,
                                 const SimCsiMount *target) {
  g_autofree char *storage = g_strdup(target->storage.key);
  key.storage = storage;
  SimCsiMount *stage = NULL;
  for (gboolean more = storage != NULL; more && stage == NULL;
       more = sim_storage_go_up(&target->storage, storage))
    stage = sim_mount_index_find(stages, key);
  return stage;
}

static gboolean is_other_volume(const SimCsiMount *stage, const SimCsiMount *target) {
  if (stage->place.volume == NULL)
    return FALSE;
  return stage->place.volume != target->place.volume ||
         (stage->namespace != NULL && target->namespace != NULL &&
          stage->namespace != target->namespace);
}

static void link_target(SimMountIndex *stages, SimCsiMount *target) {
  SimMountKey own = {target->namespace, target->place.volume, target->place.mode};
  SimMountKey namesake = {NULL, target->place.volume, target->place.mode};
  SimCsiMount *shown = find_showing(stages, own, target);
  SimCsiMount *alike = find_showing(stages, namesake, target);
  if (shown == NULL || (shown->index > target->index && !is_other_volume(alike, target)))
    shown = alike;
  shown = shown != NULL ? shown : find_showing(stages, (SimMountKey){0}, target);
  if (shown != NULL && !is_other_volume(shown, target)) {
    if (shown->place.mode == target->place.mode)
      target->stage = shown;
    return;
  }

  SimCsiMount *named = sim_mount_index_find(stages, own);
  named = named != NULL ? named : sim_mount_index_find(stages, namesake);
  if (shown != NULL && shown->storage.key == target->storage.key)
    target->other_stage = shown;
  else if (named != NULL && !is_other_volume(named, target))
    target->stage = named;
}

/* Adds each key under which a stage could be the target's. */
static void index_target(SimMountIndex *targets, SimCsiMount *target) {
  const SimMountPlace *place = &target->place;
  if (target->stage == NULL || !sim_storage_contains(&target->stage->storage, &target->storage)) {
    sim_mount_index_add(targets, (SimMountKey){NULL, place->volume, place->mode}, target);
    /* A daemon that is started again for each target gives each a filesystem of its own. */
    if (!target->storage.is_disk && target->row->source != NULL)
      sim_mount_index_add(targets, (SimMountKey){.mode = "source", target->row->source}, target);
  }
  g_autofree char *storage = g_strdup(target->storage.key);
  for (gboolean more = storage != NULL; more; more = sim_storage_go_up(&target->storage, storage)) {
    sim_mount_index_add(targets, (SimMountKey){.storage = storage}, target);
    sim_mount_index_add(
        targets, (SimMountKey){target->namespace, place->volume, place->mode, storage}, target);
  }
}

static gboolean may_be_used(SimMountIndex *targets, const SimCsiMount *stage) {
  const SimMountPlace *place = &stage->place;
  const char *storage = stage->storage.key;
  if (place->volume == NULL)
    return storage == NULL ||
           sim_mount_index_find(targets, (SimMountKey){.storage = storage}) != NULL ||
           sim_mount_index_find(targets, (SimMountKey){.mode = "source", stage->row->source});
  return sim_mount_index_find(targets, (SimMountKey){NULL, place->volume, place->mode}) != NULL ||
         sim_mount_index_find(targets, (SimMountKey){NULL, place->volume, place->mode, storage});
}

void sim_plugin_root_link(SimArena *arena, SimPluginRoot *root) {
  g_autoptr(SimMountIndex) stages = sim_mount_index_new();
  g_autoptr(SimMountIndex) targets = sim_mount_index_new();
  SIM_EACH_LINK (SimCsiMount, stage, root->stages)
    index_stage(stages, stage);
  const GList *next = root->stages.head;
  SIM_EACH_LINK (SimCsiMount, target, root->targets) {
    /* Of stages that look alike, the last that was there before the target is the likeliest. */
    for (; next != NULL && ((const SimCsiMount *)next->data)->index < target->index;
         next = next->next)
      index_stage(stages, next->data);
    if (target->empty == NULL)
      link_target(stages, target);
    if (target->stage != NULL)
      sim_queue_append(arena, &target->stage->targets, target);
    if (target->other_stage != NULL)
      target->other_stage->may_be_used = TRUE;
    index_target(targets, target);
  }

  /* A driver may make several mounts in one staging directory, and publish only one. */
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  SIM_EACH_LINK (SimCsiMount, stage, root->stages) {
    stage->may_be_used |= stage->targets.length == 0 && may_be_used(targets, stage);
    if (stage->may_be_used || stage->targets.length > 0)
      g_hash_table_add(used, (gpointer)stage->place.path);
  }
  SIM_EACH_LINK (SimCsiMount, stage, root->stages)
    stage->may_be_used |=
        stage->targets.length == 0 && g_hash_table_contains(used, stage->place.path);
}
