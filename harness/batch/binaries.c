#include "batch/binaries.h"

static const char *locate(SimArena *arena, const SimRealEngine *real, const char *name) {
  gboolean search = !real->takes_folder && strchr(name, '/') == NULL &&
                    !g_file_test(name, G_FILE_TEST_IS_REGULAR);
  g_autofree char *found = search ? g_find_program_in_path(name) : NULL;
  g_autofree char *path = realpath(found != NULL ? found : name, NULL);
  return sim_arena_strdup(arena, path != NULL ? path : name);
}

static void add_candidate(SimArena *arena, SimProbedBinaries *list, const SimSystem *system,
                          const char *name, gboolean under_test) {
  const char *path = locate(arena, system->real, name);
  SIM_EACH (other, *list)
    if (other->system == system && strcmp(other->binary.path, path) == 0)
      return;

  SimProbedBinary *candidate = &list->items[list->len++];
  *candidate =
      (SimProbedBinary){system, {.path = path}, sim_arena_strdup(arena, name), under_test, NULL};
  g_autoptr(GError) error = NULL;
  if (!system->real->probe(path, &candidate->binary.version, &error)) {
    candidate->binary.version = (SimVersion){.text = "unknown"};
    candidate->problem = sim_arena_strdup(arena, error->message);
  }
}

void sim_binaries_probe(SimArena *arena, const SimSystem *system, const char *const *under_test,
                        const char *const *old, SimProbedBinaries *list) {
  guint n_tested = under_test != NULL ? g_strv_length((GStrv)under_test) : 0;
  guint n_old = old != NULL ? g_strv_length((GStrv)old) : 0;
  SimProbedBinary *items = sim_arena_array(arena, SimProbedBinary, list->len + n_tested + n_old);
  for (guint i = 0; i < list->len; i++)
    items[i] = list->items[i];
  list->items = items;
  for (guint i = 0; i < n_tested; i++)
    add_candidate(arena, list, system, under_test[i], TRUE);
  for (guint i = 0; i < n_old; i++)
    add_candidate(arena, list, system, old[i], FALSE);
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
  SIM_EACH (node, scenario->declarations.nodes)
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

static const SimBinary *find_release(SimProbedBinaries all, const SimSystem *system,
                                     const SimVersion *release) {
  SIM_EACH (candidate, all)
    if (candidate->system == system && candidate->problem == NULL &&
        sim_version_compare(&candidate->binary.version, release) == 0)
      return &candidate->binary;
  return NULL;
}

static SimTask obstructed(SimTask task, SimObstacle obstacle, const char *reason) {
  task.obstacle = obstacle;
  task.reason = reason;
  return task;
}

static SimTask with_old_binaries(SimArena *arena, SimTask task, SimProbedBinaries all) {
  g_autoptr(GPtrArray) releases = pinned_releases(task.scenario);
  SimBinary *binaries = sim_arena_array(arena, SimBinary, all.len + 1);
  binaries[0] = task.binaries.items[0];
  task.binaries.items = binaries;
  for (guint i = 0; i < releases->len; i++) {
    const SimVersion *release = releases->pdata[i];
    if (has_release(task.binaries, release))
      continue;
    const SimBinary *binary = find_release(all, task.system, release);
    if (binary == NULL)
      return obstructed(task, SIM_OBSTACLE_MISSING_BINARY,
                        sim_arena_printf(arena, "needs a %s %s binary: give one with --old-%s",
                                         task.scenario->dialect->title, release->text,
                                         task.system->real->option));
    binaries[task.binaries.len++] = *binary;
  }
  return task;
}

static SimTask new_task(SimArena *arena, const SimSystem *system, const SimScenario *scenario,
                        const SimVersion *version) {
  SimTask task = {.scenario = scenario, .system = system, .version = *version, .repeats = 1};
  if (sim_range_contains(scenario->requires, version))
    return task;
  return obstructed(task, SIM_OBSTACLE_REQUIRES,
                    sim_arena_printf(arena, "requires %s", scenario->requires));
}

static SimTask new_real_task(SimArena *arena, const SimSystem *system, const SimScenario *scenario,
                             const SimVersion *version) {
  SimTask task = new_task(arena, system, scenario, version);
  task.engine = &system->real->engine;
  task.disk = SIM_DISK_FUSE;
  return task;
}

static const char *ask_for_binaries(SimArena *arena, const SimSystem *system) {
  const char *source = system->real->source;
  return sim_arena_printf(arena, "needs %s binaries: give them with --%s %s%s%s",
                          system->dialect->title, system->real->option,
                          sim_real_engine_operand(system->real), source != NULL ? "; " : "",
                          source != NULL ? source : "");
}

SimTask sim_task_for_model(SimArena *arena, const SimSystem *system, const SimScenario *scenario,
                           const SimVersion *version) {
  if (system->model == NULL)
    return obstructed(new_real_task(arena, system, scenario, version), SIM_OBSTACLE_MISSING_BINARY,
                      ask_for_binaries(arena, system));
  SimTask task = new_task(arena, system, scenario, version);
  task.engine = system->model;
  task.disk = SIM_DISK_MEMORY;
  return task;
}

SimTask sim_task_for_binary(SimArena *arena, const SimScenario *scenario,
                            const SimProbedBinary *tested, SimProbedBinaries all) {
  const SimSystem *system = tested->system;
  SimTask task = new_real_task(arena, system, scenario, &tested->binary.version);
  task.binaries = (SimBinaries){.items = &tested->binary, .len = 1};

  /* Nobody knows which release a broken old binary was meant to be, so it spoils every run. */
  SIM_EACH (candidate, all)
    if (candidate->system == system && candidate->problem != NULL &&
        (candidate == tested || !candidate->under_test))
      return obstructed(task, SIM_OBSTACLE_BROKEN_BINARY, candidate->problem);
  if (task.obstacle != SIM_OBSTACLE_NONE)
    return task;
  const char *why = system->real->unsupported(scenario);
  if (why != NULL)
    return obstructed(task, SIM_OBSTACLE_NEEDS_MODEL,
                      sim_arena_printf(arena, "%s: %s",
                                       system->model != NULL ? "needs a model" : "cannot be run",
                                       why));
  return with_old_binaries(arena, task, all);
}
