#include "plugin/faults.h"

#include "plugin/call.h"
#include "world/job.h"
#include "world/node.h"
#include "world/path.h"
#include "world/select.h"
#include "world/volume.h"

static GQueue *queue_of(SimPlugin *plugin, const SimCallFault *fault) {
  const SimSelector *select = &fault->step->select;
  gpointer subject = select->node != NULL
                         ? (gpointer)sim_world_node(plugin->world, select->node)
                         : (gpointer)sim_world_volume(plugin->world, select->volume);
  GQueue *queues = g_hash_table_lookup(plugin->faults, subject);
  if (queues == NULL) {
    queues = sim_arena_array(plugin->world->arena, GQueue, SIM_N_CALLS);
    g_hash_table_insert(plugin->faults, subject, queues);
  }
  return &queues[select->call];
}

SimCallFault *sim_plugin_arm(SimPlugin *plugin, const SimStep *step) {
  SimCallFault *fault = sim_arena_array(plugin->world->arena, SimCallFault, 1);
  *fault =
      (SimCallFault){.step = step, .armed = TRUE, .number = plugin->n_faults++, .link.data = fault};
  g_queue_push_tail_link(queue_of(plugin, fault), &fault->link);
  if (plugin->on_fault != NULL)
    plugin->on_fault(plugin->on_fault_data, step);
  return fault;
}

void sim_plugin_on_fault(SimPlugin *plugin, SimFaultFunc func, gpointer data) {
  plugin->on_fault = func;
  plugin->on_fault_data = data;
}

static void retire(SimPlugin *plugin, SimCallFault *fault) {
  if (fault->armed)
    g_queue_unlink(queue_of(plugin, fault), &fault->link);
  fault->armed = FALSE;
}

static void log_hold(const SimPluginCall *call, const char *what) {
  SimWorld *world = call->plugin->world;
  const SimCallInfo *info = &call->base.info;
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

static void end_hold(SimPluginCall *call) {
  if (call->held_by == NULL)
    return;
  g_queue_unlink(&call->held_by->held, &call->hold_link);
  call->held_by = NULL;
  g_queue_unlink(&call->plugin->held, &call->held_link);
}

static void release(SimPluginCall *call) {
  end_hold(call);
  log_hold(call, SIM_RELEASED);
  sim_cond_signal(&call->released);
}

void sim_plugin_disarm(SimPlugin *plugin, SimCallFault *fault) {
  retire(plugin, fault);
  while (fault->held.head != NULL)
    release(fault->held.head->data);
}

guint sim_plugin_release(SimPlugin *plugin, const SimSelector *selector) {
  guint released = 0;
  for (GList *link = plugin->held.head, *next; link != NULL; link = next) {
    next = link->next;
    SimPluginCall *call = link->data;
    if (sim_selector_picks(plugin->world, selector, &call->base.info)) {
      release(call);
      released++;
    }
  }
  return released;
}

/* Counts the call against the faults that name `subject`, and keeps the oldest that would strike.
 */
static void meet(SimPluginCall *call, SimVerb verb, gconstpointer subject, SimCallFault **striker) {
  SimPlugin *plugin = call->plugin;
  const SimCallInfo *info = &call->base.info;
  const GQueue *queues = g_hash_table_lookup(plugin->faults, subject);
  const SimCall kinds[] = {SIM_CALL_NONE, info->request->call};
  for (gsize i = 0; queues != NULL && i < G_N_ELEMENTS(kinds); i++)
    SIM_EACH_LINK (SimCallFault, fault, queues[kinds[i]]) {
      const SimStep *step = fault->step;
      if (step->verb != verb || !sim_selector_picks(plugin->world, &step->select, info))
        continue;
      if (fault->passed < step->skip)
        fault->passed++;
      else if (*striker == NULL || fault->number < (*striker)->number)
        *striker = fault;
    }
}

SimCallFault *sim_call_meet_fault(SimPluginCall *call, SimVerb verb) {
  if (call->plugin->n_faults == 0)
    return NULL;
  const SimCallInfo *info = &call->base.info;
  SimCallFault *striker = NULL;
  meet(call, verb, NULL, &striker);
  if (info->node != NULL)
    meet(call, verb, info->node, &striker);
  if (info->backing != NULL)
    SIM_EACH_LINK (SimVolume, volume, info->backing->volumes)
      meet(call, verb, volume, &striker);
  if (striker == NULL)
    return NULL;

  striker->fired++;
  call->base.info.fault = striker->step;
  if (striker->fired == striker->step->times)
    retire(call->plugin, striker);
  return striker;
}

gboolean sim_call_hold(SimPluginCall *call, SimCallFault *hold) {
  /* Calls are released in the order that they arrived. */
  GQueue *held = &call->plugin->held;
  GList *earlier = held->tail;
  while (earlier != NULL && ((SimPluginCall *)earlier->data)->number > call->number)
    earlier = earlier->prev;
  call->held_link.data = call;
  g_queue_insert_after_link(held, earlier, &call->held_link);
  call->held_by = hold;
  call->hold_link.data = call;
  g_queue_push_tail_link(&hold->held, &call->hold_link);

  log_hold(call, hold->step->effect ? "is held after its work" : "is held before its work");
  SimWake wake = sim_cond_wait(call->plugin->world->sched, &call->released, SIM_FOREVER);
  end_hold(call);
  return wake == SIM_WOKEN;
}
