/* Planning for a system that has binaries, in a folder, and no model. */
#include "batch/plan.h"

#include <criterion/criterion.h>

#include "base/error.h"
#include "batch/capacity.h"
#include "support/run.h"
#include "systems/all.h"

static gboolean probe(const char *path, SimVersion *out_version, GError **error) {
  return g_str_equal(path, "/") ? sim_version_parse("1.0.0", out_version, error)
                                : sim_fail(error, SIM_ERROR_FAILED, "nothing in %s", path);
}

static const char *unsupported(const SimScenario *scenario) {
  return scenario->declarations.nodes.len > 1 ? "it has several nodes" : NULL;
}

static guint count_processes(const SimScenario *scenario G_GNUC_UNUSED) {
  return 4;
}

static const SimRealEngine real = {
    .option = "cluster",
    .takes_folder = TRUE,
    .probe = probe,
    .unsupported = unsupported,
    .count_processes = count_processes,
    .bytes_per_process = G_MAXUINT64 / 8,
};

static SimArena *arena;
static SimSystem unmodelled;
static const SimSystem *systems[3];

static void set_up(void) {
  arena = sim_arena_new();
  unmodelled = (SimSystem){sim_all_systems_find("swarm")->dialect, .real = &real};
  systems[0] = sim_all_systems_find("nomad");
  systems[1] = &unmodelled;
}

static void tear_down(void) {
  sim_arena_free(arena);
}

TestSuite(plan, .init = set_up, .fini = tear_down);

/* Plans a scenario of that system, and one of another. `folder` may be NULL. */
static SimTasks plan(const char *nodes, const char *folder) {
  const SimScenario *scenarios[] = {
      test_load(arena,
                sim_arena_printf(arena, "{system: swarm, nodes: %s, steps: [wait: 1s]}", nodes)),
      test_load(arena, "steps: [wait: 1s]")};
  SimSuite suite = {.scenarios = {scenarios, G_N_ELEMENTS(scenarios)}};
  SimSelection selection = {systems};
  sim_binaries_probe(arena, &unmodelled, (const char *[]){folder, NULL}, NULL, &selection.binaries);
  SimTasks tasks;
  cr_assert(sim_plan(arena, &suite, &selection, &tasks, NULL));
  return tasks;
}

Test(plan, without_binaries_the_reason_names_the_option) {
  SimTasks tasks = plan("[n1]", NULL);
  cr_assert_eq(tasks.items[0].obstacle, SIM_OBSTACLE_MISSING_BINARY);
  cr_assert(g_str_has_suffix(tasks.items[0].reason, "give them with --cluster DIR"));
  cr_assert_eq(tasks.items[tasks.len - 1].obstacle, SIM_OBSTACLE_NONE);
}

Test(plan, binaries_select_their_own_system_and_set_the_number_of_jobs) {
  SimTasks tasks = plan("[n1]", "/");
  cr_assert_eq(tasks.len, 1);
  cr_assert(tasks.items[0].obstacle == SIM_OBSTACLE_NONE && tasks.items[0].engine == &real.engine);
  cr_assert_str_eq(tasks.items[0].version.text, "1.0.0");
  cr_assert_eq(sim_choose_jobs(tasks, 0), 1);
}

Test(plan, the_system_says_what_it_cannot_run) {
  cr_assert_str_eq(plan("[n1, n2]", "/").items[0].reason, "cannot be run: it has several nodes");
}

Test(plan, a_folder_is_not_looked_for_in_path) {
  cr_assert_str_eq(plan("[n1]", "sh").items[0].reason, "nothing in sh");
}

Test(plan, it_is_no_target) {
  SimTarget target;
  g_autoptr(GError) error = NULL;
  cr_assert_not(sim_target_parse(systems, "swarm@27.0.0", &target, &error));
  cr_assert(g_str_has_suffix(error->message, "has no model, and runs only with --cluster"));
}
