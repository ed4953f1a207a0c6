#include "bugs/catalog.h"

#include "base/error.h"

static gboolean is_of_a_release(const SimScenario *scenario) {
  const SimDialect *dialect = scenario->dialect;
  for (guint i = 0; i < dialect->switches.len; i++)
    if (dialect->switches.items[i].releases != NULL &&
        (sim_switch_is_on(scenario->switches.on, i) || sim_switch_is_on(scenario->switches.off, i)))
      return FALSE;
  return TRUE;
}

/* A scenario that starts a node on another release shows nothing about one release alone. */
static const char *upgrade_range(const SimScenario *scenario, const SimKnownBug *entry) {
  if (entry->upgrade_from != NULL)
    return entry->upgrade_from;
  SIM_EACH (node, scenario->declarations.nodes)
    if (sim_version_is_set(&(*node)->version))
      return (*node)->version.text;
  return NULL;
}

static SimBug describe(const SimScenario *scenario, const SimKnownBug *entry) {
  const char *first_link = scenario->links.len > 0 ? scenario->links.items[0] : NULL;
  return (SimBug){
      .scenario = scenario,
      .entry = entry,
      .symptom = entry->symptom != NULL ? entry->symptom : scenario->name,
      .link = entry->link != NULL ? entry->link : first_link,
      .impact = sim_known_bug_impact(entry),
      .versions = entry->versions,
      .upgrade_from = upgrade_range(scenario, entry),
  };
}

static gboolean find_workaround(const SimSuite *suite, SimBug *bug, GError **error) {
  const char *path = bug->entry->workaround;
  if (path == NULL)
    return TRUE;
  g_autofree char *file = g_canonicalize_filename(bug->scenario->file, NULL);
  g_autofree char *folder = g_path_get_dirname(file);
  g_autofree char *wanted = g_canonicalize_filename(path, folder);
  SIM_EACH (scenario, suite->scenarios) {
    g_autofree char *other = g_canonicalize_filename((*scenario)->file, NULL);
    if (*scenario != bug->scenario && g_str_equal(other, wanted)) {
      bug->workaround = *scenario;
      return TRUE;
    }
  }
  return sim_fail(error, SIM_ERROR_INVALID, "%s:%u: the workaround %s is not among the scenarios",
                  bug->scenario->file, bug->entry->pos.line, path);
}

static gboolean is_same_bug(const SimBug *a, const SimBug *b) {
  return a->scenario->dialect == b->scenario->dialect && a->entry->symptom != NULL &&
         g_strcmp0(a->entry->symptom, b->entry->symptom) == 0 &&
         g_strcmp0(a->upgrade_from, b->upgrade_from) == 0;
}

static gboolean shows_by_default(const SimBug *bug) {
  SIM_EACH (version, bug->scenario->versions)
    if (sim_range_contains(bug->entry->versions, version))
      return TRUE;
  return FALSE;
}

/* Prefers the scenario that is about the bug to one that only runs into it. */
static gboolean stands_better_for_it(const SimBug *a, const SimBug *b) {
  if ((a->workaround == NULL) != (b->workaround == NULL))
    return a->workaround != NULL;
  if (shows_by_default(a) != shows_by_default(b))
    return shows_by_default(a);
  if ((a->entry->link == NULL) != (b->entry->link == NULL))
    return a->entry->link != NULL;
  return a->scenario->known_bugs.len < b->scenario->known_bugs.len;
}

static void merge(SimArena *arena, SimBug *listed, SimBug other) {
  const char *versions = listed->versions;
  if (other.versions == NULL)
    versions = NULL;
  else if (versions != NULL && !g_str_equal(versions, other.versions))
    versions = sim_arena_printf(arena, "%s || %s", versions, other.versions);
  other.also = listed->also;
  if (stands_better_for_it(&other, listed)) {
    SimBug displaced = *listed;
    *listed = other;
    other = displaced;
  }
  listed->also = sim_arena_copy(arena, &other, sizeof other);
  listed->versions = versions;
}

static void add(SimArena *arena, GArray *bugs, SimBug bug) {
  for (guint i = 0; i < bugs->len; i++) {
    if (is_same_bug(&g_array_index(bugs, SimBug, i), &bug)) {
      merge(arena, &g_array_index(bugs, SimBug, i), bug);
      return;
    }
  }
  g_array_append_val(bugs, bug);
}

static int compare_harm(gconstpointer first, gconstpointer second) {
  const SimBug *a = first;
  const SimBug *b = second;
  if (a->impact != b->impact)
    return (int)a->impact - (int)b->impact;
  return sim_rule_compare_harm(a->entry->breaks, b->entry->breaks);
}

SimCatalog *sim_catalog_new(const SimSuite *suite, GError **error) {
  g_autoptr(SimCatalog) catalog = g_new0(SimCatalog, 1);
  catalog->arena = sim_arena_new();
  g_autoptr(GArray) bugs = g_array_new(FALSE, FALSE, sizeof(SimBug));
  SIM_EACH (scenario, suite->scenarios) {
    if (!is_of_a_release(*scenario))
      continue;
    SIM_EACH (entry, (*scenario)->known_bugs) {
      SimBug bug = describe(*scenario, entry);
      if (!find_workaround(suite, &bug, error))
        return NULL;
      add(catalog->arena, bugs, bug);
    }
  }
  g_array_sort(bugs, compare_harm); /* It is stable, so equals keep the order of their files. */

  catalog->bugs.len = bugs->len;
  if (bugs->len > 0)
    catalog->bugs.items = sim_arena_copy(catalog->arena, bugs->data, bugs->len * sizeof(SimBug));
  return g_steal_pointer(&catalog);
}

void sim_catalog_free(SimCatalog *catalog) {
  if (catalog == NULL)
    return;
  sim_arena_free(catalog->arena);
  g_free(catalog);
}

const SimScenario *sim_bug_scenario(const SimBug *bug, const SimVersion *version) {
  for (; bug != NULL; bug = bug->also)
    if (sim_range_contains(bug->scenario->requires, version) &&
        sim_range_contains(bug->entry->versions, version))
      return bug->scenario;
  return NULL;
}

gboolean sim_bug_affects(const SimBug *bug, const SimVersion *version) {
  return sim_bug_scenario(bug, version) != NULL;
}

gboolean sim_bug_breaks(const SimBug *bug, SimRule rule) {
  SIM_EACH (consequence, bug->entry->then)
    if (*consequence == rule)
      return TRUE;
  return bug->entry->breaks == rule;
}

const SimScenario *sim_bug_workaround(const SimBug *bug, const SimVersion *version) {
  const SimScenario *workaround = bug->workaround;
  if (workaround == NULL || version == NULL)
    return workaround;
  SIM_EACH (entry, workaround->known_bugs)
    if (sim_range_contains(entry->versions, version))
      return NULL;
  return sim_range_contains(workaround->requires, version) ? workaround : NULL;
}
