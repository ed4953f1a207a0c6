#include "batch/worker.h"

#include <stdatomic.h>
#include <sys/stat.h>

#include "base/error.h"
#include "batch/channel.h"
#include "batch/logs.h"
#include "batch/wire.h"
#include "runner/schedules.h"

/* A run ends itself at its timeout, and can then say where it was. It is killed only if it has not
 * done so this much later. */
#define MODEL_KILL_DELAY SIM_SECOND
#define REAL_KILL_DELAY (10 * SIM_SECOND)

/* In shared memory, so that the parent can follow the child at no cost to a run. The slice's
 * SimSeries comes after it. */
typedef struct {
  _Atomic guint64 made;
  _Atomic guint64 begun; /* Runs, counting each one of a search. */
  guint64 seed;          /* Of the last of those. */
  guint rank;            /* Of the last result that was sent. */
  gboolean halted;
} Progress;

static SimSeries *series_after(Progress *progress) {
  return (SimSeries *)(progress + 1);
}

struct SimWorker {
  SimSlice slice;
  const sigset_t *signal_mask;
  SimChannel channel; /* Its `progress` is a Progress. */
  guint64 last_begun;
  gint64 last_begun_at;
  GError *error;
};

static gboolean send_result(const SimWorker *worker, const SimResult *result) {
  const SimSlice *slice = &worker->slice;
  gboolean with_logs = sim_task_runs_programs(slice->task) &&
                       sim_task_counts_as_failure(slice->task, result->status, slice->policy);
  return sim_wire_send_result(worker->channel.write_fd, result, NULL) &&
         (!with_logs || sim_logs_send(worker->channel.write_fd, NULL));
}

static void begin_run(guint64 seed, gpointer data) {
  Progress *progress = data;
  progress->seed = seed;
  atomic_fetch_add_explicit(&progress->begun, 1, memory_order_relaxed);
}

static gboolean make_repeats(const SimWorker *worker, SimRunOptions *options) {
  const SimSlice *slice = &worker->slice;
  const SimTask *task = slice->task;
  Progress *progress = worker->channel.progress;
  for (guint64 i = 0; i < slice->count && !progress->halted; i++) {
    options->seed = task->seed + slice->first + i;
    begin_run(options->seed, progress);
    g_autoptr(SimResult) result = sim_run(options);
    gboolean is_first = slice->first + i == 0;
    guint rank = sim_series_add(series_after(progress), result, task->scenario, &task->version);
    if ((is_first || rank > progress->rank) && !send_result(worker, result))
      return FALSE;
    progress->rank = MAX(progress->rank, rank);
    progress->halted =
        result->status == SIM_STATUS_ERROR || (is_first && result->status == SIM_STATUS_SKIPPED);
    atomic_store_explicit(&progress->made, i + 1, memory_order_relaxed);
  }
  return TRUE;
}

static gboolean search_schedules(const SimWorker *worker, const SimRunOptions *options) {
  Progress *progress = worker->channel.progress;
  const SimResult *wanted = worker->slice.wanted;
  SimScheduleSearch search = {options, series_after(progress), begin_run, progress};
  g_autoptr(SimResult) result = wanted != NULL && sim_result_has_verdict(wanted)
                                    ? sim_schedules_find_like(&search, wanted)
                                    : sim_schedules_find_worst(&search);
  progress->made = 1;
  return send_result(worker, result);
}

/* The child's whole life. */
static int make_runs(SimFuseLink *link, gpointer data) {
  const SimWorker *worker = data;
  const SimSlice *slice = &worker->slice;
  const SimTask *task = slice->task;
  sigprocmask(SIG_SETMASK, worker->signal_mask, NULL);

  g_autoptr(SimStacks) stacks = sim_stacks_new();
  SimRunOptions options = {
      .scenario = task->scenario,
      .system = task->system,
      .engine = task->engine,
      .driver = task->driver,
      .version = task->version,
      .timeout = slice->timeout,
      .stacks = stacks,
      .fuse = link,
      .binaries = task->binaries,
      .log_dir = sim_task_runs_programs(task) && mkdir(SIM_LOG_DIR, 0700) == 0 ? SIM_LOG_DIR : NULL,
  };
  gboolean sent = task->seeds == SIM_SEEDS_GIVEN ? make_repeats(worker, &options)
                                                 : search_schedules(worker, &options);
  return sent ? EXIT_SUCCESS : EXIT_FAILURE;
}

