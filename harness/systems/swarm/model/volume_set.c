#include "systems/swarm/model/volume_set.h"

#include "systems/swarm/switches.h"

/* One volume on one node. The two numbers drift apart when a task mounts the volume twice. */
typedef struct {
  guint count; /* Reservations made, less those released. */
  guint users; /* Tasks that hold one. */
} NodeUsage;

typedef struct {
  NodeUsage *on_node;
  gboolean read_only;
} Usage;

typedef struct {
  SwarmVolume *volume;
  SwarmAvailability availability;
  GHashTable *usages;      /* SwarmTask to Usage. */
  GHashTable *node_usages; /* SwarmNode to NodeUsage. */
  guint writers;
} Member;

struct SwarmVolumeSet {
  SimSched *sched;
  SimSwitches switches;
  GHashTable *members;   /* SwarmVolume to Member. */
  GHashTable *by_source; /* What a mount calls a volume, to the newest such Member. */
  GHashTable *by_group;  /* Name to a GPtrArray of Member. */
};

static void member_free(gpointer data) {
  Member *member = data;
  g_hash_table_unref(member->usages);
  g_hash_table_unref(member->node_usages);
  g_free(member);
}

SwarmVolumeSet *swarm_volume_set_new(SimSched *sched, SimSwitches switches) {
  SwarmVolumeSet *set = g_new(SwarmVolumeSet, 1);
  *set = (SwarmVolumeSet){
      .sched = sched,
      .switches = switches,
      .members = g_hash_table_new_full(NULL, NULL, NULL, member_free),
      .by_source = g_hash_table_new(g_str_hash, g_str_equal),
      .by_group =
          g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
  };
  return set;
}

void swarm_volume_set_free(SwarmVolumeSet *set) {
  if (set == NULL)
    return;
  g_hash_table_unref(set->by_group);
  g_hash_table_unref(set->by_source);
  g_hash_table_unref(set->members);
  g_free(set);
}

static void join_group(SwarmVolumeSet *set, const char *name, Member *member) {
  GPtrArray *group = g_hash_table_lookup(set->by_group, name);
  if (group == NULL) {
    group = g_ptr_array_new();
    g_hash_table_insert(set->by_group, (gpointer)name, group);
  }
  g_ptr_array_add(group, member);
}

void swarm_volume_set_add(SwarmVolumeSet *set, SwarmVolume *volume) {
  Member *member = g_hash_table_lookup(set->members, volume);
  if (member != NULL) {
    /* SwarmKit makes this change to a copy, which it then drops. */
    if (swarm_has(set, SWARM_TRACK_UPDATES))
      member->availability = volume->availability;
    return;
  }

  member = g_new(Member, 1);
  *member = (Member){
      .volume = volume,
      .availability = volume->availability,
      .usages = g_hash_table_new_full(NULL, NULL, NULL, g_free),
      .node_usages = g_hash_table_new_full(NULL, NULL, NULL, g_free),
  };
  g_hash_table_insert(set->members, volume, member);
  g_hash_table_insert(set->by_source, (gpointer)volume->spec->id, member);
  if (volume->spec->group != NULL)
    join_group(set, volume->spec->group, member);
}

void swarm_volume_set_forget(SwarmVolumeSet *set, SwarmVolume *volume) {
  Member *member = g_hash_table_lookup(set->members, volume);
  if (member == NULL)
    return;
  if (volume->spec->group != NULL)
    g_ptr_array_remove(g_hash_table_lookup(set->by_group, volume->spec->group), member);
  if (g_hash_table_lookup(set->by_source, volume->spec->id) == member)
    g_hash_table_remove(set->by_source, volume->spec->id);
  g_hash_table_remove(set->members, volume);
}

static gboolean scope_allows(const Member *member, const SwarmNode *node) {
  const NodeUsage *here = g_hash_table_lookup(member->node_usages, node);
  return swarm_volume_keys(member->volume->spec)->scope == SWARM_SCOPE_MULTI ||
         g_hash_table_size(member->usages) == (here != NULL ? here->users : 0);
}

static gboolean sharing_allows(const Member *member, gboolean read_only) {
  switch (swarm_volume_keys(member->volume->spec)->sharing) {
  case SWARM_SHARING_NONE:
    return g_hash_table_size(member->usages) == 0;
  case SWARM_SHARING_READONLY:
    return read_only;
  case SWARM_SHARING_ONEWRITER:
    return read_only || member->writers == 0;
  case SWARM_SHARING_ALL:
    break;
  }
  return TRUE;
}

static gboolean topology_allows(const SwarmVolumeKeys *volume, const SwarmNode *node) {
  SIM_EACH (segments, volume->topology)
    if (sim_map_includes(node->topology, *segments))
      return TRUE;
  return node->topology.len == 0 || volume->topology.len == 0;
}

