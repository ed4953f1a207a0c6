#include "batch/plan.h"

#include "base/error.h"
#include "batch/filter.h"

static gboolean check_modelled(const SimTarget *target, GError **error) {
  const SimDialect *dialect = target->system->dialect;
  if (target->system->model == NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "%s has no model, and runs only with --%s",
                    dialect->title, target->system->real->option);
  return sim_range_contains(dialect->releases, &target->version) ||
         sim_fail(error, SIM_ERROR_INVALID, "%s %s is not modelled; the model covers %s",
                  dialect->title, target->version.text, dialect->releases);
}

static gboolean fail_unknown_system(const SimSystem *const *systems, const char *name,
                                    GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (; *systems != NULL; systems++)
    g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", (*systems)->dialect->name);
  return sim_fail(error, SIM_ERROR_INVALID, "unknown system \"%s\"; the systems are %s", name,
                  known->str);
}

gboolean sim_release_parse(const SimSystem *const *systems, const char *text, SimTarget *out,
                           GError **error) {
  const char *at = strchr(text, '@');
  if (at == NULL)
    return sim_fail(error, SIM_ERROR_INVALID, "\"%s\" is not a target such as nomad@1.9.7", text);
  g_autofree char *name = g_strndup(text, (gsize)(at - text));
  const SimSystem *system = sim_system_find(systems, name);
  if (system == NULL)
    return fail_unknown_system(systems, name, error);
  out->system = system;
  return sim_version_parse(at + 1, &out->version, error);
}

gboolean sim_target_parse(const SimSystem *const *systems, const char *text, SimTarget *out,
                          GError **error) {
  return sim_release_parse(systems, text, out, error) && check_modelled(out, error);
}

gboolean sim_target_for_binary(const SimSystem *system, const SimVersion *version, SimTarget *out,
                               GError **error) {
  out->system = system;
  if (!sim_version_parse(system->dialect->newest, &out->version, error))
    return FALSE;
  if (sim_version_compare(version, &out->version) <= 0)
    out->version = *version;
  return check_modelled(out, error);
}

static gboolean has_any_tag(const SimScenario *scenario, const char *const *tags) {
  for (; *tags != NULL; tags++)
    if (sim_strings_contain(scenario->tags, *tags))
      return TRUE;
  return FALSE;
}

/* `text_filter` may be NULL. */
static gboolean is_selected(const SimScenario *scenario, const SimSelection *selection,
                            const GRegex *text_filter) {
  if (selection->document != 0 && scenario->document + 1 != selection->document)
    return FALSE;
  if (selection->tags != NULL && !has_any_tag(scenario, selection->tags))
    return FALSE;
  return selection->filter == NULL ||
         sim_filter_matches_name(selection->filter, scenario, selection->library) ||
         (text_filter != NULL && sim_filter_matches_text(text_filter, scenario));
}

/* Returns the filter for a scenario's text, or NULL if that is not searched. */
static GRegex *new_text_filter(const SimSuite *suite, const SimSelection *selection) {
  if (selection->filter == NULL)
    return NULL;
  SIM_EACH (scenario, suite->scenarios)
    if (!selection->searches_text &&
        sim_filter_matches_name(selection->filter, *scenario, selection->library))
      return NULL;
  return g_regex_new(g_regex_get_pattern(selection->filter), G_REGEX_CASELESS, 0, NULL);
}

static void add(GArray *tasks, SimTask task) {
  g_array_append_val(tasks, task);
}

static void add_scenario(SimArena *arena, GArray *tasks, const SimScenario *scenario,
                         const SimSelection *selection) {
  const SimSystem *system = sim_system_find(selection->systems, scenario->dialect->name);
  /* Without a model each version would be skipped for the same reason, so the last stands for all.
   */
  guint first = system->model != NULL ? 0 : scenario->versions.len - 1;
  if (selection->targets.len == 0 && selection->binaries.len == 0)
    for (guint i = first; i < scenario->versions.len; i++)
      add(tasks, sim_task_for_model(arena, system, scenario, &scenario->versions.items[i]));
  SIM_EACH (target, selection->targets)
    if (target->system == system)
      add(tasks, sim_task_for_model(arena, system, scenario, &target->version));
  SIM_EACH (candidate, selection->binaries)
    if (candidate->under_test && candidate->system == system)
      add(tasks, sim_task_for_binary(arena, scenario, candidate, selection->binaries));
}

gboolean sim_plan(SimArena *arena, const SimSuite *suite, const SimSelection *selection,
                  SimTasks *out, GError **error) {
  g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(SimTask));
  g_autoptr(GRegex) text_filter = new_text_filter(suite, selection);
  SIM_EACH (scenario, suite->scenarios)
    if (is_selected(*scenario, selection, text_filter))
      add_scenario(arena, tasks, *scenario, selection);
  if (tasks->len == 0)
    return sim_fail(error, SIM_ERROR_INVALID,
                    "nothing selected: the options leave out every scenario (%u found)",
                    suite->scenarios.len);

  guint stride = MAX(selection->n_shards, 1);
  *out = (SimTasks){.items = sim_arena_array(arena, SimTask, tasks->len)};
  for (guint64 i = MAX(selection->shard, 1) - 1; i < tasks->len; i += stride)
    out->items[out->len++] = g_array_index(tasks, SimTask, i);
  return out->len > 0 ||
         sim_fail(error, SIM_ERROR_INVALID, "nothing selected: shard %u/%u gets none of %u runs",
                  selection->shard, selection->n_shards, tasks->len);
}
