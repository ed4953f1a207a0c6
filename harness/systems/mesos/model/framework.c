#include "systems/mesos/model/framework.h"

#include "systems/mesos/model/offers.h"
#include "systems/mesos/model/task.h"

#define FIRST_RELAUNCH_DELAY SIM_SECOND
#define LAST_RELAUNCH_DELAY SIM_MINUTE

/* One of the tasks that a job asks for, whichever allocation fills it. */
typedef struct {
  MesosFramework *framework;
  guint job; /* The index of its job. */
  guint index;
  const SimRunSpec *run; /* NULL if the job no longer wants it. */
  MesosTask *task;       /* Until its end is reported. */
  gboolean due;          /* It needs a new task; see set_due(). */
  SimDuration relaunch_delay;
  SimTime not_before;
  GQueue *queue; /* Where it waits, or NULL. */
  GList link;
} Place;

struct MesosFramework {
  MesosMaster *master;
  SimScope *scope;
  GPtrArray *jobs; /* For each job's index, an array of Place. */
  GTree *due;      /* Its keys are each Place that is due, in the order of `jobs`. */
  GQueue to_try;   /* Of Place. */
  GQueue freed;    /* Of MesosEntry, whose waiting places are to be tried. */
  gboolean in_a_round;
};

static int compare_places(gconstpointer a, gconstpointer b) {
  const Place *left = a;
  const Place *right = b;
  return left->job != right->job ? (int)left->job - (int)right->job
                                 : (int)left->index - (int)right->index;
}

MesosFramework *mesos_framework_new(MesosMaster *master) {
  MesosFramework *framework = g_new0(MesosFramework, 1);
  framework->master = master;
  framework->scope = sim_scope_new(master->world->sched);
  framework->due = g_tree_new(compare_places);
  framework->jobs = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < master->world->jobs.len; i++)
    g_ptr_array_add(framework->jobs, g_ptr_array_new());
  return framework;
}

void mesos_framework_free(MesosFramework *framework) {
  if (framework == NULL)
    return;
  sim_scope_free(framework->scope);
  g_ptr_array_unref(framework->jobs);
  g_tree_unref(framework->due);
  g_queue_clear(&framework->freed);
  g_free(framework);
}

static void set_due(Place *place, gboolean due) {
  place->due = due;
  if (due)
    g_tree_insert(place->framework->due, place, NULL);
  else
    g_tree_remove(place->framework->due, place);
}

static void wait_in(Place *place, GQueue *queue) {
  if (place->queue != NULL)
    g_queue_unlink(place->queue, &place->link);
  place->queue = queue;
  if (queue != NULL)
    g_queue_push_tail_link(queue, &place->link);
}

static void on_task_end(MesosTask *task, gpointer data);

static void try_place(Place *place) {
  MesosMaster *master = place->framework->master;
  wait_in(place, NULL);
  if (!place->due || place->task != NULL || sim_now(master->world->sched) < place->not_before)
    return;

  MesosMatch match = mesos_offers_match(master, place->run);
  if (match.agent == NULL) {
    sim_world_note(master->world, NULL, match.entry != NULL ? match.entry->volume : NULL,
                   "%s waits for an offer: %s", place->run->job->name, match.obstacle);
    if (match.entry != NULL)
      wait_in(place, &match.entry->waiting);
    return;
  }
  SimAlloc *alloc =
      sim_world_add_alloc(master->world, place->run, place->index, match.agent->host.node, NULL);
  set_due(place, FALSE);
  place->task = mesos_task_launch(match.agent, alloc, on_task_end, place);
}

static void offer_round(gpointer data) {
  MesosFramework *framework = data;
  if (!sim_work(framework->master->world->sched, SIM_MILLISECOND))
    return;
  framework->in_a_round = FALSE;
  for (MesosEntry *entry; (entry = g_queue_pop_head(&framework->freed)) != NULL;)
    for (guint n = entry->waiting.length; n > 0 && !entry->exclusive; n--)
      try_place(g_queue_peek_head(&entry->waiting));
  while (!g_queue_is_empty(&framework->to_try))
    try_place(g_queue_peek_head(&framework->to_try));
}

static void start_round(MesosFramework *framework) {
  if (!framework->in_a_round)
    sim_spawn(framework->scope, offer_round, framework, NULL);
  framework->in_a_round = TRUE;
}

static void try_soon(gpointer data) {
  Place *place = data;
  if (!place->due)
    return;
  wait_in(place, &place->framework->to_try);
  start_round(place->framework);
}

void mesos_framework_offer(MesosFramework *framework, MesosEntry *entry) {
  if (g_queue_is_empty(&entry->waiting))
    return;
  g_queue_push_tail(&framework->freed, entry);
  start_round(framework);
}

