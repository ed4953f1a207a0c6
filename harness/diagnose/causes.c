#include "diagnose/causes.h"

enum {
  MOST_SCHEDULES = 20, /* For a race to show in. */
  ALL_STATES = (1 << SIM_N_STATES) - 1,
};

struct SimCauseFinder {
  const SimEvidence *evidence;
  const SimCatalog *catalog;
  const SimModelRunner *runner;
  GHashTable *states;  /* A SimBug that has been run, to a bit for each SimBadState that it left. */
  GHashTable *answers; /* To SimPossibleCauses, from all that decides them. */
};

SimCauseFinder *sim_cause_finder_new(const SimEvidence *evidence, const SimCatalog *catalog,
                                     const SimModelRunner *runner) {
  SimCauseFinder *finder = g_new(SimCauseFinder, 1);
  *finder = (SimCauseFinder){evidence, catalog, runner, g_hash_table_new(NULL, NULL),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  return finder;
}

void sim_cause_finder_free(SimCauseFinder *finder) {
  if (finder == NULL)
    return;
  g_hash_table_unref(finder->states);
  g_hash_table_unref(finder->answers);
  g_free(finder);
}

static const SimViolation *find_violation(const SimResult *result, SimRule rule) {
  SIM_EACH (violation, result->violations)
    if (violation->rule == rule)
      return violation;
  return NULL;
}

static guint states_of_mounting(const SimResult *result) {
  guint states = 0;
  g_autoptr(GHashTable) mounted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  SIM_EACH (event, result->events) {
    if ((*event)->kind != SIM_EVENT_MOUNT && (*event)->kind != SIM_EVENT_UNMOUNT)
      continue;
    g_autofree char *place = g_strjoin("/", (*event)->node, (*event)->path, NULL);
    if ((*event)->kind == SIM_EVENT_UNMOUNT)
      g_hash_table_remove(mounted, place);
    else if (!g_hash_table_add(mounted, g_steal_pointer(&place)))
      states |= 1 << SIM_STATE_STACKED;
    if ((*event)->kind == SIM_EVENT_MOUNT && (*event)->volume == NULL)
      states |= 1 << SIM_STATE_OWN_DISK;
  }
  return states;
}

/* A stage that a leaked target still hangs from is part of that leak. */
static guint states_of_leak(const SimEvidence *evidence, const SimResult *result) {
  const SimViolation *leak = find_violation(result, SIM_RULE_LEAKED_MOUNT);
  if (leak == NULL)
    return 0;
  guint states = 0;
  SIM_EACH (mount, result->mounts) {
    g_autofree char *path = g_strjoin("/", "/nodes", mount->node, mount->path, NULL);
    SimMountPlace place;
    if (g_strcmp0(mount->node, leak->node) == 0 && g_strcmp0(mount->volume, leak->volume) == 0 &&
        sim_evidence_match(evidence, path, &place) != NULL)
      states |= 1 << (place.pattern->role == SIM_ROLE_TARGET ? SIM_STATE_UNUSED_TARGET
                                                             : SIM_STATE_UNUSED_STAGE);
  }
  return (states & 1 << SIM_STATE_UNUSED_TARGET) != 0 ? 1 << SIM_STATE_UNUSED_TARGET : states;
}

static guint states_of(const SimEvidence *evidence, const SimResult *result) {
  /* The rule alone tells these. */
  guint states = 1 << SIM_STATE_UNSTAGED_TARGET | 1 << SIM_STATE_STUCK_CLAIM;
  states |= states_of_mounting(result) | states_of_leak(evidence, result);
  const SimViolation *wrong = find_violation(result, SIM_RULE_WRONG_VOLUME);
  gboolean collides = find_violation(result, SIM_RULE_PATH_COLLISION) != NULL;
  if (wrong != NULL && wrong->other_volume != NULL)
    return states | 1 << (collides ? SIM_STATE_SHARED_PATH : SIM_STATE_OTHER_VOLUME);
  if (wrong != NULL && (states & 1 << SIM_STATE_OWN_DISK) == 0)
    return states | 1 << SIM_STATE_MISSING_TARGET;
  return states | (collides ? 1 << SIM_STATE_NESTED : 0);
}

static gboolean has_alias(const SimScenario *scenario) {
  g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
  SIM_EACH (volume, scenario->declarations.volumes)
    if (!g_hash_table_add(ids, (gpointer)(*volume)->external_id))
      return TRUE;
  return FALSE;
}

/* What cannot be told from a run is not ruled out. */
static guint run_bug(const SimCauseFinder *finder, const SimSystem *system, const SimBug *bug) {
  const SimScenario *scenario = bug->scenario;
  SIM_EACH (version, scenario->versions) {
    if (system->model == NULL || !sim_range_contains(scenario->requires, version) ||
        !sim_range_contains(bug->entry->versions, version))
      continue;
    for (guint seed = 0; seed < MOST_SCHEDULES; seed++) {
      g_autoptr(SimResult) result = sim_model_run(finder->runner, system, scenario, version, seed);
      if (find_violation(result, bug->entry->breaks) != NULL)
        return states_of(finder->evidence, result) |
               1 << (has_alias(scenario) ? SIM_STATE_TWO_NAMES : SIM_STATE_TWO_STAGES);
    }
    break;
  }
  return ALL_STATES;
}

static gboolean leaves(SimCauseFinder *finder, const SimSystem *system, const SimBug *bug,
                       const SimMountFinding *finding) {
  if (bug->scenario->dialect != system->dialect || !sim_bug_breaks(bug, finding->rule))
    return FALSE;
  if (!g_hash_table_contains(finder->states, bug))
    g_hash_table_insert(finder->states, (gpointer)bug,
                        GUINT_TO_POINTER(run_bug(finder, system, bug)));
  return (GPOINTER_TO_UINT(g_hash_table_lookup(finder->states, bug)) >> finding->state & 1) != 0;
}

/* A release other than the likeliest that the node may have run, and that has the bug; or NULL. */
static const SimVersion *find_other_release(const SimNodeRelease *node, const GArray *releases,
                                            const SimBug *bug) {
  if (node->known)
    return sim_version_is_set(&node->legacy) && sim_bug_affects(bug, &node->legacy) ? &node->legacy
                                                                                    : NULL;
  for (guint i = releases->len; i-- > 0;) {
    const SimVersion *version = &g_array_index(releases, SimRelease, i).version;
    if (sim_version_is_set(&node->not_before) &&
        sim_version_compare(version, &node->not_before) <= 0)
      break;
    if (sim_bug_affects(bug, version))
      return version;
  }
  return NULL;
}

typedef enum {
  RANK_OF_RELEASE,
  RANK_OF_OTHER_RELEASE,
  RANK_OF_UPGRADE,
  RANK_NONE,
} Rank;

static Rank rank_bug(const SimNodeRelease *node, const SimBug *bug) {
  if (bug->upgrade_from == NULL)
    return sim_bug_affects(bug, &node->likeliest) ? RANK_OF_RELEASE : RANK_OF_OTHER_RELEASE;
  gboolean still_to_come = (node->known || sim_version_is_set(&node->legacy)) &&
                           sim_range_contains(bug->upgrade_from, &node->likeliest);
  return still_to_come ? RANK_NONE : RANK_OF_UPGRADE;
}

static SimPossibleCauses collect(SimCauseFinder *finder, const SimSystem *system,
                                 const SimNodeRelease *node, const SimMountFinding *finding) {
  g_autoptr(GArray) releases = sim_releases_list(system->dialect);
  SimPossibleCauses causes = {
      sim_arena_array(finder->evidence->arena, SimPossibleCause, finder->catalog->bugs.len)};
  for (Rank rank = 0; rank < RANK_NONE; rank++)
    SIM_EACH (bug, finder->catalog->bugs) {
      if (rank_bug(node, bug) != rank)
        continue;
      const SimVersion *version = sim_bug_affects(bug, &node->likeliest)
                                      ? &node->likeliest
                                      : find_other_release(node, releases, bug);
      if (version != NULL && leaves(finder, system, bug, finding))
        causes.items[causes.len++] =
            (SimPossibleCause){bug, sim_range_find_fix(system->dialect, bug->versions, version)};
    }
  return causes;
}

SimPossibleCauses sim_cause_finder_find(SimCauseFinder *finder, const SimSystem *system,
                                        const SimNodeRelease *release,
                                        const SimMountFinding *finding) {
  g_autofree char *key = g_strdup_printf(
      "%s %d %d %d %s %s %s", system->dialect->name, finding->state, finding->rule, release->known,
      release->likeliest.text, release->legacy.text, release->not_before.text);
  SimPossibleCauses *causes = g_hash_table_lookup(finder->answers, key);
  if (causes == NULL) {
    causes = g_new(SimPossibleCauses, 1);
    *causes = collect(finder, system, release, finding);
    g_hash_table_insert(finder->answers, g_steal_pointer(&key), causes);
  }
  return *causes;
}
