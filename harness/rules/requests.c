/* The rules about what a request holds: invalid-request and dropped-context. */
#include "csi/request.h"
#include "rules/state.h"
#include "world/node.h"

static gboolean includes_map(const GSList *maps, SimMap map) {
  for (; maps != NULL; maps = maps->next)
    if (sim_maps_equal(*(const SimMap *)maps->data, map))
      return TRUE;
  return FALSE;
}

static void remember_map(SimRules *rules, GSList **maps, SimMap map) {
  if (!includes_map(*maps, map))
    sim_rules_remember(rules, maps, sim_arena_copy(rules->world->arena, &map, sizeof map));
}

/* A call may have been on its way when the operator changed the volume, so each context that it has
 * had stays right. An update that gives none does not ask for the old one to go. */
void sim_rules_note_volume(SimRules *rules, const SimVolumeSpec *spec, gboolean anew) {
  const SimVolume *volume = sim_world_volume(rules->world, spec);
  const SimBacking *backing =
      anew ? sim_world_backing(rules->world, spec->external_id) : volume->actual;
  SimVolumeHistory *history = sim_rules_volume(rules, backing);
  if (spec->context.len > 0 || (anew && (history->contexts == NULL || volume->removed ||
                                         backing->spec->index != spec->index)))
    remember_map(rules, &history->contexts, spec->context);
  remember_map(rules, &history->secrets, spec->secrets);
}

void sim_rules_note_context(SimRules *rules, const SimCallInfo *call, SimMap context) {
  if (call->request->call == SIM_CALL_CREATE_VOLUME) {
    remember_map(rules, &sim_rules_volume(rules, call->backing)->contexts, context);
    remember_map(rules, &sim_rules_volume(rules, call->backing)->secrets, call->request->secrets);
  } else if (call->node != NULL) {
    remember_map(rules, &sim_rules_on_node(rules, call->backing, call->node)->publish_contexts,
                 context);
  }
}

/* Names no value, since one may be a secret. */
static void check_map(SimRules *rules, const SimCallInfo *call, const GSList *known, SimMap sent,
                      const char *what) {
  if (known != NULL && !includes_map(known, sent))
    sim_rules_record_call(rules, SIM_RULE_DROPPED_CONTEXT, call, NULL,
                          sent.len == 0 ? "lacks %s" : "has something other than %s", what);
}

/* No call was seen for a fixture's attachment, but the simulated plugin always gives a context. */
static void check_publish_context(SimRules *rules, const SimCallInfo *call) {
  static const char what[] = "the publish context that its attach answered with";
  const GSList *known = sim_rules_on_node(rules, call->backing, call->node)->publish_contexts;
  const SimVolumeOnNode *on_node = sim_backing_find_on_node(call->backing, call->node);
  SimMap sent = call->request->publish_context;
  if (known == NULL && sent.len == 0 && on_node != NULL && on_node->attached)
    sim_rules_record_call(rules, SIM_RULE_DROPPED_CONTEXT, call, NULL, "lacks %s", what);
  check_map(rules, call, known, sent, what);
}

static void check_contexts(SimRules *rules, const SimCallInfo *call) {
  const SimRequest *request = call->request;
  gboolean mounts = request->call == SIM_CALL_NODE_STAGE || request->call == SIM_CALL_NODE_PUBLISH;
  gboolean attaches = request->call == SIM_CALL_CONTROLLER_PUBLISH;
  const SimVolumeHistory *volume = sim_rules_volume(rules, call->backing);
  if (mounts || attaches)
    check_map(rules, call, volume->contexts, request->volume_context, "the volume's context");
  if (mounts)
    check_publish_context(rules, call);
  if (mounts || attaches || request->call == SIM_CALL_CONTROLLER_UNPUBLISH)
    check_map(rules, call, volume->secrets, request->secrets, "the volume's secrets");
}

/* What is wrong with the request for this plugin and cluster, or NULL. */
static const char *find_misfit(const SimRules *rules, const SimCallInfo *call) {
  const SimRequest *request = call->request;
  const SimPluginSpec *plugin = &rules->world->plugin;
  if (request->call == SIM_CALL_CONTROLLER_PUBLISH && request->readonly &&
      !plugin->publish_readonly)
    return "sets readonly, which the plugin does not offer";
  if (request->call == SIM_CALL_NODE_PUBLISH && plugin->stage && request->staging_path == NULL)
    return "lacks the staging path";
  if (!plugin->attach && request->publish_context.len > 0)
    return "has a publish context, though the plugin does not attach";
  if (request->node_id != NULL && call->node == NULL)
    return "has a node ID that NodeGetInfo never gave";
  if (call->stray_path)
    return "names a path that is relative, or outside the plugin's root";
  return NULL;
}

void sim_rules_check_request(SimRules *rules, const SimCallInfo *call) {
  const char *missing = sim_request_missing_field(call->request);
  const char *excess = sim_request_broken_limit(call->request);
  const char *misfit = find_misfit(rules, call);
  if (missing != NULL)
    sim_rules_record_call(rules, SIM_RULE_INVALID_REQUEST, call, NULL, "lacks %s", missing);
  else if (excess != NULL)
    sim_rules_record_call(rules, SIM_RULE_INVALID_REQUEST, call, NULL, "has %s", excess);
  else if (misfit != NULL)
    sim_rules_record_call(rules, SIM_RULE_INVALID_REQUEST, call, NULL, "%s", misfit);
  if (call->backing != NULL)
    check_contexts(rules, call);
}
