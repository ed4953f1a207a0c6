#include "plugin/faults.h"

#include "plugin/call.h"
#include "world/job.h"
#include "world/node.h"
#include "world/path.h"
#include "world/select.h"

SimCallFault *sim_plugin_arm(SimPlugin *plugin, const SimStep *step) {
  SimCallFault *fault = sim_arena_array(plugin->world->arena, SimCallFault, 1);
  *fault = (SimCallFault){.step = step, .armed = TRUE, .link.data = fault};
  g_queue_push_tail_link(&plugin->faults, &fault->link);
  return fault;
}

static void retire(SimPlugin *plugin, SimCallFault *fault) {
  if (fault->armed)
    g_queue_unlink(&plugin->faults, &fault->link);
  fault->armed = FALSE;
}

static void log_hold(const SimPluginCall *call, const char *what) {
  SimWorld *world = call->plugin->world;
  const SimCallInfo *info = &call->info;
  SimCall kind = info->request->call;
  sim_log_change(
      &world->log,
      &(SimEvent){
          .kind = SIM_EVENT_FAULT,
          .node = info->node != NULL ? info->node->name : NULL,
          .volume = info->request->volume_id,
          .alloc = info->alloc != NULL ? info->alloc->name : NULL,
          .path = sim_path_label_for(world, info->target_path, info->alloc),
          .staging_path = info->staging_path,
          .call = kind,
          .text = sim_arena_printf(world->arena, "%s %s", sim_name_of(&sim_call_names, kind), what),
      });
}

static void release(SimPluginCall *call) {
  call->held_by = NULL;
  log_hold(call, SIM_RELEASED);
  sim_cond_signal(&call->released);
}

void sim_plugin_disarm(SimPlugin *plugin, SimCallFault *fault) {
  retire(plugin, fault);
  SIM_EACH_LINK (SimPluginCall, call, plugin->in_flight)
    if (call->held_by == fault->step)
      release(call);
}

guint sim_plugin_release(SimPlugin *plugin, const SimSelector *selector) {
  guint released = 0;
  SIM_EACH_LINK (SimPluginCall, call, plugin->in_flight)
    if (call->held_by != NULL && sim_selector_picks(plugin->world, selector, &call->info)) {
      release(call);
      released++;
    }
  return released;
}

const SimStep *sim_call_meet_fault(SimPluginCall *call, SimVerb verb) {
  SimPlugin *plugin = call->plugin;
  SimCallFault *striker = NULL;
  SIM_EACH_LINK (SimCallFault, fault, plugin->faults) {
    const SimStep *step = fault->step;
    if (step->verb != verb || !sim_selector_picks(plugin->world, &step->select, &call->info))
      continue;
    if (fault->passed < step->skip)
      fault->passed++;
    else if (striker == NULL)
      striker = fault;
  }
  if (striker == NULL)
    return NULL;

  striker->fired++;
  call->info.fault = striker->step;
  if (verb == SIM_VERB_HOLD || striker->fired == striker->step->times)
    retire(plugin, striker);
  return striker->step;
}

gboolean sim_call_hold(SimPluginCall *call, const SimStep *hold) {
  call->held_by = hold;
  log_hold(call, hold->effect ? "is held after its work" : "is held before its work");
  return sim_cond_wait(call->plugin->world->sched, &call->released, SIM_FOREVER) == SIM_WOKEN;
}
