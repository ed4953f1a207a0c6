#include "explore/explore.h"

#include <poll.h>
#include <stdlib.h>

#include "base/error.h"
#include "batch/signals.h"
#include "explore/search_worker.h"
#include "world/node.h"

enum {
  TICK_MS = 100,
};

/* A worker that is still at work this long after the budget is stuck in one run. */
#define KILL_DELAY SIM_SECOND

typedef struct {
  const SimExploreOptions *options;
  SimExploration *exploration;
  gint64 began;
  SIM_LIST(SimSearchWorker) workers;
  SimSignals signals;
} Search;

static void add_folders(SimWorld *world, const char *const *environment G_GNUC_UNUSED,
                        gpointer data) {
  GHashTable *folders = data;
  SIM_EACH (node, world->nodes) {
    g_auto(GStrv) names = NULL;
    if (sim_root_list(node->root, "", &names) == 0)
      for (GStrv name = names; *name != NULL; name++)
        g_hash_table_add(folders, g_strdup(*name));
  }
}

static SimSteps without_breaks(SimArena *arena, SimSteps steps) {
  SimSteps kept = {sim_arena_array(arena, SimStep, steps.len)};
  SIM_EACH (step, steps) {
    if (step->verb == SIM_VERB_BREAK)
      continue;
    kept.items[kept.len] = *step;
    kept.items[kept.len++].parallel = without_breaks(arena, step->parallel);
  }
  return kept;
}

/* Runs the original to its last step, and looks at what the system has put in each node's root. A
 * `break` that is not healed by then would fail or hang that look. */
static GStrv find_folders(const SimSearchContext *context) {
  g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(SimArena) arena = sim_arena_new();
  SimScenario unbroken = *context->original;
  unbroken.steps = without_breaks(arena, unbroken.steps);
  SimRunOptions options = sim_search_context_options(context, &unbroken, 0);
  options.pause = add_folders;
  options.pause_data = folders;
  options.pause_after = unbroken.steps.len;
  sim_result_free(sim_run(&options));

  guint count = 0;
  g_autofree GStrv names = (GStrv)g_hash_table_get_keys_as_array(folders, &count);
  qsort(names, count, sizeof *names, sim_compare_strings);
  return g_strdupv(names);
}

/* Brings the exploration up to date with the workers. */
static gboolean take_stock(Search *search, GError **error) {
  SimExploration *exploration = search->exploration;
  exploration->runs = exploration->judged = exploration->errors = 0;
  exploration->covered = search->options->faults;
  gboolean well = TRUE;
  SIM_EACH (worker, search->workers) {
    well = sim_search_worker_collect(worker, exploration->findings, well ? error : NULL) && well;
    const SimProgress *progress = worker->channel.progress;
    exploration->runs += progress->runs;
    exploration->judged += progress->judged;
    exploration->errors += progress->errors;
    exploration->covered = MIN(exploration->covered, progress->covered);
  }
  sim_findings_keep_best(exploration->findings);
  exploration->elapsed = g_get_monotonic_time() - search->began;
  return well;
}

/* Waits for a worker, a tick or a signal. Returns FALSE if no worker is left to wait for. */
static gboolean wait_for_news(Search *search) {
  g_autofree struct pollfd *fds = g_new0(struct pollfd, search->workers.len + 1);
  guint count = 0;
  SIM_EACH (worker, search->workers)
    if (sim_channel_fd(&worker->channel) >= 0)
      fds[count++] = (struct pollfd){sim_channel_fd(&worker->channel), POLLIN};
  if (count == 0)
    return FALSE;
  fds[count] = (struct pollfd){search->signals.fd, POLLIN};
  poll(fds, count + 1, TICK_MS);
  search->exploration->signal = sim_signals_take(&search->signals);
  return TRUE;
}

static gboolean follow_workers(Search *search, GError **error) {
  const SimExploreOptions *options = search->options;
  SimExploration *exploration = search->exploration;
  while (exploration->signal == 0 && exploration->elapsed < options->budget + KILL_DELAY &&
         wait_for_news(search)) {
    if (!take_stock(search, error))
      return FALSE;
    if (options->on_progress != NULL)
      options->on_progress(exploration, options->data);
  }
  return TRUE;
}

static gboolean start_workers(Search *search, const SimTask *task, const SimSearchContext *context,
                              const SimResult *healthy, GError **error) {
  const SimExploreOptions *options = search->options;
  for (guint i = 0; i < options->jobs; i++) {
    SimSearchWorker *worker = &search->workers.items[search->workers.len++];
    *worker = (SimSearchWorker){*context, healthy,
                                .options = {
                                    .faults = options->faults,
                                    .random_runs = (options->random_runs + i) / options->jobs,
                                    .seed = task->seed,
                                    .shard = options->shard,
                                    .n_shards = options->n_shards,
                                    .worker = i,
                                    .n_workers = options->jobs,
                                }};
    if (!sim_search_worker_start(worker, task, error))
      return FALSE;
  }
  return TRUE;
}

SimSearchContext sim_explore_context(const SimTask *task, const SimExploreOptions *options,
                                     _Atomic guint64 *runs) {
  return (SimSearchContext){
      .original = task->scenario,
      .system = task->system,
      .driver = task->driver,
      .dialects = options->dialects,
      .version = task->version,
      .folder = options->folder,
      .deadline = g_get_monotonic_time() + options->budget,
      .runs = runs,
  };
}

SimExploration *sim_explore(const SimTask *task, const SimExploreOptions *options, GError **error) {
  g_autoptr(SimStacks) stacks = sim_stacks_new();
  _Atomic guint64 own_runs = 0;
  Search search = {options, .began = g_get_monotonic_time()};
  SimSearchContext context = sim_explore_context(task, options, &own_runs);
  context.stacks = stacks;
  g_autoptr(SimResult) healthy = sim_search_context_run(&context, context.original, 0);
  if (!sim_search_context_check_health(&context, healthy, error))
    return NULL;
  g_auto(GStrv) folders = context.folders = find_folders(&context);
  if (!sim_signals_put_off(&search.signals, error))
    return NULL;

  SimExploration *exploration = search.exploration = sim_exploration_new();
  g_autofree SimSearchWorker *workers = search.workers.items =
      g_new0(SimSearchWorker, options->jobs);
  if (start_workers(&search, task, &context, healthy, &exploration->failure))
    follow_workers(&search, &exploration->failure);

  SIM_EACH (worker, search.workers)
    sim_channel_clear(&worker->channel);
  sim_signals_resume(&search.signals);
  return exploration;
}

SimExploration *sim_exploration_new(void) {
  SimExploration *exploration = g_new0(SimExploration, 1);
  exploration->findings = g_ptr_array_new_with_free_func((GDestroyNotify)sim_finding_free);
  return exploration;
}

void sim_exploration_free(SimExploration *exploration) {
  if (exploration == NULL)
    return;
  g_ptr_array_unref(exploration->findings);
  g_clear_error(&exploration->failure);
  g_free(exploration);
}
