#include "systems/swarm/model/controller.h"

#include "systems/swarm/model/calls.h"
#include "world/node.h"

/* A failure's own message is an update of the volume, which races with the retry. On seeds other
 * than 0 the update wins once in this many times. */
#define RACE_ODDS 4

struct SwarmController {
  SwarmCluster *cluster;
  SwarmRetryQueue *queue;
  gboolean capabilities_loaded;
  const char **node_ids; /* The CSI ID of each node that has had the plugin under this leader. */
};

/* The manager's instance of the plugin is played by that of the first node that has one running. */
static SimNode *find_plugin(const SwarmController *controller, const SwarmAttempt *attempt) {
  SwarmCluster *cluster = controller->cluster;
  SIM_EACH (node, cluster->world->nodes)
    if (sim_plugin_is_running(cluster->setup->plugin, node))
      return node;
  if (attempt->number == 0)
    sim_world_note(cluster->world, NULL, attempt->volume->sim,
                   "the manager cannot reach the plugin, and will keep trying");
  return NULL;
}

static gboolean call(SwarmController *controller, const SwarmAttempt *attempt, SimRequest request,
                     SimResponse *out) {
  SimNode *node = find_plugin(controller, attempt);
  if (node == NULL)
    return FALSE;
  swarm_controller_load_capabilities(controller);
  request.secrets = attempt->volume->spec->secrets;
  *out = swarm_call(controller->cluster, node, attempt, &request);
  return out->code == SIM_CODE_OK;
}

static gboolean create_volume(SwarmController *controller, const SwarmAttempt *attempt) {
  SwarmVolume *volume = attempt->volume;
  const SimPluginSpec *plugin = &controller->cluster->world->plugin;
  SimRequest request = {
      .call = SIM_CALL_CREATE_VOLUME,
      .name = volume->spec->name,
      .capability = swarm_capability(volume->spec),
      .required_bytes = volume->spec->capacity,
      .parameters = volume->spec->context,
  };

  /* A plugin with no controller service is trusted to know the volume by its name. */
  SimResponse response = {.volume_id = volume->spec->name};
  if ((plugin->create || plugin->attach) && !call(controller, attempt, request, &response))
    return FALSE;
  if (!volume->deleted) {
    volume->csi_id = response.volume_id;
    volume->context = response.context;
    swarm_store_update_volume(&controller->cluster->store, volume);
  }
  return TRUE;
}

static gboolean delete_volume(SwarmController *controller, const SwarmAttempt *attempt) {
  SimRequest request = {.call = SIM_CALL_DELETE_VOLUME, .volume_id = attempt->volume->csi_id};
  SimResponse response;
  if (!call(controller, attempt, request, &response))
    return FALSE;
  swarm_store_delete_volume(&controller->cluster->store, attempt->volume);
  return TRUE;
}

static gboolean attach(SwarmController *controller, const SwarmAttempt *attempt,
                       SwarmPublish *publish) {
  const SwarmVolume *volume = attempt->volume;
  SimRequest request = {
      .call = SIM_CALL_CONTROLLER_PUBLISH,
      .volume_id = volume->csi_id,
      .node_id = controller->node_ids[publish->node->index],
      .capability = swarm_capability(volume->spec),
      .volume_context = volume->context,
  };
  if (request.node_id == NULL && swarm_has(controller->cluster, SWARM_REQUIRE_NODE_ID)) {
    if (attempt->number == 0)
      sim_world_note(controller->cluster->world, publish->node->sim, volume->sim,
                     "the node has no CSI node ID, so the manager cannot attach the volume");
    return FALSE;
  }

  SimResponse response;
  if (!call(controller, attempt, request, &response))
    return FALSE;
  publish->context = response.context;
  return TRUE;
}

static gboolean detach(SwarmController *controller, const SwarmAttempt *attempt,
                       const SwarmPublish *publish) {
  SimRequest request = {
      .call = SIM_CALL_CONTROLLER_UNPUBLISH,
      .volume_id = attempt->volume->csi_id,
      .node_id = controller->node_ids[publish->node->index],
  };
  SimResponse response;
  return call(controller, attempt, request, &response);
}

