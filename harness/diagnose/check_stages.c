/* Stages that are one too many: a volume's second, or one that nothing uses. */
#include "diagnose/check.h"
#include "diagnose/index.h"

enum {
  /* So many volumes on one disk are directories of it, though the table does not say so. */
  POOL_SIZE = 3,
};

static gboolean is_same_volume(const SimCsiMount *a, const SimCsiMount *b) {
  if (a->place.volume == NULL || b->place.volume == NULL)
    return a->place.volume != b->place.volume || a->place.digest == b->place.digest;
  return a->place.volume == b->place.volume &&
         (a->namespace == NULL || b->namespace == NULL || a->namespace == b->namespace);
}

/* Whether its driver stages a whole pool, and publishes one directory of it. */
static gboolean publishes_a_part(const SimCsiMount *stage) {
  const SimCsiMount *target = stage->targets.length > 0 ? stage->targets.head->data : NULL;
  return target != NULL && target->storage.key != stage->storage.key;
}

static void report_one_volume(const SimCheck *check, SimCsiMount *first, SimCsiMount *second) {
  SimArena *arena = check->arena;
  SimMountFinding *finding =
      sim_check_report(check, SIM_STATE_TWO_STAGES, SIM_RULE_DOUBLE_STAGING,
                       "volume %s is staged at both %s and %s", sim_csi_mount_volume(arena, second),
                       sim_csi_mount_path(arena, first), sim_csi_mount_path(arena, second));
  if (second->storage.key == NULL &&
      (sim_csi_mount_is_legacy(first) || sim_csi_mount_is_legacy(second)))
    sim_check_doubt(check, finding,
                    "Give /proc/self/mountinfo, which says whether the two show the same storage.");
  gboolean older = sim_csi_mount_is_legacy(first) && !sim_csi_mount_is_legacy(second);
  sim_check_involve(check, finding, older ? second : first);
  sim_check_blame(check, finding, older ? first : second, "staged twice");
}

static void report_two_volumes(const SimCheck *check, SimCsiMount *first, SimCsiMount *second) {
  SimArena *arena = check->arena;
  gboolean distinct = sim_check_backends(check, first, second) == SIM_BACKENDS_DIFFERENT;
  SimMountFinding *finding =
      sim_check_report(check, distinct ? SIM_STATE_OTHER_VOLUME : SIM_STATE_TWO_NAMES,
                       distinct ? SIM_RULE_WRONG_VOLUME : SIM_RULE_DOUBLE_STAGING,
                       "the same storage is staged for volume %s at %s and for volume %s at %s%s",
                       sim_csi_mount_volume(arena, first), sim_csi_mount_path(arena, first),
                       sim_csi_mount_volume(arena, second), sim_csi_mount_path(arena, second),
                       distinct ? ", though their external IDs differ" : "");
  if (!second->storage.exact)
    sim_check_doubt(
        check, finding,
        "Give /proc/self/mountinfo, which says whether they are different directories.");
  else if (sim_check_backends(check, first, second) == SIM_BACKENDS_UNKNOWN)
    finding->settle = sim_arena_printf(
        arena, "If their IDs in the storage backend differ%s, one has the other's data.",
        sim_check_command(check, check->layout->volume_command));
  sim_check_involve(check, finding, first);
  sim_check_blame(check, finding, second, "staged twice");
}

/* An earlier stage of the same volume by name. A legacy path leaves that to what it shows. */
static SimCsiMount *find_namesake(SimMountIndex *index, SimCsiMount *stage) {
  const SimMountPlace *place = &stage->place;
  if (place->volume == NULL)
    return stage;
  SimCsiMount *alike = sim_mount_index_add(
      index, (SimMountKey){NULL, place->volume, "storage", stage->storage.key}, stage);
  if (sim_csi_mount_is_legacy(stage) && stage->namespace == NULL)
    return alike;
  SimCsiMount *named =
      sim_mount_index_add(index, (SimMountKey){stage->namespace, place->volume}, stage);
  return named != stage ? named : alike;
}

static void check_second_stages(const SimCheck *check, const SimPluginRoot *root) {
  g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
  SIM_EACH_LINK (SimCsiMount, stage, root->stages) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, stage->storage.key));
    g_hash_table_insert(counts, (gpointer)stage->storage.key, GUINT_TO_POINTER(count + 1));
  }

  g_autoptr(SimMountIndex) index = sim_mount_index_new();
  SIM_EACH_LINK (SimCsiMount, stage, root->stages) {
    const SimStorage *storage = &stage->storage;
    SimCsiMount *namesake = find_namesake(index, stage);
    SimCsiMount *alike = sim_mount_index_add(index, (SimMountKey){.storage = storage->key}, stage);
    gboolean is_pool = storage->is_share || publishes_a_part(stage) || publishes_a_part(alike) ||
                       (!storage->exact &&
                        GPOINTER_TO_UINT(g_hash_table_lookup(counts, storage->key)) >= POOL_SIZE);
    if (namesake->place.path != stage->place.path && is_same_volume(namesake, stage))
      report_one_volume(check, namesake, stage);
    else if (storage->key == NULL || alike->place.path == stage->place.path || is_pool)
      continue;
    else if (is_same_volume(alike, stage))
      report_one_volume(check, alike, stage);
    else
      report_two_volumes(check, alike, stage);
  }
}

/* The furthest that any allocation with a claim here has got, short of its end. */
static SimRecordedState live_claims(const SimCheck *check, const SimRecordedVolume *volume) {
  SimRecordedState state = SIM_RECORDED_UNKNOWN;
  SIM_EACH_LINK (SimRecordedAlloc, alloc, volume->claims)
    if (alloc->state < SIM_RECORDED_ENDED &&
        (check->node->id == NULL || alloc->node == check->node->id))
      state = MAX(state, alloc->state);
  return state;
}

static gboolean has_live_target(const SimCsiMount *stage) {
  SIM_EACH_LINK (SimCsiMount, target, stage->targets)
    if (target->alloc == NULL || target->alloc->state != SIM_RECORDED_ENDED)
      return TRUE;
  return stage->may_be_used;
}

static void check_use(const SimCheck *check, SimCsiMount *stage) {
  if (has_live_target(stage))
    return;
  const SimRecordedVolume *volume = sim_check_volume(check, stage);
  SimRecordedState claims = volume != NULL ? live_claims(check, volume) : SIM_RECORDED_UNKNOWN;
  if (claims == SIM_RECORDED_STARTING)
    return;

  SimMountFinding *finding = sim_check_report(
      check, SIM_STATE_UNUSED_STAGE, SIM_RULE_LEAKED_MOUNT, "volume %s is staged at %s, but %s",
      sim_csi_mount_volume(check->arena, stage), sim_csi_mount_path(check->arena, stage),
      stage->targets.length > 0 ? "all who used it have ended" : "nothing is published from it");
  gboolean unclaimed = volume != NULL && volume->claims_known && claims == SIM_RECORDED_UNKNOWN &&
                       stage->namespace != NULL;
  if (!unclaimed && stage->targets.length == 0)
    sim_check_doubt(
        check, finding,
        "Read the %stable again in a minute, in case a task is only starting or stopping.",
        check->node->top == NULL ? "whole " : "");
  sim_check_blame(check, finding, stage, "leaked");
}

void sim_check_stages(const SimCheck *check, const SimPluginRoot *root) {
  check_second_stages(check, root);
  if (!check->node->system->keeps_volumes_mounted)
    SIM_EACH_LINK (SimCsiMount, stage, root->stages)
      check_use(check, stage);
}
