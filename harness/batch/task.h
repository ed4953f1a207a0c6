/* One line of a report before it has been run: a scenario, and what to run it on. */
#pragma once

#include "runner/result.h"
#include "systems/system.h"

/* Why a task is not run at all. */
typedef enum {
  SIM_OBSTACLE_NONE,
  SIM_OBSTACLE_REQUIRES,       /* The version is outside the scenario's `requires`. */
  SIM_OBSTACLE_NEEDS_MODEL,    /* It asks for something that no binary can do. */
  SIM_OBSTACLE_MISSING_BINARY, /* It needs a release that was not given. */
  SIM_OBSTACLE_BROKEN_BINARY,  /* The only obstacle that is an error, rather than a skip. */
} SimObstacle;

/* Which runs a task makes. The two searches are for a model; see runner/schedules.h. */
typedef enum {
  SIM_SEEDS_GIVEN,          /* `repeats` of them, from `seed`. */
  SIM_SEEDS_FIND_WORST,     /* Many, for the worst outcome. */
  SIM_SEEDS_FIND_LIKE_NEXT, /* Many, for the outcome of the next task, which has no obstacle. */
} SimSeeds;

typedef struct {
  const SimScenario *scenario;
  const SimSystem *system;
  SimVersion version;
  const SimEngine *engine; /* One of the system's. */
  const SimDriver *driver;
  SimBinaries binaries; /* For a real engine: the one under test, then those for old nodes. */
  SimDiskKind disk;     /* A real engine needs FUSE. */
  SimSeeds seeds;
  guint64 seed;
  guint64 repeats; /* At least 1. A whole search counts as one. */

  SimObstacle obstacle;
  const char *reason; /* The obstacle, in words. */
} SimTask;

typedef SIM_LIST(SimTask) SimTasks;

/* Which verdicts count as failures. All zero is the default. */
typedef struct {
  gboolean fail_on_known;
  gboolean allow_fixed;
  gboolean no_skip;
} SimPolicy;

gboolean sim_task_counts_as_failure(const SimTask *task, SimStatus status, SimPolicy policy);

static inline gboolean sim_task_is_real(const SimTask *task) {
  return task->engine != task->system->model;
}

/* Whether it runs programs of the user's, a system's binaries or a driver, in a sealed sandbox. */
static inline gboolean sim_task_runs_programs(const SimTask *task) {
  return sim_task_is_real(task) || task->driver->real != NULL;
}
