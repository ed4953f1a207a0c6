#include "batch/batch.h"

#include <errno.h>
#include <poll.h>

#include "base/error.h"
#include "batch/capacity.h"
#include "batch/logs.h"
#include "batch/repeats.h"
#include "batch/signals.h"

/* How often timeouts are checked and progress is shown. */
#define TICK_MS 100

typedef struct {
  SimRepeats repeats;
  gint64 started_at;
} Entry;

typedef struct {
  const SimBatchOptions *options;
  SimTasks tasks;
  SimBatch *batch;
  Entry *entries; /* One for each task. */
  guint jobs;
  GPtrArray *workers;

  guint next_to_deal;
  GQueue unblocked; /* Entries that waited for the result of the next, and now have it. */
  guint next_to_report;
  guint64 runs_done; /* By workers that have ended. */
  guint64 runs_total;

  SimSignals signals;
} Pool;

static SimDuration timeout_for(const Pool *pool, const SimTask *task) {
  if (pool->options->timeout != 0)
    return pool->options->timeout;
  return sim_task_runs_programs(task) ? SIM_REAL_TIMEOUT : SIM_MODEL_TIMEOUT;
}

static gboolean waits_for_next(const Entry *entry) {
  return entry->repeats.task->seeds == SIM_SEEDS_FIND_LIKE_NEXT;
}

/* Returns FALSE if the entry has no slice left. */
static gboolean start_worker(Pool *pool, Entry *entry) {
  SimSlice slice;
  if (!sim_repeats_deal(&entry->repeats, pool->jobs, &slice))
    return FALSE;
  if (slice.first == 0)
    entry->started_at = g_get_monotonic_time();
  slice.timeout = timeout_for(pool, slice.task);
  slice.wanted = waits_for_next(entry) ? entry[1].repeats.sum.result : NULL;
  g_ptr_array_add(pool->workers, sim_worker_start(&slice, &pool->signals.mask));
  return TRUE;
}

static void start_workers(Pool *pool) {
  while (pool->workers->len < pool->jobs && pool->unblocked.length > 0)
    start_worker(pool, g_queue_pop_head(&pool->unblocked));
  while (pool->workers->len < pool->jobs && pool->next_to_deal < pool->tasks.len) {
    Entry *entry = &pool->entries[pool->next_to_deal];
    if (waits_for_next(entry) || !start_worker(pool, entry))
      pool->next_to_deal++;
  }
}

static void collect_workers(Pool *pool) {
  for (guint i = pool->workers->len; i-- > 0;) {
    SimWorker *worker = pool->workers->pdata[i];
    const SimSlice *slice = sim_worker_slice(worker);
    gsize index = (gsize)(slice->task - pool->tasks.items);
    Entry *entry = &pool->entries[index];
    g_auto(SimOutcome) outcome = {0};
    gboolean in_vain = slice->first >= entry->repeats.limit;
    if (!in_vain && !sim_worker_poll(worker, &outcome))
      continue;
    sim_repeats_add(&entry->repeats, slice, &outcome);
    if (index > 0 && waits_for_next(entry - 1) && sim_repeats_is_done(&entry->repeats))
      g_queue_push_tail(&pool->unblocked, entry - 1);
    pool->runs_done += slice->count;
    pool->batch->records.items[index].wall = g_get_monotonic_time() - entry->started_at;
    g_ptr_array_remove_index_fast(pool->workers, i);
  }
}

static void keep_logs(const Pool *pool, const SimRepeats *repeats, SimRecord *record) {
  if (!record->counts_as_failure || repeats->sum.logs == NULL ||
      g_hash_table_size(repeats->sum.logs) == 0)
    return;
  g_autoptr(GError) error = NULL;
  g_autofree char *folder =
      sim_logs_save(repeats->sum.logs, repeats->task, pool->options->log_dir, &error);
  record->log_dir = sim_arena_strdup(pool->batch->arena, folder);
  SimResult *result = record->result;
  if (folder == NULL)
    result->reason = sim_arena_printf(result->arena, "%s%sagent logs were lost: %s",
                                      result->reason != NULL ? result->reason : "",
                                      result->reason != NULL ? "\n" : "", error->message);
}