SimWorker *sim_worker_start(const SimSlice *slice, const sigset_t *signal_mask) {
  SimWorker *worker = g_new0(SimWorker, 1);
  worker->slice = *slice;
  worker->signal_mask = signal_mask;
  sim_channel_open(&worker->channel, slice->task,
                   sizeof(Progress) + sim_series_size(slice->task->scenario), make_runs, worker,
                   &worker->error);
  worker->last_begun_at = g_get_monotonic_time();
  return worker;
}

void sim_worker_free(SimWorker *worker) {
  if (worker == NULL)
    return;
  sim_channel_clear(&worker->channel);
  g_clear_error(&worker->error);
  g_free(worker);
}

const SimSlice *sim_worker_slice(const SimWorker *worker) {
  return &worker->slice;
}

int sim_worker_fd(const SimWorker *worker) {
  return sim_channel_fd(&worker->channel);
}

guint64 sim_worker_progress(const SimWorker *worker) {
  const Progress *progress = worker->channel.progress;
  return progress != NULL ? progress->made : 0;
}

static gboolean is_overdue(SimWorker *worker) {
  gint64 now = g_get_monotonic_time();
  const Progress *progress = worker->channel.progress;
  guint64 begun = progress->begun;
  if (begun != worker->last_begun) {
    worker->last_begun = begun;
    worker->last_begun_at = now;
  }
  SimDuration delay =
      sim_task_runs_programs(worker->slice.task) ? REAL_KILL_DELAY : MODEL_KILL_DELAY;
  return now - worker->last_begun_at - delay > worker->slice.timeout;
}

/* Returns TRUE once the child is gone. If it ended badly, that is in the worker's `error`. */
static gboolean has_ended(SimWorker *worker) {
  sim_channel_receive(&worker->channel, &worker->error);
  if (worker->channel.child == NULL)
    return TRUE;
  if (!is_overdue(worker))
    return FALSE;
  g_clear_pointer(&worker->channel.child, sim_child_free);
  g_autofree char *timeout = sim_duration_format(worker->slice.timeout);
  sim_fail(&worker->error, SIM_ERROR_FAILED, "timed out after %s, and was killed", timeout);
  return TRUE;
}

/* Puts the child's bad end down to the run that it was making. */
static void blame_run(const SimWorker *worker, SimOutcome *outcome) {
  const SimSlice *slice = &worker->slice;
  const Progress *progress = worker->channel.progress;
  if (!outcome->halted)
    outcome->made = MIN(outcome->made + 1, slice->count);
  outcome->halted = TRUE;
  guint64 seed = slice->task->seed + slice->first + outcome->made - 1;
  if (slice->task->seeds != SIM_SEEDS_GIVEN && progress != NULL)
    seed = progress->seed;
  outcome->series->runs = MAX(outcome->series->runs, seed - slice->task->seed - slice->first + 1);
  outcome->series->failed = MIN(outcome->series->failed + 1, outcome->series->runs);

  if (outcome->rank == SIM_RANK_FAILED && outcome->result != NULL && outcome->result->seed != seed)
    return;
  sim_result_free(outcome->result);
  outcome->result = sim_result_new(SIM_STATUS_ERROR, worker->error->message);
  outcome->result->seed = seed;
  outcome->rank = SIM_RANK_FAILED;
}

gboolean sim_worker_poll(SimWorker *worker, SimOutcome *out) {
  if (!has_ended(worker))
    return FALSE;
  const SimScenario *scenario = worker->slice.task->scenario;
  out->logs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  out->result = sim_wire_receive(worker->channel.received, out->logs);
  out->series = sim_series_new(scenario);
  Progress *progress = worker->channel.progress;
  if (progress != NULL) {
    sim_series_merge(out->series, series_after(progress), scenario);
    out->rank = progress->rank;
    out->made = progress->made;
    out->halted = progress->halted;
  }
  if (worker->error == NULL && !out->halted && out->made < worker->slice.count)
    sim_fail(&worker->error, SIM_ERROR_FAILED, "the run's process exited without a result");
  if (worker->error != NULL)
    blame_run(worker, out);
  return TRUE;
}

void sim_outcome_clear(SimOutcome *outcome) {
  g_clear_pointer(&outcome->result, sim_result_free);
  g_clear_pointer(&outcome->series, g_free);
  g_clear_pointer(&outcome->logs, g_hash_table_unref);
}
