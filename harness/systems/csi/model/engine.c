/* The steps of an operator, and the life of nodes. */
#include "base/error.h"
#include "systems/csi/model/state.h"

static gpointer create(const SimSetup *setup) {
  SimWorld *world = setup->world;
  Co *co = g_new(Co, 1);
  *co = (Co){world, setup->plugin, sim_scope_new(world->sched),
             .volumes = {g_new(CoVolume, world->volumes.len), world->volumes.len},
             .targets = g_hash_table_new(NULL, NULL)};
  SIM_EACH (volume, world->volumes) {
    const SimVolumeSpec *spec = volume->spec;
    *co_volume(co, spec) = (CoVolume){
        .co = co,
        .spec = spec,
        .wanted = spec->initial,
        .created.state = spec->initial ? CO_DONE : CO_UNDONE,
        .id = spec->initial ? spec->external_id : NULL,
        .context = spec->context,
        .placements = g_ptr_array_new(),
    };
  }
  return co;
}

static void destroy(gpointer self) {
  Co *co = self;
  sim_scope_free(co->scope);
  SIM_EACH (volume, co->volumes) {
    for (guint i = 0; i < volume->placements->len; i++)
      g_ptr_array_unref(((CoPlacement *)volume->placements->pdata[i])->targets);
    g_ptr_array_unref(volume->placements);
  }
  g_hash_table_unref(co->targets);
  g_free(co->volumes.items);
  g_free(co);
}

static gboolean start(gpointer self, GError **error G_GNUC_UNUSED) {
  Co *co = self;
  SIM_EACH (node, co->world->nodes)
    sim_plugin_start(co->plugin, node, CO_PLUGIN_ROOT);
  SIM_EACH (volume, co->volumes)
    sim_spawn(co->scope, co_reconcile, volume, NULL);
  return TRUE;
}

static void doubt(CoProgress *progress) {
  if (progress->state == CO_DONE)
    progress->state = CO_UNSURE;
}

/* A node that restarts cannot know what is still in place, and so asks for all of it again. */
static void doubt_node(Co *co, const SimNode *node) {
  SIM_EACH (volume, co->volumes) {
    for (guint i = 0; i < volume->placements->len; i++) {
      CoPlacement *placement = volume->placements->pdata[i];
      if (placement->node != node)
        continue;
      doubt(&placement->attached);
      doubt(&placement->staged);
      for (guint j = 0; j < placement->targets->len; j++)
        doubt(&((CoTarget *)placement->targets->pdata[j])->published);
    }
    sim_cond_signal(&volume->changed);
  }
}

static void start_plugin(Co *co, SimNode *node) {
  sim_plugin_start(co->plugin, node, CO_PLUGIN_ROOT);
  sim_plugin_call(co->plugin, node, &(SimRequest){.call = SIM_CALL_PROBE}, SIM_FOREVER);
  SIM_EACH (volume, co->volumes)
    sim_cond_signal(&volume->changed);
}

static void power_off(Co *co, SimNode *node) {
  sim_plugin_stop(co->plugin, node);
  sim_node_power_off(node);
  SIM_EACH_LINK (SimAlloc, alloc, node->allocs)
    if (alloc->state == SIM_JOB_RUNNING)
      sim_alloc_set_state(alloc, SIM_JOB_PENDING);
}

static void power_on(Co *co, SimNode *node) {
  sim_node_power_on(node);
  doubt_node(co, node);
  start_plugin(co, node);
}

static void change_plugin(Co *co, SimNode *node, const SimStep *step) {
  if (step->action != SIM_PLUGIN_START)
    sim_plugin_stop(co->plugin, node);
  if (step->mounts_die)
    sim_node_kill_mounts(node);
  if (step->action != SIM_PLUGIN_STOP)
    start_plugin(co, node);
}

static gboolean issue_to_node(Co *co, const SimStep *step, GError **error) {
  SimNode *node = sim_world_node(co->world, step->select.node);
  if (node->up == (step->verb == SIM_VERB_POWER_ON))
    return sim_fail(error, SIM_ERROR_REFUSED, "node %s is powered %s", node->name,
                    node->up ? "on" : "off");
  if (step->verb == SIM_VERB_PLUGIN)
    change_plugin(co, node, step);
  if (step->verb == SIM_VERB_RESTART)
    doubt_node(co, node);
  if (step->verb == SIM_VERB_POWER_OFF || step->verb == SIM_VERB_REBOOT)
    power_off(co, node);
  if (step->verb == SIM_VERB_POWER_ON || step->verb == SIM_VERB_REBOOT)
    power_on(co, node);
  return TRUE;
}

static gboolean create_volume(Co *co, const SimVolumeSpec *spec, GError **error) {
  CoVolume *volume = co_volume(co, spec);
  if (volume->wanted || volume->created.state != CO_UNDONE)
    return sim_fail(error, SIM_ERROR_REFUSED, "volume %s exists", spec->ref);
  if (!co->world->plugin.create)
    return sim_fail(error, SIM_ERROR_REFUSED, "the plugin cannot create volumes");
  volume->spec = spec;
  volume->wanted = TRUE;
  volume->id = NULL;
  sim_cond_signal(&volume->changed);
  return TRUE;
}

/* Teardown may be under way; the DeleteVolume waits for its end. */
static gboolean delete_volume(Co *co, const SimVolumeSpec *spec, GError **error) {
  CoVolume *volume = co_volume(co, spec);
  if (!volume->wanted)
    return sim_fail(error, SIM_ERROR_REFUSED, "there is no volume %s", spec->ref);
  if (!co->world->plugin.create)
    return sim_fail(error, SIM_ERROR_REFUSED, "the plugin cannot delete volumes");
  SIM_EACH_LINK (SimAlloc, alloc, co->world->allocs)
    SIM_EACH (use, alloc->uses)
      if (use->volume->spec->index == spec->index && co_alloc_needs_volumes(alloc))
        return sim_fail(error, SIM_ERROR_REFUSED, "job %s uses volume %s", alloc->name, spec->ref);
  volume->wanted = FALSE;
  sim_cond_signal(&volume->changed);
  return TRUE;
}

static gboolean issue(gpointer self, const SimStep *step, GError **error) {
  Co *co = self;
  switch (step->verb) {
  case SIM_VERB_RUN:
    co_run_job(co, step->run);
    return TRUE;
  case SIM_VERB_STOP:
    return co_stop_job(co, &step->select.job, error);
  case SIM_VERB_CRASH:
    return co_crash_job(co, &step->select.job, error);
  case SIM_VERB_CREATE:
    return create_volume(co, step->submitted, error);
  case SIM_VERB_DELETE:
    return delete_volume(co, step->select.volume, error);
  case SIM_VERB_SEND:
    return co_send(co, step, error);
  case SIM_VERB_RESTART:
  case SIM_VERB_PLUGIN:
  case SIM_VERB_POWER_OFF:
  case SIM_VERB_POWER_ON:
  case SIM_VERB_REBOOT:
    return issue_to_node(co, step, error);
  default:
    return sim_fail(error, SIM_ERROR_UNSUPPORTED, "the system csi has no %s",
                    sim_name_of(&sim_verb_names, step->verb));
  }
}

const SimEngine co_model = {
    .name = "model",
    .clock = SIM_CLOCK_VIRTUAL,
    .create = create,
    .start = start,
    .issue = issue,
    .free = destroy,
};
