/* The course of a call from its arrival to its answer. */
#include "plugin/call.h"
#include "world/job.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

/* On the virtual clock a call spends this long on the wire, and as long again in the plugin. */
#define HALF_A_CALL (SIM_MILLISECOND / 2)

/* Returns `path` relative to `root`. One that is not inside it is noted, and returned as it is. */
static const char *relative_path(SimPluginCall *call, const char *root, const char *path) {
  if (path == NULL)
    return NULL;
  if (path[0] == '/' &&
      (strstr(path, "//") != NULL || strstr(path, "/.") != NULL || g_str_has_suffix(path, "/"))) {
    g_autofree char *canonical = g_canonicalize_filename(path, "/");
    path = sim_arena_intern(call->plugin->world->arena, canonical);
  }

  gsize len = g_str_equal(root, "/") ? 0 : strlen(root);
  if (strncmp(path, root, len) == 0 && path[len] == '/' && path[len + 1] != '\0')
    return path + len + 1;
  call->base.stray_path = path;
  return path;
}

static void understand(SimPluginCall *call, const SimRequest *request, const char *root) {
  SimNode *server = call->base.server;
  SimPlugin *plugin = call->plugin;

  SimCallInfo *info = &call->base.info;
  info->request = request = sim_requests_intern(&plugin->requests, request);
  info->node = sim_call_is_node(request->call) || request->call == SIM_CALL_PROBE
                   ? server
                   : sim_world_find_node(plugin->world, request->node_id);
  info->backing = plugin->driver->resolve(plugin->driver_state, request);
  info->staging_path = relative_path(call, root, request->staging_path);
  info->target_path = relative_path(call, root, request->target_path);
  info->stray_path = call->base.stray_path != NULL;
  info->alloc = sim_path_alloc(plugin->world, info->target_path);
}

static GQueue *calls_for_volume(const SimCallInfo *info) {
  gboolean tracked = sim_call_is_node(info->request->call) && info->backing != NULL;
  return tracked ? &sim_backing_on_node(info->backing, info->node)->calls : NULL;
}

static void arrive(SimPluginCall *call) {
  call->number = call->plugin->n_calls++;
  GQueue *calls = calls_for_volume(&call->base.info);
  call->on_node_link.data = &call->base.info;
  if (calls != NULL)
    g_queue_push_tail_link(calls, &call->on_node_link);

  const SimObserver *observer = &call->plugin->world->observer;
  if (observer->call_arrived != NULL)
    observer->call_arrived(observer->data, &call->base.info);
}

static void note_publish_context(const SimDriverCall *call) {
  const SimCallInfo *info = &call->info;
  if (info->request->call == SIM_CALL_CONTROLLER_PUBLISH && call->response.code == SIM_CODE_OK &&
      info->backing != NULL && info->node != NULL)
    sim_backing_on_node(info->backing, info->node)->publish_context = call->response.context;
}

static void do_work(SimPluginCall *call) {
  const SimObserver *observer = &call->plugin->world->observer;
  if (observer->call_takes_effect != NULL)
    observer->call_takes_effect(observer->data, &call->base.info);
  call->plugin->driver->serve(call->plugin->driver_state, &call->base);
  if (observer->call_served != NULL && !call->base.unserved &&
      !sim_cancelled(call->plugin->world->sched))
    observer->call_served(observer->data, &call->base.info, &call->base.response);
  note_publish_context(&call->base);
}

static void inject_failure(SimDriverCall *call, const SimStep *fail) {
  g_clear_pointer(&call->encoded_response, g_bytes_unref);
  if (fail->code != SIM_CODE_OK) {
    sim_call_refuse(call, fail->code, "%s",
                    fail->message != NULL ? fail->message : "injected failure");
    return;
  }
  /* A false success still has to look like one. */
  const SimBacking *backing = call->info.backing;
  call->response = (SimResponse){
      .volume_id = backing != NULL ? backing->external_id : call->info.request->name,
      .capacity = call->info.request->required_bytes,
      .confirmed = TRUE,
  };
}

static gboolean take_time(const SimPluginCall *call) {
  SimSched *sched = call->plugin->world->sched;
  SimDuration latency = call->plugin->latency;
  if (latency == 0 || call->base.info.request->call == SIM_CALL_PROBE)
    return sim_work(sched, HALF_A_CALL);
  return sim_work_exactly(sched, sim_choose_duration(sched, HALF_A_CALL, latency));
}

static void serve(gpointer data) {
  SimPluginCall *call = data;
  const SimDriver *driver = call->plugin->driver;
  if (driver->admit != NULL && !driver->admit(call->plugin->driver_state, &call->base)) {
    call->done = TRUE;
    return;
  }

  SimCallFault *hold = sim_call_meet_fault(call, SIM_VERB_HOLD);
  if (hold != NULL && !hold->step->effect && !sim_call_hold(call, hold))
    return;
  SimSched *sched = call->plugin->world->sched;
  if (!take_time(call))
    return;

  const SimCallFault *fault = sim_call_meet_fault(call, SIM_VERB_FAIL);
  const SimStep *fail = fault != NULL ? fault->step : NULL;
  if (fail == NULL || fail->effect)
    do_work(call);
  if (fail != NULL &&
      !(fail->effect && fail->code == SIM_CODE_OK && call->base.response.code == SIM_CODE_OK))
    inject_failure(&call->base, fail);

  call->done =
      !sim_cancelled(sched) && (hold == NULL || !hold->step->effect || sim_call_hold(call, hold));
}

