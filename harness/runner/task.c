#include "runner/task.h"

#include <errno.h>

#include "runner/access.h"
#include "world/node.h"
#include "world/volume.h"

typedef struct {
  SimPendingStep pending;
  const SimUse *use;
  SimCond ended;
} Write;

static SimUse *pick_use(const SimWorld *world, SimAlloc *alloc, const SimSelector *selector) {
  const SimVolume *volume = sim_world_volume(world, selector->volume);
  SIM_EACH (use, alloc->uses)
    if (use->target != NULL && (volume == NULL || use->volume == volume) &&
        (selector->as == NULL || g_strcmp0(use->spec->as, selector->as) == 0))
      return use;
  return NULL;
}

GPtrArray *sim_runner_select_uses(SimRunner *runner, const SimSelector *selector,
                                  char **out_problem) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(runner->world, &selector->job);
  g_autoptr(GPtrArray) uses = g_ptr_array_new();
  for (guint i = 0; i < allocs->len; i++) {
    SimAlloc *alloc = allocs->pdata[i];
    if (selector->node != NULL && alloc->node != sim_world_node(runner->world, selector->node))
      continue;
    if (!alloc->task_running) {
      *out_problem = g_strdup_printf("job %s has no running task: it is %s", alloc->name,
                                     sim_name_of(&sim_job_state_names, alloc->state));
      return NULL;
    }
    SimUse *use = pick_use(runner->world, alloc, selector);
    if (use != NULL)
      g_ptr_array_add(uses, use);
  }

  if (uses->len > 0)
    return g_steal_pointer(&uses);
  const char *job = selector->job.spec->name;
  if (allocs->len == 0)
    *out_problem = g_strdup_printf("job %s has no running task: it is not placed", job);
  else if (selector->node != NULL)
    *out_problem = g_strdup_printf("job %s has no such mount on %s", job, selector->node->name);
  else
    *out_problem = g_strdup_printf("the task of job %s has no such mount", job);
  return NULL;
}

static int stat_bind(SimAccess *access) {
  return sim_root_stat(access->bind, "", NULL);
}

static int read_path(SimAccess *access) {
  return sim_root_read(access->bind, access->path, access->data);
}

/* The task may exit while the access waits. */
static int access_bind(SimRunner *runner, const SimUse *use, SimAccess access) {
  if (use->bind == NULL)
    return use->bind_errnum;
  g_autoptr(SimRoot) bind = sim_root_ref(use->bind);
  access.bind = bind;
  return sim_runner_access(runner, &access);
}

int sim_runner_look(SimRunner *runner, const SimUse *use) {
  return access_bind(runner, use, (SimAccess){.perform = stat_bind});
}

int sim_runner_read(SimRunner *runner, const SimUse *use, const char *file, char **out_data) {
  return access_bind(
      runner, use,
      (SimAccess){.path = file != NULL ? file : "", .perform = read_path, .data = out_data});
}

static int write_file(const SimUse *use, const SimStep *step) {
  if (use->bind == NULL)
    return use->bind_errnum;
  g_autoptr(SimRoot) bind = sim_root_ref(use->bind);
  const char *path = step->file != NULL ? step->file : "";
  int failure = sim_root_write(bind, path, step->data, step->sync);
  if (failure != ENOENT || strchr(path, '/') == NULL)
    return failure;

  g_autofree char *parent = g_path_get_dirname(path);
  failure = sim_root_mkdir_all(bind, parent, 0755);
  return failure != 0 ? failure : sim_root_write(bind, path, step->data, step->sync);
}

static void note_write(const SimUse *use, const SimStep *step, int result) {
  const SimMount *mount = use->mount;
  const char *file = step->file != NULL ? step->file : SIM_DEVICE_FILE;
  if (mount == NULL || mount->backing == NULL)
    return;
  if (result == 0)
    sim_backing_note_write(mount->backing, file, step->data);
  if (result != 0 ? result != EROFS : !step->sync)
    sim_backing_doubt_writes(mount->backing, file);
}

static void write_and_judge(gpointer data) {
  Write *write = data;
  SimRunner *runner = write->pending.runner;
  const SimStep *step = write->pending.step;
  const SimUse *use = write->use;
  int result = write_file(use, step);
  if (sim_cancelled(runner->sched))
    return;

  note_write(use, step, result);
  if (result != step->errnum)
    sim_rules_fail_step(
        runner->rules,
        (SimViolationSite){.node = use->alloc->node,
                           .backing = use->volume != NULL ? use->volume->actual : NULL,
                           .job = use->alloc->job},
        "job %s should get %s from writing %s, but got %s", use->alloc->name,
        sim_access_describe(step->errnum), step->file != NULL ? step->file : "its device",
        sim_access_describe(result));
  sim_pending_step_end(&write->pending);
  sim_cond_signal(&write->ended);
}

gboolean sim_runner_write(SimRunner *runner, const SimStep *step) {
  g_autofree char *problem = NULL;
  g_autoptr(GPtrArray) uses = sim_runner_select_uses(runner, &step->select, &problem);
  if (uses == NULL) {
    sim_rules_fail_step(runner->rules, sim_runner_site(runner, step), "%s", problem);
    return TRUE;
  }

  for (guint i = 0; i < uses->len; i++) {
    Write *write = sim_arena_array(runner->world->arena, Write, 1);
    write->use = uses->pdata[i];
    sim_pending_step_begin(&write->pending, runner, step);
    sim_spawn(runner->background, write_and_judge, write, NULL);

    SimDuration timeout = sim_runner_disk_timeout(runner);
    SimWake wake = sim_cond_wait(runner->sched, &write->ended, timeout > 0 ? timeout : SIM_FOREVER);
    if (wake == SIM_CANCELLED)
      return FALSE;
    if (wake == SIM_TIMED_OUT)
      sim_world_note(runner->world, write->use->alloc->node, write->use->volume,
                     "the write of job %s hangs", write->use->alloc->name);
  }
  return TRUE;
}