static void report_done_tasks(Pool *pool) {
  for (; pool->next_to_report < pool->tasks.len; pool->next_to_report++) {
    SimRepeats *repeats = &pool->entries[pool->next_to_report].repeats;
    if (!sim_repeats_is_done(repeats))
      return;
    const SimTask *task = repeats->task;
    SimRecord *record = &pool->batch->records.items[pool->next_to_report];
    record->scenario = task->scenario;
    record->version = task->version;
    record->engine = task->engine->name;
    record->disk = task->disk;
    record->driver = task->driver->real != NULL ? task->driver->real->file : NULL;
    sim_repeats_conclude(repeats, record);
    record->counts_as_failure =
        sim_task_counts_as_failure(task, record->result->status, repeats->policy);
    keep_logs(pool, repeats, record);
    sim_repeats_clear(repeats);
    if (pool->options->on_record != NULL)
      pool->options->on_record(task, record, pool->options->data);
  }
}

static void report_progress(const Pool *pool) {
  guint64 done = pool->runs_done;
  for (guint i = 0; i < pool->workers->len; i++)
    done += sim_worker_progress(pool->workers->pdata[i]);
  if (pool->options->on_progress != NULL)
    pool->options->on_progress(done, pool->runs_total, pool->options->data);
}

/* Waits for a worker, a tick or a signal. The signal is left pending. */
static gboolean wait_for_news(const Pool *pool, GError **error) {
  guint count = pool->workers->len;
  g_autofree struct pollfd *fds = g_new0(struct pollfd, count + 1);
  int timeout = count > 0 ? TICK_MS : 0;
  for (guint i = 0; i < count; i++) {
    fds[i] = (struct pollfd){sim_worker_fd(pool->workers->pdata[i]), POLLIN};
    timeout = fds[i].fd < 0 ? 0 : timeout;
  }
  fds[count] = (struct pollfd){pool->signals.fd, POLLIN};
  if (poll(fds, count + 1, timeout) < 0 && errno != EINTR)
    return sim_fail_errno(error, errno, "cannot wait for runs");
  return fds[count].revents == 0 || sim_fail(error, SIM_ERROR_CANCELLED, "interrupted");
}

static gboolean drive(Pool *pool, GError **error) {
  while (pool->next_to_report < pool->tasks.len) {
    start_workers(pool);
    report_progress(pool);
    if (!wait_for_news(pool, error))
      return FALSE;
    collect_workers(pool);
    report_done_tasks(pool);
  }
  return TRUE;
}

SimBatch *sim_batch_run(SimTasks tasks, const SimBatchOptions *options, GError **error) {
  g_autoptr(SimBatch) batch = g_new0(SimBatch, 1);
  batch->arena = sim_arena_new();
  batch->records = (SimRecords){sim_arena_array(batch->arena, SimRecord, tasks.len), tasks.len};
  Pool pool = {.options = options, .tasks = tasks, .batch = batch};
  if (!sim_signals_put_off(&pool.signals, error))
    return NULL;

  pool.jobs = sim_choose_jobs(tasks, options->jobs);
  pool.workers = g_ptr_array_new_with_free_func((GDestroyNotify)sim_worker_free);
  pool.entries = g_new0(Entry, tasks.len);
  for (guint i = 0; i < tasks.len; i++) {
    sim_repeats_init(&pool.entries[i].repeats, &tasks.items[i], options->policy);
    pool.runs_total += pool.entries[i].repeats.limit;
  }

  gboolean finished = drive(&pool, error);

  g_ptr_array_unref(pool.workers);
  g_queue_clear(&pool.unblocked);
  for (guint i = 0; i < tasks.len; i++)
    sim_repeats_clear(&pool.entries[i].repeats);
  g_free(pool.entries);
  sim_signals_resume(&pool.signals);
  return finished ? g_steal_pointer(&batch) : NULL;
}

void sim_batch_free(SimBatch *batch) {
  if (batch == NULL)
    return;
  SIM_EACH (record, batch->records)
    sim_result_free(record->result);
  sim_arena_free(batch->arena);
  g_free(batch);
}
