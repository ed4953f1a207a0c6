/* The rules about a call's order and paths. One is broken by making the call, whatever the answer,
 * and is checked both when the call arrives and when it takes effect. */
#include "world/order.h"
#include "rules/state.h"
#include "world/node.h"
#include "world/path.h"

static const char *labelled(const SimMount *mount) {
  return sim_path_label(mount->node->world, mount->path);
}

/* The nearest mount above `path` that shows a volume other than `backing`, or NULL. */
static const SimMount *other_mount_above(const SimNode *node, const char *path,
                                         const SimBacking *backing) {
  g_autofree char *parent = g_strdup(path);
  for (char *slash = strrchr(parent, '/'); slash != NULL; slash = strrchr(parent, '/')) {
    *slash = '\0';
    const SimMount *mount = sim_node_mount_at(node, parent);
    if (mount != NULL && mount->backing != NULL && mount->backing != backing)
      return mount;
  }
  return NULL;
}

static void check_collision(SimRules *rules, const SimCallInfo *call, const char *path) {
  const SimMount *other = sim_node_other_mount_under(call->node, path, call->backing);
  gboolean is_under = other != NULL;
  other = is_under ? other : other_mount_above(call->node, path, call->backing);
  if (other == NULL)
    return;

  const char *label = sim_path_label(rules->world, path);
  const char *name = sim_backing_name(other->backing);
  if (g_str_equal(other->path, path))
    sim_rules_record_call(rules, SIM_RULE_PATH_COLLISION, call, other->backing,
                          "names %s, where volume %s is mounted", label, name);
  else
    sim_rules_record_call(rules, SIM_RULE_PATH_COLLISION, call, other->backing,
                          is_under ? "names %s, which has volume %s inside it at %s"
                                   : "names %s, which lies inside volume %s, mounted at %s",
                          label, name, labelled(other));
}

/* A mount of the call's volume on its node that is a target or not, and is not on `path`. */
static const SimMount *mount_elsewhere(const SimCallInfo *call, gboolean is_target,
                                       const char *path) {
  const SimVolumeOnNode *on_node = sim_backing_find_on_node(call->backing, call->node);
  if (on_node != NULL)
    SIM_EACH_LINK (SimMount, mount, on_node->mounts)
      if (mount->is_target == is_target && !g_str_equal(mount->path, path))
        return mount;
  return NULL;
}

/* Two declared volumes with one external ID have a staging path each, and the system cannot know
 * that their targets are of one disk. */
static void check_second_target(SimRules *rules, const SimCallInfo *call) {
  SimAccessMode mode = call->request->capability.access_mode;
  GQueue *targets = call->staging_path != NULL && sim_access_is_single_node(mode) &&
                            !rules->scenario->dialect->shares_within_node
                        ? g_hash_table_lookup(call->node->targets, call->staging_path)
                        : NULL;
  if (targets != NULL)
    SIM_EACH_LINK (SimMount, target, *targets)
      if (target->backing == call->backing && !g_str_equal(target->path, call->target_path)) {
        sim_rules_record_call(rules, SIM_RULE_ACCESS_MODE, call, NULL,
                              "asks for %s while it is still published at %s",
                              sim_name_of(&sim_access_mode_names, mode), labelled(target));
        return;
      }
}

static void check_mounting(SimRules *rules, const SimCallInfo *call, const char *moment) {
  gboolean stages = call->request->call == SIM_CALL_NODE_STAGE;
  if (call->staging_path != NULL && rules->world->plugin.stage)
    check_collision(rules, call, call->staging_path);
  if (!stages && call->target_path != NULL)
    check_collision(rules, call, call->target_path);
  if (sim_order_unstaged(call))
    sim_rules_record_call(rules, SIM_RULE_PUBLISH_UNSTAGED, call, NULL,
                          "names %s, where that volume is not staged", call->staging_path);
  if (sim_order_unattached(call))
    sim_rules_record_call(rules, SIM_RULE_MOUNT_UNATTACHED, call, NULL,
                          "%s while the volume is not attached there", moment);
  if (call->backing == NULL)
    return;

  const SimMount *staged = stages && call->staging_path != NULL
                               ? mount_elsewhere(call, FALSE, call->staging_path)
                               : NULL;
  if (staged != NULL)
    sim_rules_record_call(rules, SIM_RULE_DOUBLE_STAGING, call, NULL,
                          "names %s while it is staged at %s", call->staging_path, staged->path);
  if (!stages && call->target_path != NULL)
    check_second_target(rules, call);
}

static gboolean was_given(SimRules *rules, const SimCallInfo *call, const char *staging_path) {
  return g_slist_find_custom(sim_rules_on_node(rules, call->backing, call->node)->staging_paths,
                             staging_path, (GCompareFunc)strcmp) != NULL;
}

static void check_teardown_path(SimRules *rules, const SimCallInfo *call, const char *path) {
  if (path == NULL || call->backing == NULL)
    return;
  const SimMount *there = sim_node_mount_at(call->node, path);
  if (there != NULL && there->backing != NULL && there->backing != call->backing &&
      !there->is_target) {
    sim_rules_record_call(rules, SIM_RULE_WRONG_PATH, call, there->backing,
                          "names %s, where volume %s is staged", labelled(there),
                          sim_backing_name(there->backing));
    return;
  }
  const SimRequest *publish = g_hash_table_lookup(rules->publishes, there);
  if (there != NULL && publish != NULL && publish->volume_id != call->request->volume_id)
    sim_rules_record_call(rules, SIM_RULE_WRONG_PATH, call, there->backing,
                          "names %s, which was published for %s", labelled(there),
                          publish->volume_id);

  const SimMount *staged = there == NULL && call->request->call == SIM_CALL_NODE_UNSTAGE
                               ? mount_elsewhere(call, FALSE, path)
                               : NULL;
  if (staged != NULL && !was_given(rules, call, path))
    sim_rules_record_call(rules, SIM_RULE_WRONG_PATH, call, NULL,
                          "names %s, but it is staged at %s", path, staged->path);
}

