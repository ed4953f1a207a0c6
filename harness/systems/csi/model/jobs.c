/* Allocations. There is no scheduler: a job goes on the node that it names, or on the first. */
#include "base/error.h"
#include "systems/csi/model/state.h"

typedef struct {
  Co *co;
  SimAlloc *alloc;
} Exit;

static void wake_volumes(const Co *co, const SimAlloc *alloc) {
  SIM_EACH (use, alloc->uses)
    sim_cond_signal(&co_volume(co, use->volume->spec)->changed);
}

static void place(Co *co, const SimRunSpec *run, guint index) {
  SimWorld *world = co->world;
  SimNode *node = sim_world_node(world, run->node != NULL ? run->node : run->prefer);
  g_autofree char *id = g_strdup_printf("alloc-%06u", world->allocs.length + 1);
  SimAlloc *alloc = sim_world_add_alloc(world, run, index, node ? node : world->nodes.items, id);
  SIM_EACH (use, alloc->uses) {
    g_autofree char *path = g_strconcat("targets/", id, "/", use->spec->as, NULL);
    sim_use_set_target(use, path);
    CoTarget *target = sim_arena_copy(world->arena, &(CoTarget){use}, sizeof(CoTarget));
    CoPlacement *placement = co_placement(co_volume(co, use->volume->spec), alloc->node);
    placement->newest_use = use;
    g_ptr_array_add(placement->targets, target);
    g_hash_table_insert(co->targets, use, target);
  }
  wake_volumes(co, alloc);
}

gboolean co_alloc_needs_volumes(const SimAlloc *alloc) {
  return sim_alloc_is_active(alloc) || alloc->task_running;
}

static gboolean all_targets_are(const Co *co, const SimAlloc *alloc, CoState state) {
  SIM_EACH (use, alloc->uses)
    if (((const CoTarget *)g_hash_table_lookup(co->targets, use))->published.state != state)
      return FALSE;
  return TRUE;
}

void co_advance_alloc(Co *co, SimAlloc *alloc) {
  if (alloc->state == SIM_JOB_PENDING && all_targets_are(co, alloc, CO_DONE)) {
    sim_alloc_start_task(alloc);
    sim_alloc_set_state(alloc, SIM_JOB_RUNNING);
  }
}

static void end(Co *co, SimAlloc *alloc, SimJobState state) {
  sim_alloc_exit_task(alloc);
  sim_alloc_set_state(alloc, state);
  wake_volumes(co, alloc);
}

void co_fail_alloc(Co *co, SimAlloc *alloc) {
  if (sim_alloc_is_active(alloc))
    end(co, alloc, SIM_JOB_FAILED);
}

static void exit_task(gpointer data) {
  const Exit *exit = data;
  end(exit->co, exit->alloc, SIM_JOB_STOPPED);
}

static void stop(Co *co, SimAlloc *alloc) {
  if (!sim_alloc_is_active(alloc))
    return;
  if (!alloc->task_running || alloc->run->stop_delay == 0) {
    end(co, alloc, SIM_JOB_STOPPED);
    return;
  }
  sim_alloc_set_state(alloc, SIM_JOB_STOPPING);
  sim_spawn_after(co->scope, alloc->run->stop_delay, exit_task,
                  g_memdup2(&(Exit){co, alloc}, sizeof(Exit)), g_free);
}

static void stop_all(Co *co, const SimJobSpec *spec) {
  const GPtrArray *places = sim_world_job(co->world, spec)->places;
  for (guint index = 0; index < places->len; index++)
    stop(co, places->pdata[index]);
}

void co_run_job(Co *co, const SimRunSpec *run) {
  stop_all(co, run->job);
  for (guint index = 0; index < run->count; index++)
    place(co, run, index);
}

gboolean co_stop_job(Co *co, const SimJobRef *ref, GError **error) {
  if (sim_world_job(co->world, ref->spec)->run == NULL)
    return sim_fail(error, SIM_ERROR_REFUSED, "%s has not been run", ref->spec->name);
  if (sim_job_ref_is_whole(ref)) {
    stop_all(co, ref->spec);
    return TRUE;
  }
  g_autoptr(GPtrArray) allocs = sim_world_select_active(co->world, ref);
  for (guint i = 0; i < allocs->len; i++) {
    SimAlloc *alloc = allocs->pdata[i];
    stop(co, alloc);
    place(co, alloc->run, alloc->index);
  }
  return TRUE;
}

gboolean co_crash_job(Co *co, const SimJobRef *ref, GError **error) {
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(co->world, ref);
  gboolean found = FALSE;
  for (guint i = 0; i < allocs->len; i++) {
    SimAlloc *alloc = allocs->pdata[i];
    if (alloc->task_running) {
      end(co, alloc, SIM_JOB_FAILED);
      found = TRUE;
    }
  }
  return found || sim_fail(error, SIM_ERROR_REFUSED, "%s has no running task", ref->spec->name);
}