void mesos_framework_offer_all(MesosFramework *framework) {
  for (GTreeNode *at = g_tree_node_first(framework->due); at != NULL; at = g_tree_node_next(at))
    try_soon(g_tree_node_key(at));
}

static void on_task_end(MesosTask *task, gpointer data) {
  Place *place = data;
  MesosFramework *framework = place->framework;
  place->task = NULL;
  for (guint i = 0; i < task->alloc->uses.len; i++)
    mesos_framework_offer(framework, task->entries[i]);

  /* A task that stopped while its job wants it was drained, and a drain always moves it. */
  gboolean drained = task->outcome == SIM_JOB_STOPPED;
  if (place->run == NULL || place->due || drained) {
    set_due(place, place->run != NULL);
    try_soon(place);
  } else if (place->run->reschedule && !(place->run->batch && task->outcome == SIM_JOB_COMPLETE)) {
    set_due(place, TRUE);
    place->not_before = sim_now(framework->master->world->sched) + place->relaunch_delay;
    sim_spawn_after(framework->scope, place->relaunch_delay, try_soon, place, NULL);
    place->relaunch_delay = MIN(place->relaunch_delay * 2, LAST_RELAUNCH_DELAY);
  }
}

static gboolean same_task(const SimRunSpec *a, const SimRunSpec *b) {
  if (a->node != b->node || a->stop_delay != b->stop_delay ||
      mesos_run_keys(a)->persistent != mesos_run_keys(b)->persistent ||
      a->mounts.len != b->mounts.len)
    return FALSE;
  for (guint i = 0; i < a->mounts.len; i++)
    if (a->mounts.items[i].volume != b->mounts.items[i].volume ||
        g_strcmp0(a->mounts.items[i].as, b->mounts.items[i].as) != 0)
      return FALSE;
  return TRUE;
}

/* Gives the place a new wish, or none. */
static void assign(Place *place, const SimRunSpec *run) {
  gboolean keeps = run != NULL && place->run != NULL && place->task != NULL && !place->due &&
                   same_task(place->run, run);
  place->run = run;
  if (keeps)
    return;
  set_due(place, run != NULL);
  place->relaunch_delay = FIRST_RELAUNCH_DELAY;
  place->not_before = 0;
  wait_in(place, NULL);
  if (place->task != NULL)
    mesos_task_kill(place->task, SIM_FOREVER);
  else
    try_soon(place);
}

gboolean mesos_framework_run(MesosFramework *framework, const SimRunSpec *run, GError **error) {
  if (!mesos_offers_check(framework->master, run, error))
    return FALSE;
  GPtrArray *places = framework->jobs->pdata[run->job->index];
  while (places->len < run->count) {
    Place *place = sim_arena_array(framework->master->world->arena, Place, 1);
    *place = (Place){
        .framework = framework, .job = run->job->index, .index = places->len, .link.data = place};
    g_ptr_array_add(places, place);
  }
  for (guint i = 0; i < places->len; i++)
    assign(places->pdata[i], i < run->count ? run : NULL);
  return TRUE;
}

gboolean mesos_framework_stop(MesosFramework *framework, const SimJobRef *job, GError **error) {
  const GPtrArray *places = framework->jobs->pdata[job->spec->index];
  if (places->len == 0)
    return sim_fail(error, SIM_ERROR_REFUSED, "job %s was never run", job->spec->name);
  if (sim_job_ref_is_whole(job)) {
    for (guint i = 0; i < places->len; i++)
      assign(places->pdata[i], NULL);
    return TRUE;
  }
  g_autoptr(GPtrArray) allocs = sim_world_select_active(framework->master->world, job);
  for (guint i = 0; i < allocs->len; i++) {
    Place *place = places->pdata[((const SimAlloc *)allocs->pdata[i])->index];
    set_due(place, TRUE);
    assign(place, place->run);
  }
  return TRUE;
}

gboolean mesos_framework_end_tasks(MesosFramework *framework, const SimJobRef *job,
                                   SimJobState outcome, GError **error) {
  const GPtrArray *places = framework->jobs->pdata[job->spec->index];
  g_autoptr(GPtrArray) allocs = sim_world_select_allocs(framework->master->world, job);
  gboolean any = FALSE;
  for (guint i = 0; i < allocs->len; i++) {
    const SimAlloc *alloc = allocs->pdata[i];
    if (alloc->task_running) {
      mesos_task_exit(((Place *)places->pdata[alloc->index])->task, outcome);
      any = TRUE;
    }
  }
  return any || sim_fail(error, SIM_ERROR_REFUSED, "job %s has no running task", job->spec->name);
}