GPtrArray *sim_rules_users_of_target(const SimCallInfo *call) {
  GPtrArray *uses = g_ptr_array_new();
  GQueue *users =
      call->target_path != NULL ? g_hash_table_lookup(call->node->users, call->target_path) : NULL;
  if (users != NULL)
    SIM_EACH_LINK (SimUse, use, *users)
      g_ptr_array_add(uses, use);
  if (call->alloc != NULL && call->alloc->task_running)
    SIM_EACH (use, call->alloc->uses)
      if (use->mount != NULL && g_strcmp0(use->mount->source, call->target_path) == 0)
        g_ptr_array_add(uses, use);
  return uses;
}

static void check_unpublish(SimRules *rules, const SimCallInfo *call, const char *moment) {
  g_autoptr(GPtrArray) uses = sim_rules_users_of_target(call);
  const SimUse *use = uses->len > 0 ? uses->pdata[0] : NULL;
  if (use != NULL)
    sim_rules_record_call(rules, SIM_RULE_UNPUBLISH_WHILE_RUNNING, call, NULL,
                          "%s while the task of %s is still running on %s", moment,
                          use->alloc->name, sim_path_label(rules->world, use->target));
  check_teardown_path(rules, call, call->target_path);
}

static void check_unstage(SimRules *rules, const SimCallInfo *call, const char *moment) {
  const SimMount *target = sim_order_still_published(call);
  if (target != NULL)
    sim_rules_record_call(rules, SIM_RULE_UNSTAGE_WHILE_PUBLISHED, call,
                          target->backing != call->backing ? target->backing : NULL,
                          "%s while %s, published from %s, is still mounted", moment,
                          labelled(target), call->staging_path);
  check_teardown_path(rules, call, call->staging_path);
}

/* A task's own bind outlasts its target. */
static void check_bound(SimRules *rules, const SimCallInfo *call, const char *moment) {
  if (call->request->call != SIM_CALL_CONTROLLER_UNPUBLISH || call->backing == NULL)
    return;
  const SimVolumeOnNode *on_node = sim_backing_find_on_node(call->backing, call->node);
  const SimUse *use =
      on_node != NULL && on_node->users.head != NULL ? on_node->users.head->data : NULL;
  if (use != NULL)
    sim_rules_record_call(rules, SIM_RULE_DETACH_WHILE_MOUNTED, call, NULL,
                          "%s while the task of %s still has it mounted", moment, use->alloc->name);
}

static void check_controller_call(SimRules *rules, const SimCallInfo *call, const char *moment) {
  const SimMount *mount = sim_order_still_mounted(call);
  if (mount != NULL)
    sim_rules_record_call(rules, SIM_RULE_DETACH_WHILE_MOUNTED, call, NULL,
                          "%s while it is still mounted at %s", moment, labelled(mount));
  else
    check_bound(rules, call, moment);

  const SimVolumeOnNode *user = sim_order_in_use(call);
  if (user != NULL && user->mounts.tail != NULL)
    sim_rules_record_call(rules, SIM_RULE_DELETE_IN_USE, call, NULL,
                          "%s while it is mounted on %s at %s", moment, user->node->name,
                          labelled(user->mounts.tail->data));
  else if (user != NULL)
    sim_rules_record_call(rules, SIM_RULE_DELETE_IN_USE, call, NULL,
                          "%s while it is attached to %s", moment, user->node->name);

  const SimVolumeOnNode *elsewhere = sim_order_attached_elsewhere(call);
  if (elsewhere != NULL)
    sim_rules_record_call(
        rules, SIM_RULE_ACCESS_MODE, call, NULL, "asks for %s while it is attached to %s as %s",
        sim_name_of(&sim_access_mode_names, call->request->capability.access_mode),
        elsewhere->node->name, sim_name_of(&sim_access_mode_names, elsewhere->attached_as));
}

static void check_expand(SimRules *rules, const SimCallInfo *call) {
  const char *wrong_path = sim_order_wrong_path(call);
  if (wrong_path != NULL)
    sim_rules_record_call(rules, SIM_RULE_WRONG_PATH, call, NULL,
                          "names %s, where that volume is not mounted",
                          sim_path_label(rules->world, wrong_path));
}

void sim_rules_check_order(SimRules *rules, const SimCallInfo *call, const char *moment) {
  switch (call->request->call) {
  case SIM_CALL_NODE_STAGE:
  case SIM_CALL_NODE_PUBLISH:
    check_mounting(rules, call, moment);
    break;
  case SIM_CALL_NODE_UNPUBLISH:
    check_unpublish(rules, call, moment);
    break;
  case SIM_CALL_NODE_UNSTAGE:
    check_unstage(rules, call, moment);
    break;
  case SIM_CALL_NODE_EXPAND:
    check_expand(rules, call);
    break;
  default:
    check_controller_call(rules, call, moment);
  }
}