static void log_call(const SimPluginCall *call) {
  SimWorld *world = call->plugin->world;
  const SimCallInfo *info = &call->base.info;
  gboolean healthy_probe =
      info->request->call == SIM_CALL_PROBE && call->base.response.code == SIM_CODE_OK;
  if (world->log.step == 0 || healthy_probe)
    return;

  SimEvent event = {
      .kind = SIM_EVENT_CALL,
      .node = info->node != NULL ? info->node->name : NULL,
      .volume = info->backing != NULL ? info->backing->external_id : info->request->volume_id,
      .alloc = info->alloc != NULL ? info->alloc->name : NULL,
      .path = sim_path_label_for(world, info->target_path, info->alloc),
      .text = call->base.response.message,
      .call = info->request->call,
      .code = call->base.response.code,
      .changed = call->base.changed,
      .staging_path = info->staging_path,
      .request = info->request,
  };
  if (call->base.changed)
    sim_log_change(&world->log, &event);
  else
    sim_log_repeatable(&world->log, &event);
}

static void clear_call(gpointer data) {
  SimDriverCall *call = data;
  g_clear_pointer(&call->encoded_request, g_bytes_unref);
  g_clear_pointer(&call->encoded_response, g_bytes_unref);
}

/* Runs when the call's fiber ends, even if the plugin stopped before it began. */
static void depart(gpointer data) {
  SimPluginCall *call = data;
  SimWorld *world = call->plugin->world;
  if (!call->done)
    sim_call_refuse(&call->base, SIM_CODE_UNAVAILABLE, "the plugin stopped during the call");

  if (call->plugin->driver->finish != NULL)
    call->plugin->driver->finish(call->plugin->driver_state, &call->base);
  GQueue *calls = calls_for_volume(&call->base.info);
  if (calls != NULL)
    g_queue_unlink(calls, &call->on_node_link);

  log_call(call);
  if (world->observer.call_completed != NULL)
    world->observer.call_completed(world->observer.data, &call->base.info, &call->base.response,
                                   call->base.changed);
  sim_cond_signal(&call->answered);
  g_rc_box_release_full(call, clear_call);
}

/* How a call is made, besides its request. */
typedef struct {
  SimPluginPart part;
  SimDuration timeout;
  gboolean as_written;
  GBytes *encoded;
  GBytes **out_encoded;
} Manner;

static SimResponse make_call(SimPlugin *plugin, SimNode *node, const SimRequest *request,
                             Manner manner) {
  static const SimResponse unanswered[] = {
      [SIM_TIMED_OUT] = {SIM_CODE_DEADLINE_EXCEEDED, "the deadline passed"},
      [SIM_CANCELLED] = {SIM_CODE_CANCELLED, "the caller went away"},
  };
  SimSched *sched = plugin->world->sched;
  if (!sim_work(sched, HALF_A_CALL))
    return unanswered[SIM_CANCELLED];
  if (!sim_plugin_part_is_running(plugin, node, manner.part))
    return (SimResponse){SIM_CODE_UNAVAILABLE, "the plugin is not running"};

  SimPluginCall *call = g_rc_box_new0(SimPluginCall);
  call->plugin = plugin;
  call->base.server = node;
  call->base.info.as_written = manner.as_written;
  call->base.encoded_request = manner.encoded != NULL ? g_bytes_ref(manner.encoded) : NULL;
  understand(call, request, sim_plugin_instance(plugin, node, manner.part)->root);
  arrive(call);
  sim_spawn(sim_plugin_instance(plugin, node, manner.part)->calls, serve, g_rc_box_acquire(call),
            depart);

  SimWake wake = sim_cond_wait(sched, &call->answered, manner.timeout);
  SimResponse response = wake == SIM_WOKEN ? call->base.response : unanswered[wake];
  if (manner.out_encoded != NULL && response.code == SIM_CODE_OK)
    *manner.out_encoded = g_steal_pointer(&call->base.encoded_response);
  g_rc_box_release_full(call, clear_call);
  return response;
}

SimResponse sim_plugin_call_part(SimPlugin *plugin, SimNode *node, SimPluginPart part,
                                 const SimRequest *request, SimDuration timeout) {
  return make_call(plugin, node, request, (Manner){part, timeout});
}

SimResponse sim_plugin_call_as_written(SimPlugin *plugin, SimNode *node,
                                       const SimRequest *request) {
  return make_call(plugin, node, request, (Manner){SIM_PART_NODE, SIM_FOREVER, .as_written = TRUE});
}

SimResponse sim_plugin_call_encoded(SimPlugin *plugin, SimNode *node, SimPluginPart part,
                                    const SimRequest *request, GBytes *encoded,
                                    GBytes **out_encoded) {
  return make_call(plugin, node, request, (Manner){part, SIM_FOREVER, FALSE, encoded, out_encoded});
}
