/* The rules about the driver's codes: wrong-code and not-idempotent. A code is required only where
 * CSI says MUST, and where the driver can know that the condition holds. */
#include "csi/request.h"
#include "rules/driver.h"
#include "world/node.h"
#include "world/order.h"

enum {
  LONGEST_QUOTE = 160,
};

#define CODE(name) (1U << SIM_CODE_##name)

static SimRequiredCodes for_missing_volume(const SimCallInfo *call) {
  const char *situation = "the volume has been deleted";
  switch (call->request->call) {
  case SIM_CALL_CREATE_VOLUME:
    return (SimRequiredCodes){0};
  case SIM_CALL_DELETE_VOLUME:
    return (SimRequiredCodes){CODE(OK), situation};
  case SIM_CALL_CONTROLLER_UNPUBLISH:
  case SIM_CALL_NODE_UNSTAGE:
  case SIM_CALL_NODE_UNPUBLISH:
    return (SimRequiredCodes){CODE(OK) | CODE(NOT_FOUND), situation};
  default:
    /* With two things wrong, it may name either. A node that has it mounted may see no change. */
    if (sim_call_is_node(call->request->call) &&
        (sim_order_unattached(call) || sim_order_unstaged(call) ||
         sim_backing_on_node(call->backing, call->node)->mounts.length > 0))
      return (SimRequiredCodes){0};
    return (SimRequiredCodes){CODE(NOT_FOUND), situation};
  }
}

static SimRequiredCodes for_publish(const SimRules *rules, const SimCallInfo *call) {
  if (rules->world->plugin.stage && call->staging_path == NULL)
    return (SimRequiredCodes){CODE(FAILED_PRECONDITION) | CODE(INVALID_ARGUMENT),
                              "the request lacks the staging path"};
  const SimMount *mount = sim_backing_mount_at(call->backing, call->node, call->target_path);
  const SimRequest *first = g_hash_table_lookup(rules->publishes, mount);
  if (first == NULL || first->readonly == call->request->readonly)
    return (SimRequiredCodes){0};
  return (SimRequiredCodes){CODE(ALREADY_EXISTS), first->readonly
                                                      ? "the target was published read-only"
                                                      : "the target was published writable"};
}

static SimRequiredCodes for_existing_volume(const SimRules *rules, const SimCallInfo *call) {
  const SimVolumeOnNode *on_node = sim_backing_find_on_node(call->backing, call->node);
  switch (call->request->call) {
  case SIM_CALL_DELETE_VOLUME:
    if (call->backing->attached.length > 0)
      return (SimRequiredCodes){CODE(FAILED_PRECONDITION), "the volume is attached"};
    break;
  case SIM_CALL_CONTROLLER_PUBLISH:
    if (call->node == NULL)
      return (SimRequiredCodes){CODE(NOT_FOUND), "the node does not exist"};
    if (call->backing->exclusive.length > 0 && sim_order_attached_elsewhere(call) != NULL)
      return (SimRequiredCodes){CODE(FAILED_PRECONDITION),
                                "it is attached to another node in a single-node mode"};
    break;
  case SIM_CALL_CONTROLLER_UNPUBLISH:
    if (call->node != NULL && call->backing->attached.length == 0)
      return (SimRequiredCodes){CODE(OK), "the volume is not attached"};
    break;
  case SIM_CALL_NODE_UNSTAGE:
    if (sim_node_mount_at(call->node, call->staging_path) == NULL &&
        (on_node == NULL || on_node->mounts.length == 0))
      return (SimRequiredCodes){CODE(OK), "the volume is not staged"};
    break;
  case SIM_CALL_NODE_PUBLISH:
    return for_publish(rules, call);
  default:
    break;
  }
  return (SimRequiredCodes){0};
}

SimRequiredCodes sim_rules_required_codes(SimRules *rules, const SimCallInfo *call) {
  SimWorld *world = rules->world;
  if (!sim_plugin_spec_offers(&world->plugin, call->request->call))
    return (SimRequiredCodes){call->request->call != SIM_CALL_NODE_EXPAND ? CODE(UNIMPLEMENTED) : 0,
                              "the driver does not advertise the call"};
  const char *missing = sim_request_missing_field(call->request);
  if (missing != NULL) {
    g_autofree char *situation = g_strconcat("the request lacks ", missing, NULL);
    return (SimRequiredCodes){CODE(INVALID_ARGUMENT), sim_arena_intern(world->arena, situation)};
  }
  if (call->backing == NULL || !call->backing->ever_existed || call->stray_path)
    return (SimRequiredCodes){0};
  return call->backing->exists ? for_existing_volume(rules, call) : for_missing_volume(call);
}

/* A message may be a whole stack trace, which the timeline has. */
char *sim_rules_describe_answer(const SimResponse *response) {
  const char *code = sim_name_of(&sim_code_names, response->code);
  if (response->code == SIM_CODE_OK)
    return g_strdup(code);
  const char *message = response->message;
  const char *end = message + strcspn(message, "\n");
  if (g_utf8_pointer_to_offset(message, end) > LONGEST_QUOTE)
    end = g_utf8_offset_to_pointer(message, LONGEST_QUOTE);
  return g_strdup_printf("%s (\"%.*s%s\")", code, (int)(end - message), message,
                         *end != '\0' ? "..." : "");
}

static char *list_codes(guint codes) {
  GString *list = g_string_new(NULL);
  for (guint code = SIM_CODE_OK; code <= SIM_CODE_UNAUTHENTICATED; code++)
    if ((codes >> code & 1) != 0)
      g_string_append_printf(list, "%s%s", list->len > 0 ? " or " : "",
                             sim_name_of(&sim_code_names, code));
  return g_string_free(list, FALSE);
}

static void check_created(SimRules *rules, const SimCallInfo *call, const SimResponse *response) {
  if (response->is_duplicate)
    sim_rules_record_call(rules, SIM_RULE_NOT_IDEMPOTENT, call, NULL,
                          "made a second volume under the same name");
  /* A capacity of 0 says that the driver does not know it. */
  else if (response->capacity != 0 && response->capacity < call->request->required_bytes)
    sim_rules_record_call(rules, SIM_RULE_WRONG_CODE, call, NULL,
                          "was answered OK with less than the capacity that it requires; CSI "
                          "requires ALREADY_EXISTS or OUT_OF_RANGE");
}

void sim_rules_check_code(SimRules *rules, const SimCallInfo *call, const SimServing *serving,
                          const SimResponse *response) {
  SimCode code = response->code;
  if (code == SIM_CODE_OK && call->request->call == SIM_CALL_CREATE_VOLUME)
    check_created(rules, call, response);
  gboolean is_allowed = (serving->required.codes >> code & 1) != 0;
  /* ABORTED is for a call that is pending in the driver, which one that was given up may be. */
  if (is_allowed || code == SIM_CODE_ABORTED || (code != SIM_CODE_OK && serving->disturbed))
    return;

  g_autofree char *answer = sim_rules_describe_answer(response);
  if (serving->repeats && code != SIM_CODE_OK) {
    sim_rules_record_call(rules, SIM_RULE_NOT_IDEMPOTENT, call, NULL,
                          "had succeeded, but its repeat was answered %s", answer);
  } else if (serving->required.codes != 0) {
    g_autofree char *required = list_codes(serving->required.codes);
    sim_rules_record_call(rules, SIM_RULE_WRONG_CODE, call, NULL,
                          "was answered %s though %s; CSI requires %s", answer,
                          serving->required.situation, required);
  }
}
