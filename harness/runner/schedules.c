#include "runner/schedules.h"

#include "runner/comparison.h"

enum {
  FEWEST_SCHEDULES = 4,
  MOST_SCHEDULES = 100,
  /* No schedule starts once so much work is done; see SimResult. */
  MOST_WORK = 50000,

  /* By how much both limits grow before it is said that the model lacks something. */
  EFFORT_FOR_KNOWN_BUG = 20,
  EFFORT_FOR_OUTCOME = 50,
};

typedef struct {
  const SimScheduleSearch *search;
  guint64 made;
  guint64 work;
} Spent;

static gboolean allows_another(const Spent *spent, guint64 effort) {
  return spent->made < FEWEST_SCHEDULES ||
         (spent->made < MOST_SCHEDULES * effort && spent->work < MOST_WORK * effort);
}

static SimResult *run_on(const SimScheduleSearch *search, guint64 seed, SimFuseLink *fuse) {
  SimRunOptions options = *search->run;
  options.seed = seed;
  options.fuse = fuse;
  if (search->on_run != NULL)
    search->on_run(seed, search->data);
  return sim_run(&options);
}

static SimResult *run_next(Spent *spent, guint *out_rank) {
  const SimScheduleSearch *search = spent->search;
  SimResult *result = run_on(search, spent->made++, NULL);
  spent->work += result->work;
  *out_rank = sim_series_add(search->series, result, search->run->scenario, &search->run->version);
  return result;
}

/* Takes the run that was chosen in memory, and returns it as it goes on the disk asked for. */
static SimResult *run_on_disk(const SimScheduleSearch *search, SimResult *chosen) {
  if (search->run->fuse == NULL || !sim_result_has_verdict(chosen))
    return chosen;
  g_autoptr(SimResult) in_memory = chosen;
  SimResult *result = run_on(search, in_memory->seed, search->run->fuse);
  if (sim_result_has_verdict(result) &&
      sim_results_distance(search->run->scenario, in_memory, result) != 0) {
    result->status = SIM_STATUS_ERROR;
    result->reason = "the same schedule has one outcome on the fuse disk, and another in memory";
  }
  return result;
}

static guint64 effort_for_worst(const SimScheduleSearch *search) {
  const SimRunOptions *run = search->run;
  gboolean in_doubt =
      search->series->failed == 0 &&
      sim_series_missing_bug(search->series, run->scenario, &run->version, TRUE) != NULL;
  return in_doubt ? EFFORT_FOR_KNOWN_BUG : 1;
}

SimResult *sim_schedules_find_worst(const SimScheduleSearch *search) {
  Spent spent = {search};
  SimResult *worst = NULL;
  guint worst_rank = 0;
  gboolean going = TRUE;
  do {
    guint rank = 0;
    g_autoptr(SimResult) result = run_next(&spent, &rank);
    going = sim_result_has_verdict(result);
    if (worst == NULL || rank > worst_rank) {
      sim_result_free(worst);
      worst = g_steal_pointer(&result);
      worst_rank = rank;
    }
  } while (going && allows_another(&spent, effort_for_worst(search)));
  return run_on_disk(search, worst);
}

void sim_schedules_run_each(const SimRunOptions *run, void (*take)(SimResult *, gpointer data),
                            gpointer data) {
  SimScheduleSearch search = {run};
  Spent spent = {&search};
  for (gboolean going = TRUE; going && allows_another(&spent, 1);) {
    SimResult *result = run_on(&search, spent.made++, NULL);
    spent.work += result->work;
    going = sim_result_has_verdict(result);
    take(result, data);
  }
}

SimResult *sim_schedules_find_like(const SimScheduleSearch *search, const SimResult *wanted) {
  Spent spent = {search};
  g_autoptr(SimResult) closest = NULL;
  guint64 least = G_MAXUINT64;
  do {
    guint rank = 0;
    g_autoptr(SimResult) result = run_next(&spent, &rank);
    if (!sim_result_has_verdict(result))
      return g_steal_pointer(&result);
    guint64 distance = sim_results_distance(search->run->scenario, result, wanted);
    if (distance < least) {
      sim_result_free(closest);
      closest = g_steal_pointer(&result);
      least = distance;
    }
  } while (least > 0 && allows_another(&spent, EFFORT_FOR_OUTCOME));
  return run_on_disk(search, g_steal_pointer(&closest));
}
