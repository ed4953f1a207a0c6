#include "world/job.h"

#include "world/node.h"
#include "world/path.h"
#include "world/task_mount.h"
#include "world/volume.h"

SimJob *sim_world_job(const SimWorld *world, const SimJobSpec *spec) {
  return spec != NULL ? &world->jobs.items[spec->index] : NULL;
}

void sim_job_submit(SimJob *job, const SimRunSpec *run) {
  for (guint index = 0; index < job->places->len; index++) {
    SimAlloc *alloc = job->places->pdata[index];
    if (alloc == NULL || alloc->superseded_by != NULL || sim_alloc_is_active(alloc))
      continue;
    /* A system may see no reason to do finished work again, unless the job was stopped since. */
    if (!(alloc->state == SIM_JOB_COMPLETE && job->wanted && run->batch))
      alloc->superseded_by = run;
  }
  job->run = run;
  job->wanted = TRUE;
}

void sim_job_take_back(SimJob *job, const SimRunSpec *run, const SimJob *before) {
  job->run = before->run;
  job->wanted = before->wanted;
  for (guint index = 0; index < job->places->len; index++) {
    SimAlloc *alloc = job->places->pdata[index];
    if (alloc != NULL && alloc->superseded_by == run)
      alloc->superseded_by = NULL;
  }
}

void sim_job_withdraw(SimJob *job) {
  job->wanted = FALSE;
}

SimAlloc *sim_job_newest_alloc(const SimJob *job, guint index) {
  return index < job->places->len ? job->places->pdata[index] : NULL;
}

guint sim_job_n_places(const SimJob *job) {
  if (job->run == NULL)
    return 0;
  return job->run->global ? MAX(job->places->len, 1) : job->run->count;
}

guint sim_job_place_on(const SimJob *job, const SimNode *node) {
  for (guint index = 0; index < job->places->len; index++) {
    const SimAlloc *alloc = job->places->pdata[index];
    if (alloc == NULL || alloc->node == node)
      return index;
  }
  return job->places->len;
}

gboolean sim_job_has_left_place(const SimJob *job, guint index) {
  if (job->run == NULL || !job->run->global || job->run->node == NULL)
    return FALSE;
  guint kept = sim_job_place_on(job, sim_world_node(job->world, job->run->node));
  return index != kept && kept < job->places->len;
}

SimJobState sim_job_place_state(const SimJob *job, guint index) {
  const SimAlloc *alloc = sim_job_newest_alloc(job, index);
  gboolean wanted =
      job->wanted && index < sim_job_n_places(job) && !sim_job_has_left_place(job, index);
  if (alloc == NULL)
    return wanted ? SIM_JOB_PENDING : SIM_JOB_STOPPED;

  /* An allocation that a later submission has left behind does not speak for the job. */
  gboolean vacant =
      !sim_alloc_is_live(alloc) &&
      (alloc->superseded_by != NULL || (alloc->state == SIM_JOB_STOPPED && alloc->run != job->run));
  return wanted && vacant ? SIM_JOB_PENDING : alloc->state;
}

SimJobState sim_job_state(const SimJob *job) {
  static const guint urgency[] = {
      [SIM_JOB_STOPPED] = 1, [SIM_JOB_COMPLETE] = 2, [SIM_JOB_RUNNING] = 3, [SIM_JOB_STOPPING] = 4,
      [SIM_JOB_PENDING] = 5, [SIM_JOB_UNKNOWN] = 6,  [SIM_JOB_LOST] = 7,    [SIM_JOB_FAILED] = 8,
  };
  SimJobState state = job->run != NULL ? SIM_JOB_STOPPED : SIM_JOB_NONE;
  for (guint index = 0; index < sim_job_n_places(job); index++) {
    SimJobState place = sim_job_place_state(job, index);
    if (urgency[place] > urgency[state])
      state = place;
  }
  return state;
}

static void add_backings(GHashTable *backings, const SimVolume *volume) {
  if (volume == NULL)
    return;
  g_hash_table_add(backings, volume->declared);
  g_hash_table_add(backings, volume->actual);
}

