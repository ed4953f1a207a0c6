#include "explore/real/runs.h"

#include <poll.h>

#include "batch/signals.h"
#include "batch/worker.h"

enum {
  TICK_MS = 200,
};

typedef struct {
  SimArena *arena; /* Holds its scenario. */
  SimTask task;
  SimWorker *worker;
  SimRealRunFunc done;
  gpointer data;
} Run;

struct SimRealRuns {
  const SimSearchContext *context;
  const SimTask *task;
  SimDuration timeout;
  SimSignals signals;
  GPtrArray *running;
};

static void free_run(gpointer data) {
  Run *run = data;
  sim_worker_free(run->worker);
  sim_arena_free(run->arena);
  g_free(run);
}

SimRealRuns *sim_real_runs_new(const SimSearchContext *context, const SimTask *task,
                               SimDuration timeout, GError **error) {
  SimRealRuns runs = {context, task, timeout};
  if (!sim_signals_put_off(&runs.signals, error))
    return NULL;
  runs.running = g_ptr_array_new_with_free_func(free_run);
  return g_memdup2(&runs, sizeof runs);
}

void sim_real_runs_free(SimRealRuns *runs) {
  if (runs == NULL)
    return;
  g_ptr_array_unref(runs->running);
  sim_signals_resume(&runs->signals);
  g_free(runs);
}

gboolean sim_real_runs_can_make(const SimRealRuns *runs, const SimDraft *draft) {
  g_autoptr(SimArena) arena = sim_arena_new();
  const SimScenario *scenario = sim_draft_reload(draft, runs->context, arena);
  return scenario != NULL &&
         (!sim_task_is_real(runs->task) || runs->task->system->real->unsupported(scenario) == NULL);
}

static void start(SimRealRuns *runs, const SimDraft *draft, guint64 seed, SimRealRunFunc done,
                  gpointer data) {
  Run *run = g_new(Run, 1);
  *run = (Run){sim_arena_new(), *runs->task, .done = done, .data = data};
  if (draft != NULL)
    run->task.scenario = sim_draft_reload(draft, runs->context, run->arena);
  run->task.seeds = SIM_SEEDS_GIVEN;
  run->task.seed = seed;
  run->task.repeats = 1;
  SimSlice slice = {&run->task, .count = 1, .timeout = runs->timeout};
  run->worker = sim_worker_start(&slice, &runs->signals.mask);
  g_ptr_array_add(runs->running, run);
}

void sim_real_runs_start(SimRealRuns *runs, const SimDraft *draft, guint64 seed,
                         SimRealRunFunc done, gpointer data) {
  start(runs, draft, seed, done, data);
}

void sim_real_runs_start_original(SimRealRuns *runs, SimRealRunFunc done, gpointer data) {
  start(runs, NULL, 0, done, data);
}

guint sim_real_runs_count(const SimRealRuns *runs) {
  return runs->running->len;
}

int sim_real_runs_wait(SimRealRuns *runs) {
  guint count = runs->running->len;
  g_autofree struct pollfd *fds = g_new0(struct pollfd, count + 1);
  for (guint i = 0; i < count; i++)
    fds[i] = (struct pollfd){sim_worker_fd(((Run *)runs->running->pdata[i])->worker), POLLIN};
  fds[count] = (struct pollfd){runs->signals.fd, POLLIN};
  poll(fds, count + 1, TICK_MS);

  /* A signal to the whole process group ends runs too, and those have nothing to tell. */
  int signal = sim_signals_take(&runs->signals);
  for (guint i = count; signal == 0 && i-- > 0;) {
    const Run *run = runs->running->pdata[i];
    g_auto(SimOutcome) outcome = {0};
    if (!sim_worker_poll(run->worker, &outcome))
      continue;
    ++*runs->context->runs;
    run->done(g_steal_pointer(&outcome.result), run->data);
    g_ptr_array_remove_index(runs->running, i);
  }
  return signal;
}
