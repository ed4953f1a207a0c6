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

/* Several scenarios may show one bug. */
static gboolean is_listed(const GArray *bugs, const SimBug *bug) {
  for (guint i = 0; i < bugs->len; i++) {
    const SimBug *other = &g_array_index(bugs, SimBug, i);
    if (other->scenario->dialect == bug->scenario->dialect &&
        other->entry->breaks == bug->entry->breaks && g_str_equal(other->symptom, bug->symptom) &&
        g_strcmp0(other->entry->versions, bug->entry->versions) == 0 &&
        g_strcmp0(other->scenario->requires, bug->scenario->requires) == 0 &&
        g_strcmp0(other->upgrade_from, bug->upgrade_from) == 0)
      return TRUE;
  }
  return FALSE;
}

static int compare_harm(gconstpointer first, gconstpointer second) {
  const SimBug *a = first;
  const SimBug *b = second;
  if (a->impact != b->impact)
    return (int)a->impact - (int)b->impact;
  return sim_rule_compare_harm(a->entry->breaks, b->entry->breaks);
}

SimCatalog *sim_catalog_new(const SimSuite *suite, GError **error) {
  g_autoptr(GArray) bugs = g_array_new(FALSE, FALSE, sizeof(SimBug));
  SIM_EACH (scenario, suite->scenarios) {
    if (!is_of_a_release(*scenario))
      continue;
    SIM_EACH (entry, (*scenario)->known_bugs) {
      SimBug bug = describe(*scenario, entry);
      if (!find_workaround(suite, &bug, error))
        return NULL;
      if (!is_listed(bugs, &bug))
        g_array_append_val(bugs, bug);
    }
  }
  g_array_sort(bugs, compare_harm); /* It is stable, so equals keep the order of their files. */

  SimCatalog *catalog = g_new0(SimCatalog, 1);
  catalog->arena = sim_arena_new();
  catalog->bugs.len = bugs->len;
  if (bugs->len > 0)
    catalog->bugs.items = sim_arena_copy(catalog->arena, bugs->data, bugs->len * sizeof(SimBug));
  return catalog;
}

void sim_catalog_free(SimCatalog *catalog) {
  if (catalog == NULL)
    return;
  sim_arena_free(catalog->arena);
  g_free(catalog);
}

gboolean sim_bug_affects(const SimBug *bug, const SimVersion *version) {
  return sim_range_contains(bug->scenario->requires, version) &&
         sim_range_contains(bug->entry->versions, version);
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