static void add_asked_backings(GHashTable *backings, const SimJob *job, const SimMountSpec *mount) {
  for (guint index = 0; index < (mount->per_alloc ? sim_job_n_places(job) : 1); index++)
    add_backings(backings, sim_world_volume_for(job->world, job->spec, mount, index));
  if (mount->group != NULL)
    SIM_EACH (volume, job->world->volumes)
      if (g_strcmp0(volume->spec->group, mount->group) == 0)
        add_backings(backings, volume);
}

GHashTable *sim_job_backings(const SimJob *job) {
  GHashTable *backings = g_hash_table_new(NULL, NULL);
  if (job->run != NULL)
    SIM_EACH (mount, job->run->mounts)
      add_asked_backings(backings, job, mount);
  for (guint index = 0; index < job->places->len; index++)
    for (const SimAlloc *alloc = job->places->pdata[index]; alloc != NULL; alloc = alloc->previous)
      SIM_EACH (use, alloc->uses)
        add_backings(backings, use->volume);
  return backings;
}

gboolean sim_job_ref_covers(const SimJobRef *ref, const SimAlloc *alloc) {
  return alloc->job->spec->index == ref->spec->index &&
         (!ref->index.given || ref->index.value == alloc->index) &&
         (ref->generation == 0 || ref->generation == alloc->generation);
}

GPtrArray *sim_world_select_allocs(const SimWorld *world, const SimJobRef *ref) {
  const SimJob *job = sim_world_job(world, ref->spec);
  guint first = ref->index.given ? (guint)ref->index.value : 0;
  guint end = ref->index.given ? first + 1 : sim_job_n_places(job);

  GPtrArray *allocs = g_ptr_array_new();
  for (guint index = first; index < end; index++) {
    SimAlloc *alloc = sim_job_newest_alloc(job, index);
    while (alloc != NULL && ref->generation != 0 && alloc->generation != ref->generation)
      alloc = alloc->previous;
    if (alloc != NULL)
      g_ptr_array_add(allocs, alloc);
  }
  return allocs;
}

GPtrArray *sim_world_select_active(const SimWorld *world, const SimJobRef *ref) {
  GPtrArray *allocs = sim_world_select_allocs(world, ref);
  for (guint i = allocs->len; i-- > 0;)
    if (!sim_alloc_is_active(allocs->pdata[i]))
      g_ptr_array_remove_index(allocs, i);
  return allocs;
}

SimVolume *sim_world_volume_for(const SimWorld *world, const SimJobSpec *job,
                                const SimMountSpec *mount, guint index) {
  if (!mount->per_alloc)
    return sim_world_volume(world, mount->volume);
  g_autofree char *id = g_strdup_printf("%s[%u]", mount->source, index);
  return sim_world_find_volume(world, job->namespace, id);
}

static void name_alloc(SimAlloc *alloc) {
  SimArena *arena = alloc->job->world->arena;
  g_autoptr(GString) name = g_string_new(alloc->job->spec->name);
  if (alloc->run->count > 1 || alloc->run->global || alloc->index > 0)
    g_string_append_printf(name, ".%u", alloc->index);
  if (alloc->generation > 1)
    g_string_append_printf(name, "@%u", alloc->generation);
  alloc->name = sim_arena_strdup(arena, name->str);

  g_string_append_c(g_string_prepend_c(name, '<'), '>');
  alloc->label = sim_arena_strdup(arena, name->str);
}

static void add_uses(SimAlloc *alloc) {
  SimWorld *world = alloc->job->world;
  alloc->uses.items = sim_arena_array(world->arena, SimUse, alloc->run->mounts.len);
  SIM_EACH (mount, alloc->run->mounts) {
    SimUse *use = &alloc->uses.items[alloc->uses.len++];
    *use = (SimUse){
        .alloc = alloc,
        .spec = mount,
        .volume = sim_world_volume_for(world, alloc->job->spec, mount, alloc->index),
        .link.data = use,
    };
  }
}

static void log_task(const SimAlloc *alloc, const char *text) {
  sim_log_change(&alloc->job->world->log,
                 &(SimEvent){
                     .kind = SIM_EVENT_TASK,
                     .node = alloc->node != NULL ? alloc->node->name : NULL,
                     .alloc = alloc->name,
                     .text = text,
                 });
}