static gboolean serve(SwarmController *controller, const SwarmAttempt *attempt,
                      SwarmPublish *publish) {
  SwarmCluster *cluster = controller->cluster;
  gboolean attaching = publish->state == SWARM_PENDING_PUBLISH;
  if (!cluster->world->plugin.attach)
    return TRUE;
  if (!controller->capabilities_loaded && !swarm_has(cluster, SWARM_LOAD_CAPABILITIES)) {
    sim_world_note(cluster->world, publish->node->sim, attempt->volume->sim,
                   "this leader has not asked what the plugin can do, so it takes the %s as done",
                   attaching ? "attach" : "detach");
    return TRUE;
  }
  return attaching ? attach(controller, attempt, publish) : detach(controller, attempt, publish);
}

static void add_if_pending(gpointer record, gpointer entries) {
  SwarmPublish *publish = record;
  if (publish->state == SWARM_PENDING_PUBLISH || publish->state == SWARM_PENDING_UNPUBLISH)
    g_ptr_array_add(entries, publish);
}

static SwarmOutcome serve_nodes(SwarmController *controller, const SwarmAttempt *attempt) {
  SwarmCluster *cluster = controller->cluster;
  SwarmVolume *volume = attempt->volume;
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  swarm_volume_each_unsettled(volume, add_if_pending, entries);

  g_autoptr(GPtrArray) served = g_ptr_array_new();
  for (guint i = 0; i < entries->len && !volume->deleted; i++) {
    if (serve(controller, attempt, entries->pdata[i]))
      g_ptr_array_add(served, entries->pdata[i]);
    if (sim_cancelled(cluster->world->sched))
      return SWARM_ATTEMPT_FAILED;
  }
  if (volume->deleted)
    return SWARM_ATTEMPT_DONE;

  /* Nothing is stored until every node has had its turn, so a slow one holds up the others. */
  for (guint i = 0; i < served->len; i++) {
    SwarmPublish *publish = served->pdata[i];
    swarm_store_advance(&cluster->store, volume, publish->node, publish->state);
  }
  if (served->len == entries->len)
    return SWARM_ATTEMPT_DONE;
  return sim_choose(cluster->world->sched, RACE_ODDS) == 1 ? SWARM_ATTEMPT_OVERTAKEN
                                                           : SWARM_ATTEMPT_FAILED;
}

static SwarmOutcome reconcile(gpointer data, const SwarmAttempt *attempt) {
  SwarmController *controller = data;
  const SwarmVolume *volume = attempt->volume;
  if (volume->deleted)
    return SWARM_ATTEMPT_DONE;
  if (!swarm_has(controller->cluster, SWARM_LOADS_PLUGINS)) {
    if (attempt->number == 0)
      sim_world_note(controller->cluster->world, NULL, volume->sim,
                     "the manager " SWARM_CANNOT_LOAD_PLUGIN);
    return SWARM_ATTEMPT_FAILED;
  }
  if (volume->csi_id == NULL)
    return create_volume(controller, attempt) ? SWARM_ATTEMPT_DONE : SWARM_ATTEMPT_FAILED;
  if (volume->pending_delete)
    return delete_volume(controller, attempt) ? SWARM_ATTEMPT_DONE : SWARM_ATTEMPT_FAILED;
  return serve_nodes(controller, attempt);
}

SwarmController *swarm_controller_new(SwarmCluster *cluster) {
  SwarmController *controller = g_new(SwarmController, 1);
  *controller = (SwarmController){
      .cluster = cluster,
      .queue =
          swarm_retry_queue_new(cluster->world, NULL, cluster->switches, reconcile, controller),
      .node_ids = g_new0(const char *, cluster->store.nodes.len),
  };
  SIM_EACH (node, cluster->store.nodes)
    swarm_controller_node_changed(controller, node);
  SIM_EACH (volume, cluster->store.volumes)
    if (*volume != NULL)
      swarm_controller_volume_changed(controller, *volume);
  return controller;
}

void swarm_controller_free(SwarmController *controller) {
  if (controller == NULL)
    return;
  swarm_retry_queue_free(controller->queue);
  g_free(controller->node_ids);
  g_free(controller);
}

void swarm_controller_load_capabilities(SwarmController *controller) {
  controller->capabilities_loaded = TRUE;
}

void swarm_controller_volume_changed(SwarmController *controller, SwarmVolume *volume) {
  swarm_retry_queue_add(controller->queue, volume);
}

void swarm_controller_node_changed(SwarmController *controller, const SwarmNode *node) {
  if (node->has_plugin)
    controller->node_ids[node->index] = node->sim->name;
}