static gboolean fits(const Member *member, const SimMountSpec *mount, const SwarmNode *node) {
  return member->availability == SWARM_AVAILABILITY_ACTIVE && scope_allows(member, node) &&
         sharing_allows(member, mount->read_only) &&
         topology_allows(swarm_volume_keys(member->volume->spec), node);
}

SwarmVolume *swarm_volume_set_find(SwarmVolumeSet *set, const SimMountSpec *mount,
                                   const SwarmNode *node) {
  if (mount->group == NULL) {
    const Member *member = g_hash_table_lookup(set->by_source, mount->source);
    return member != NULL && fits(member, mount, node) ? member->volume : NULL;
  }

  const GPtrArray *group = g_hash_table_lookup(set->by_group, mount->group);
  if (group == NULL || group->len == 0)
    return NULL;
  guint first = sim_choose(set->sched, group->len);
  for (guint i = 0; i < group->len; i++) {
    const Member *member = group->pdata[(first + i) % group->len];
    if (fits(member, mount, node))
      return member->volume;
  }
  return NULL;
}

gboolean swarm_volume_set_admits(SwarmVolumeSet *set, const SimRunSpec *run,
                                 const SwarmNode *node) {
  if (run->mounts.len == 0)
    return TRUE;
  guint first = swarm_has(set, SWARM_FILTER_ANY_MOUNT) ? 0 : run->mounts.len - 1;
  for (guint i = first; i < run->mounts.len; i++)
    if (swarm_volume_set_find(set, &run->mounts.items[i], node) != NULL)
      return TRUE;
  return FALSE;
}

static NodeUsage *usage_on(Member *member, const SwarmNode *node) {
  NodeUsage *on_node = g_hash_table_lookup(member->node_usages, node);
  if (on_node == NULL) {
    on_node = g_new0(NodeUsage, 1);
    g_hash_table_insert(member->node_usages, (gpointer)node, on_node);
  }
  return on_node;
}

/* Returns whether the task was a writer. */
static gboolean drop_usage(Member *member, const SwarmTask *task, gboolean uncount) {
  const Usage *usage = g_hash_table_lookup(member->usages, task);
  if (usage == NULL)
    return FALSE;
  gboolean wrote = !usage->read_only;
  usage->on_node->count -= uncount ? 1 : 0;
  usage->on_node->users--;
  member->writers -= wrote ? 1 : 0;
  g_hash_table_remove(member->usages, task);
  return wrote;
}

static void reserve_mount(SwarmVolumeSet *set, const SwarmTask *task, guint index,
                          const SwarmNode *node) {
  Member *member = g_hash_table_lookup(set->members, task->volumes.items[index]);
  if (member == NULL)
    return;

  /* A task has one usage of a volume, so its second mount takes the place of its first. SwarmKit
   * counts both, though only one can ever be released. */
  gboolean merge = swarm_has(set, SWARM_COUNT_TASK_ONCE);
  gboolean wrote = drop_usage(member, task, merge);

  Usage *usage = g_new(Usage, 1);
  usage->on_node = usage_on(member, node);
  usage->read_only = task->run->mounts.items[index].read_only && !(merge && wrote);
  usage->on_node->count++;
  usage->on_node->users++;
  member->writers += usage->read_only ? 0 : 1;
  g_hash_table_insert(member->usages, (gpointer)task, usage);
}

gboolean swarm_volume_set_choose(SwarmVolumeSet *set, SwarmTask *task, const SwarmNode *node) {
  /* Each choice is held while the later ones are made, so that they take it into account. */
  task->volumes.len = 0;
  SIM_EACH (mount, task->run->mounts) {
    SwarmVolume *volume = swarm_volume_set_find(set, mount, node);
    if (volume == NULL)
      break;
    task->volumes.items[task->volumes.len] = volume;
    reserve_mount(set, task, task->volumes.len++, node);
  }
  swarm_volume_set_release(set, task);

  if (task->volumes.len == task->run->mounts.len)
    return TRUE;
  task->volumes.len = 0;
  return FALSE;
}

void swarm_volume_set_reserve(SwarmVolumeSet *set, const SwarmTask *task, const SwarmNode *node) {
  for (guint i = 0; i < task->volumes.len; i++)
    reserve_mount(set, task, i, node);
}

void swarm_volume_set_release(SwarmVolumeSet *set, const SwarmTask *task) {
  SIM_EACH (volume, task->volumes) {
    Member *member = g_hash_table_lookup(set->members, *volume);
    if (member != NULL)
      drop_usage(member, task, TRUE);
  }
}

guint swarm_volume_set_count(const SwarmVolumeSet *set, const SwarmVolume *volume,
                             const SwarmNode *node) {
  const Member *member = g_hash_table_lookup(set->members, volume);
  const NodeUsage *on_node = member != NULL ? g_hash_table_lookup(member->node_usages, node) : NULL;
  return on_node != NULL ? on_node->count : 0;
}
