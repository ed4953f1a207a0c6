#include "systems/mesos/model/host.h"

#include <errno.h>

#include "systems/mesos/model/paths.h"

void mesos_note(const MesosHost *host, const MesosEntry *entry, const char *format, ...) {
  if (sim_cancelled(host->sched))
    return;
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  sim_world_note(host->world, host->node, entry != NULL ? entry->volume : NULL, "%s", text);
}

gboolean mesos_abort(MesosHost *host, GError **error, const char *format, ...) {
  if (!sim_cancelled(host->sched)) {
    va_list args;
    va_start(args, format);
    g_autofree char *why = g_strdup_vprintf(format, args);
    va_end(args);
    host->halt(host->data, MESOS_HALT_AGENT, why);
  }
  return mesos_cancelled(error);
}

gboolean mesos_fail_errno(GError **error, int errnum, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  return sim_fail(error, SIM_ERROR_REFUSED, "%s: %s", text, g_strerror(errnum));
}

gboolean mesos_cancelled(GError **error) {
  return sim_fail(error, SIM_ERROR_CANCELLED, "cancelled");
}

gboolean mesos_exists(const MesosHost *host, const char *path) {
  return sim_root_stat(host->node->root, path, NULL) == 0;
}

GPtrArray *mesos_list_ids(const MesosHost *host, const char *dir, const char *suffix,
                          GError **error) {
  g_auto(GStrv) names = NULL;
  int errnum = sim_root_list(host->node->root, dir, &names);
  if (errnum != 0 && errnum != ENOENT) {
    mesos_fail_errno(error, errnum, "cannot list %s", dir);
    return NULL;
  }

  g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
  for (char **name = names; name != NULL && *name != NULL; name++) {
    if (!g_str_has_suffix(*name, suffix))
      continue;
    g_autofree char *stem = g_strndup(*name, strlen(*name) - strlen(suffix));
    char *id = mesos_path_decode(stem);
    if (id == NULL) {
      sim_fail(error, SIM_ERROR_REFUSED, "%s/%s is not an encoded ID", dir, *name);
      return NULL;
    }
    g_ptr_array_add(ids, id);
  }
  return g_steal_pointer(&ids);
}

/* Counted, because the jobs go on after the first failure has sent the caller on its way. */
typedef struct {
  MesosHost *host;
  MesosJobFunc func;
  gpointer data;
  guint n_left;
  GError *failure;
  SimCond progress;
} Batch;

typedef struct {
  Batch *batch;
  gpointer item;
} Job;

static void batch_clear(gpointer data) {
  Batch *batch = data;
  g_clear_error(&batch->failure);
}

static void batch_unref(Batch *batch) {
  g_rc_box_release_full(batch, batch_clear);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Batch, batch_unref)

static void job_free(gpointer data) {
  Job *job = data;
  batch_unref(job->batch);
  g_free(job);
}

static void job_run(gpointer data) {
  Job *job = data;
  Batch *batch = job->batch;
  g_autoptr(GError) error = NULL;
  if (!batch->func(job->item, batch->data, &error) && batch->failure == NULL)
    batch->failure = g_steal_pointer(&error);
  if (--batch->n_left == 0 || batch->failure != NULL)
    sim_cond_signal(&batch->progress);
}

gboolean mesos_for_all(MesosHost *host, const GPtrArray *items, MesosJobFunc func, gpointer data,
                       GError **error) {
  if (sim_cancelled(host->sched))
    return mesos_cancelled(error);
  if (items->len <= 1)
    return items->len == 0 || func(items->pdata[0], data, error);

  g_autoptr(Batch) batch = g_rc_box_new(Batch);
  *batch = (Batch){.host = host, .func = func, .data = data, .n_left = items->len};
  for (guint i = 0; i < items->len; i++) {
    Job job = {g_rc_box_acquire(batch), items->pdata[i]};
    sim_spawn(host->process, job_run, g_memdup2(&job, sizeof job), job_free);
  }

  if (sim_cond_wait(host->sched, &batch->progress, SIM_FOREVER) == SIM_CANCELLED)
    return mesos_cancelled(error);
  if (batch->failure == NULL)
    return TRUE;
  g_propagate_error(error, g_error_copy(batch->failure));
  return FALSE;
}
