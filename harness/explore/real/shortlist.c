#include "explore/real/shortlist.h"

enum {
  /* What is added to a candidate's rank. The lowest goes first. */
  RANK_OF_SET_UP = 3,      /* Undoing is where systems lose track, so their set-up comes later. */
  RANK_OF_LOOKALIKE = 4,   /* For each earlier candidate of the same kinds and call. */
  RANK_OF_LONGER_SPAN = 8, /* For each step more than one. */
  RANK_OF_IDLE_NODE = 20,  /* Nothing is mounted there, and nothing is called meanwhile. */
};

static const guint rank_of_kind[SIM_N_DISTURBANCE_KINDS] = {
    [SIM_DISTURB_RESTART] = 1,
    [SIM_DISTURB_FAILED_CALL] = 2,
    [SIM_DISTURB_REBOOT] = 2,
    [SIM_DISTURB_BUSY_MOUNT] = 2,
    [SIM_DISTURB_LOST_REPLY] = 3,
    [SIM_DISTURB_PARTITION] = 3,
    [SIM_DISTURB_PLUGIN_REPLACEMENT] = 3,
    [SIM_DISTURB_CONTROLLER_LOSS] = 3,
    [SIM_DISTURB_HELD_CALL] = 4,
    [SIM_DISTURB_NODE_LOSS] = 4,
    [SIM_DISTURB_CRASH] = 5,
    [SIM_DISTURB_SLOW_STOP] = 5,
    [SIM_DISTURB_MOUNT_FLAGS] = 5,
    [SIM_DISTURB_READ_ONLY] = 5,
    [SIM_DISTURB_LOST_VOLUME] = 5,
    [SIM_DISTURB_FAILOVER] = 6,
    [SIM_DISTURB_GC] = 6,
    [SIM_DISTURB_DISK_FAULT] = 6,
    [SIM_DISTURB_EXIT] = 7,
    [SIM_DISTURB_INELIGIBLE] = 7,
    [SIM_DISTURB_SCHEDULE] = 7,
};

/* What the run did on a candidate's node, volume and path, by when. */
typedef struct {
  gboolean called_before;
  gboolean called_during; /* In its span, or else in the step that follows it. */
  gboolean called_after;
  int mounted; /* At its point. */
  gboolean mounts_change;
} Activity;

static gboolean concerns(const SimSelector *select, const SimEvent *event) {
  return (select->node == NULL || g_strcmp0(select->node->name, event->node) == 0) &&
         (select->volume == NULL || g_strcmp0(select->volume->external_id, event->volume) == 0);
}

static gboolean is_among(SimNodeRefs nodes, const SimNodeSpec *wanted) {
  SIM_EACH (node, nodes)
    if (*node == wanted)
      return TRUE;
  return FALSE;
}

static Activity activity_around(const SimDisturbance *candidate, const SimDraft *draft,
                                const SimResult *result) {
  SimSelector scope = candidate->step.select;
  const SimSelector *select = &scope;
  /* A controller serves every node. */
  if (scope.path == NULL && is_among(draft->scenario.declarations.plugin.controllers, scope.node))
    scope.node = NULL;
  guint last = candidate->undo != NULL ? candidate->undo_at : candidate->at + 1;
  Activity activity = {0};
  SIM_EACH (entry, result->events) {
    const SimEvent *event = *entry;
    if (!concerns(select, event))
      continue;
    gboolean before = event->step <= candidate->at;
    gboolean during = !before && event->step <= last;
    if (event->kind == SIM_EVENT_CALL && event->volume != NULL) {
      activity.called_before |= before;
      activity.called_during |= during;
      activity.called_after |= !before;
    } else if (event->kind == SIM_EVENT_MOUNT || event->kind == SIM_EVENT_UNMOUNT) {
      activity.mounted += !before ? 0 : event->kind == SIM_EVENT_MOUNT ? 1 : -1;
      activity.mounts_change |=
          during && (select->path == NULL || g_str_has_prefix(event->path, select->path));
    }
  }
  return activity;
}

static gboolean is_on_call(const SimDisturbance *candidate) {
  return candidate->step.verb == SIM_VERB_FAIL || candidate->step.verb == SIM_VERB_HOLD;
}

static gboolean follows_from_steps(const SimDisturbance *candidate) {
  return is_on_call(candidate) || candidate->alters || candidate->kind == SIM_DISTURB_SCHEDULE;
}

static gboolean can_matter(const SimDisturbance *candidate, const Activity *activity) {
  if (follows_from_steps(candidate))
    return candidate->step.select.call != SIM_CALL_PROBE;
  if (candidate->step.in_state)
    return activity->called_during;
  if (candidate->kind == SIM_DISTURB_DISK_FAULT || candidate->kind == SIM_DISTURB_BUSY_MOUNT)
    return activity->mounts_change;
  if (activity->mounted > 0 || (activity->called_before && activity->called_after))
    return TRUE;
  /* The node has nothing to remember, so it matters only if it is still away when it is needed. */
  return activity->called_during &&
         (candidate->undo != NULL || candidate->step.until == SIM_UNTIL_AGENT);
}

