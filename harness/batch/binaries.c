#include "batch/binaries.h"

#include "real/real.h"
#include "registry/registry.h"

static const char *locate(SimArena *arena, const char *name) {
  gboolean search = strchr(name, '/') == NULL && !g_file_test(name, G_FILE_TEST_IS_REGULAR);
  g_autofree char *found = search ? g_find_program_in_path(name) : NULL;
  g_autofree char *path = realpath(found != NULL ? found : name, NULL);
  return sim_arena_strdup(arena, path != NULL ? path : name);
}

static void add_candidate(SimArena *arena, SimCandidates *list, const char *name,
                          gboolean under_test) {
  const char *path = locate(arena, name);
  SIM_EACH (other, *list)
    if (strcmp(other->binary.path, path) == 0)
      return;

  SimCandidate *candidate = &list->items[list->len++];
  *candidate = (SimCandidate){{.path = path}, sim_arena_strdup(arena, name), under_test, NULL};
  g_autoptr(GError) error = NULL;
  if (!real_nomad_probe(path, &candidate->binary.version, &error)) {
    candidate->binary.version = (SimVersion){.text = "unknown"};
    candidate->problem = sim_arena_strdup(arena, error->message);
  }
}

SimCandidates sim_candidates_probe(SimArena *arena, const char *const *under_test,
                                   const char *const *old) {
  guint n_tested = under_test != NULL ? g_strv_length((GStrv)under_test) : 0;
  guint n_old = old != NULL ? g_strv_length((GStrv)old) : 0;
  SimCandidates list = {.items = sim_arena_array(arena, SimCandidate, n_tested + n_old)};
  for (guint i = 0; i < n_tested; i++)
    add_candidate(arena, &list, under_test[i], TRUE);
  for (guint i = 0; i < n_old; i++)
    add_candidate(arena, &list, old[i], FALSE);
  return list;
}

static gboolean expects_metric(SimSteps steps) {
  SIM_EACH (step, steps)
    if ((step->expect != NULL && step->expect->about == SIM_ABOUT_METRIC) ||
        expects_metric(step->parallel))
      return TRUE;
  return FALSE;
}

/* What keeps the scenario off every binary, or NULL. */
static const char *why_it_needs_a_model(const SimScenario *scenario) {
  if (scenario->switches.on != 0 || scenario->switches.off != 0)
    return "it sets switches";
  if (expects_metric(scenario->steps))
    return "it expects a metric";
  SIM_EACH (volume, scenario->fixture.volumes)
    if (volume->claims.len > 0 || volume->access_mode != SIM_ACCESS_NONE)
      return "its fixture has claims";
  SIM_EACH (node, scenario->fixture.nodes)
    if (node->drained || !node->plugin_healthy)
      return "its fixture sets a node's health";
  return NULL;
}

static void add_upgrades(GPtrArray *releases, SimSteps steps) {
  SIM_EACH (step, steps) {
    if (sim_version_is_set(&step->to))
      g_ptr_array_add(releases, &step->to);
    add_upgrades(releases, step->parallel);
  }
}

/* Returns the SimVersions that nodes start on or upgrade to. */
static GPtrArray *pinned_releases(const SimScenario *scenario) {
  GPtrArray *releases = g_ptr_array_new();
  SIM_EACH (node, scenario->cast.nodes)
    if (sim_version_is_set(&(*node)->version))
      g_ptr_array_add(releases, (gpointer) & (*node)->version);
  add_upgrades(releases, scenario->steps);
  return releases;
}

static gboolean has_release(SimBinaries binaries, const SimVersion *release) {
  SIM_EACH (binary, binaries)
    if (sim_version_compare(&binary->version, release) == 0)
      return TRUE;
  return FALSE;
}

static const SimBinary *find_release(SimCandidates all, const SimVersion *release) {
  SIM_EACH (candidate, all)
    if (candidate->problem == NULL && sim_version_compare(&candidate->binary.version, release) == 0)
      return &candidate->binary;
  return NULL;
}

static SimTask obstructed(SimTask task, SimObstacle obstacle, const char *reason) {
  task.obstacle = obstacle;
  task.reason = reason;
  return task;
}

static SimTask with_old_binaries(SimArena *arena, SimTask task, SimCandidates all) {
  g_autoptr(GPtrArray) releases = pinned_releases(task.scenario);
  SimBinary *binaries = sim_arena_array(arena, SimBinary, all.len + 1);
  binaries[0] = task.binaries.items[0];
  task.binaries.items = binaries;
  for (guint i = 0; i < releases->len; i++) {
    const SimVersion *release = releases->pdata[i];
    if (has_release(task.binaries, release))
      continue;
    const SimBinary *binary = find_release(all, release);
    if (binary == NULL)
      return obstructed(task, SIM_OBSTACLE_MISSING_BINARY,
                        sim_arena_printf(arena, "needs a %s %s binary: give one with --old-nomad",
                                         task.scenario->dialect->title, release->text));
    binaries[task.binaries.len++] = *binary;
  }
  return task;
}

static SimTask new_task(SimArena *arena, const SimScenario *scenario, const SimVersion *version) {
  SimTask task = {.scenario = scenario, .version = *version, .repeats = 1};
  if (sim_range_contains(scenario->requires, version))
    return task;
  return obstructed(task, SIM_OBSTACLE_REQUIRES,
                    sim_arena_printf(arena, "requires %s", scenario->requires));
}

SimTask sim_task_for_model(SimArena *arena, const SimScenario *scenario,
                           const SimVersion *version) {
  SimTask task = new_task(arena, scenario, version);
  task.engine = sim_registry_find(scenario->dialect->name)->model;
  task.disk = SIM_DISK_MEMORY;
  return task;
}

SimTask sim_task_for_binary(SimArena *arena, const SimScenario *scenario,
                            const SimCandidate *tested, SimCandidates all) {
  SimTask task = new_task(arena, scenario, &tested->binary.version);
  task.engine = sim_registry_find(scenario->dialect->name)->real;
  task.disk = SIM_DISK_FUSE;
  task.binaries = (SimBinaries){.items = &tested->binary, .len = 1};

  /* Nobody knows which release a broken old binary was meant to be, so it spoils every run. */
  SIM_EACH (candidate, all)
    if (candidate->problem != NULL && (candidate == tested || !candidate->under_test))
      return obstructed(task, SIM_OBSTACLE_BROKEN_BINARY, candidate->problem);
  if (task.obstacle != SIM_OBSTACLE_NONE)
    return task;
  const char *why = why_it_needs_a_model(scenario);
  if (why != NULL)
    return obstructed(task, SIM_OBSTACLE_NEEDS_MODEL,
                      sim_arena_printf(arena, "needs a model: %s", why));
  return with_old_binaries(arena, task, all);
}