SimAlloc *sim_world_add_alloc(SimWorld *world, const SimRunSpec *run, guint index, SimNode *node,
                              const char *id) {
  SimJob *job = sim_world_job(world, run->job);
  SimAlloc *previous = sim_job_newest_alloc(job, index);
  guint generation = previous != NULL ? previous->n_generations + 1 : 1;
  SimAlloc *alloc = sim_arena_array(world->arena, SimAlloc, 1);
  *alloc = (SimAlloc){
      .job = job,
      .run = run,
      .index = index,
      .generation = generation,
      .n_generations = generation,
      .previous = previous,
      .node = node,
      .link.data = alloc,
      .node_link.data = alloc,
  };
  name_alloc(alloc);
  alloc->id =
      id != NULL ? sim_arena_strdup(world->arena, id) : sim_path_part_for(world, alloc->label);
  add_uses(alloc);

  if (index >= job->places->len)
    g_ptr_array_set_size(job->places, (gint)index + 1);
  job->places->pdata[index] = alloc;
  g_queue_push_tail_link(&world->allocs, &alloc->link);
  if (node != NULL)
    g_queue_push_tail_link(&node->allocs, &alloc->node_link);
  g_hash_table_insert(world->allocs_by_id, (gpointer)alloc->id, alloc);
  g_hash_table_insert(world->allocs_by_label, (gpointer)alloc->label, alloc);
  sim_alloc_set_state(alloc, SIM_JOB_PENDING);
  return alloc;
}

SimAlloc *sim_world_find_alloc(const SimWorld *world, const char *id) {
  return g_hash_table_lookup(world->allocs_by_id, id);
}

/* An allocation that has come back speaks for its place again once its replacement is stopped. */
static void restore_place(SimJob *job, guint index) {
  SimAlloc *newest = job->places->pdata[index];
  if (sim_alloc_is_active(newest))
    return;
  for (SimAlloc *next = newest; next->previous != NULL; next = next->previous) {
    SimAlloc *alloc = next->previous;
    if (alloc->state != SIM_JOB_RUNNING)
      continue;
    next->previous = alloc->previous;
    alloc->previous = newest;
    alloc->n_generations = newest->n_generations;
    job->places->pdata[index] = alloc;
    return;
  }
}

void sim_alloc_set_state(SimAlloc *alloc, SimJobState state) {
  if (alloc->state == state)
    return;
  SimWorld *world = alloc->job->world;
  world->n_stopping += (state == SIM_JOB_STOPPING) - (alloc->state == SIM_JOB_STOPPING);
  alloc->job->has_reconnected |= alloc->state == SIM_JOB_UNKNOWN && state == SIM_JOB_RUNNING;
  alloc->state = state;
  alloc->state_since = sim_now(world->sched);
  log_task(alloc, sim_name_of(&sim_job_state_names, state));
  if (alloc->job->has_reconnected)
    restore_place(alloc->job, alloc->index);
}

gboolean sim_alloc_is_active(const SimAlloc *alloc) {
  return alloc->state == SIM_JOB_PENDING || alloc->state == SIM_JOB_RUNNING ||
         alloc->state == SIM_JOB_UNKNOWN;
}

gboolean sim_alloc_is_live(const SimAlloc *alloc) {
  return sim_alloc_is_active(alloc) || alloc->state == SIM_JOB_STOPPING;
}

void sim_use_set_target(SimUse *use, const char *target) {
  g_assert(!use->alloc->task_running);
  use->target = sim_arena_intern(use->alloc->job->world->arena, target);
}

void sim_alloc_start_task(SimAlloc *alloc) {
  if (alloc->task_running)
    return;
  SimWorld *world = alloc->job->world;
  alloc->task_running = TRUE;
  SIM_EACH (use, alloc->uses)
    if (use->target != NULL)
      sim_use_bind(use);
  log_task(alloc, "task started");
  alloc->started_turn = world->log.turns;
  if (world->observer.task_started != NULL)
    world->observer.task_started(world->observer.data, alloc);
}

void sim_alloc_exit_task(SimAlloc *alloc) {
  if (!alloc->task_running)
    return;
  alloc->task_running = FALSE;
  SIM_EACH (use, alloc->uses)
    if (use->target != NULL)
      sim_use_unbind(use);
  log_task(alloc, "task exited");
}