static gboolean undoes(SimCall call) {
  return call == SIM_CALL_NODE_UNPUBLISH || call == SIM_CALL_NODE_UNSTAGE ||
         call == SIM_CALL_CONTROLLER_UNPUBLISH || call == SIM_CALL_DELETE_VOLUME;
}

static guint rank_of(const SimDisturbance *candidate, const Activity *activity) {
  guint rank = rank_of_kind[candidate->kind];
  if (candidate->interruption != NULL)
    rank = rank - rank_of_kind[SIM_DISTURB_FAILED_CALL] +
           rank_of_kind[candidate->interruption->kind] - rank_of_kind[SIM_DISTURB_RESTART];
  if (is_on_call(candidate) && !undoes(candidate->step.select.call))
    rank += RANK_OF_SET_UP;
  if (candidate->undo != NULL && candidate->undo_at > candidate->at + 1)
    rank += RANK_OF_LONGER_SPAN * (candidate->undo_at - candidate->at - 1);
  if (!follows_from_steps(candidate) && activity->mounted <= 0 && !activity->called_during)
    rank += RANK_OF_IDLE_NODE;
  return rank;
}

/* Whether `other` restarts the caller or the server of the call that `fault` keeps unfinished. */
static gboolean interrupts(const SimDisturbance *other, const SimDisturbance *fault) {
  const SimSelector *call = &fault->step.select;
  gboolean on_its_node = call->node == NULL || call->node == other->step.select.node;
  if (fault->step.in_state)
    return other->kind == SIM_DISTURB_PLUGIN_REPLACEMENT && !other->step.mounts_die;
  switch (other->kind) {
  case SIM_DISTURB_RESTART:
    return on_its_node && other->step.until == SIM_UNTIL_DEFAULT;
  case SIM_DISTURB_PLUGIN_REPLACEMENT:
    return on_its_node && !other->step.mounts_die && fault->step.verb == SIM_VERB_HOLD;
  case SIM_DISTURB_CONTROLLER_LOSS:
    return !sim_call_is_node(call->call) && other->undo == NULL &&
           fault->step.verb == SIM_VERB_HOLD;
  case SIM_DISTURB_FAILOVER:
    return !sim_call_is_node(call->call) && other->step.duration == 0;
  default:
    return FALSE;
  }
}

/* Whether its call is still unfinished after the one step: held, or failing each time. */
static gboolean lasts_through_step(const SimDisturbance *fault) {
  if (fault->kind == SIM_DISTURB_HELD_CALL)
    return fault->undo_at == fault->at + 1;
  return fault->kind == SIM_DISTURB_FAILED_CALL && fault->step.times == 0;
}

static void add_restarts_in_calls(SimCandidates *candidates) {
  guint count = candidates->all->len;
  for (guint i = 0; i < count; i++) {
    SimDisturbance fault = *sim_candidates_item(candidates, i);
    if (!lasts_through_step(&fault))
      continue;
    if (fault.undo == NULL) {
      SimStep heal = {SIM_VERB_HEAL, .select = fault.step.select};
      fault.undo = sim_arena_copy(candidates->arena, &heal, sizeof heal);
      fault.undo_at = fault.at + 1;
    }
    /* Candidates come in the order of their points. */
    for (guint j = i; j < count && sim_candidates_item(candidates, j)->at <= fault.undo_at; j++) {
      const SimDisturbance *other = sim_candidates_item(candidates, j);
      if (other->at != fault.undo_at || !interrupts(other, &fault))
        continue;
      fault.interruption = sim_arena_copy(candidates->arena, other, sizeof *other);
      g_array_append_val(candidates->all, fault);
    }
  }
}

static int compare_ranks(gconstpointer a, gconstpointer b) {
  return (int)((const SimDisturbance *)a)->rank - (int)((const SimDisturbance *)b)->rank;
}

/* One of each sort goes before the second of any, so that a short budget still sees them all. */
static void spread_lookalikes(GArray *all) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < all->len; i++) {
    SimDisturbance *candidate = &g_array_index(all, SimDisturbance, i);
    guint second = candidate->interruption != NULL ? candidate->interruption->kind + 1 : 0;
    gpointer sort =
        GUINT_TO_POINTER(candidate->step.select.call << 16 | second << 8 | candidate->kind);
    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(seen, sort));
    g_hash_table_insert(seen, sort, GUINT_TO_POINTER(earlier + 1));
    candidate->rank += earlier * RANK_OF_LOOKALIKE;
  }
}

SimCandidates *sim_shortlist_new(const SimSearchContext *context, const SimDraft *draft,
                                 const SimResult *result) {
  SimCandidates *candidates = sim_candidates_new(context, draft, result);
  add_restarts_in_calls(candidates);
  guint kept = 0;
  for (guint i = 0; i < candidates->all->len; i++) {
    SimDisturbance candidate = *sim_candidates_item(candidates, i);
    Activity activity = activity_around(&candidate, draft, result);
    candidate.rank = rank_of(&candidate, &activity);
    if (can_matter(&candidate, &activity))
      *sim_candidates_item(candidates, kept++) = candidate;
  }
  g_array_set_size(candidates->all, kept);
  g_array_sort(candidates->all, compare_ranks);
  spread_lookalikes(candidates->all);
  g_array_sort(candidates->all, compare_ranks);
  return candidates;
}
