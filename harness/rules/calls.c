/* The rules that a call breaks. An order rule is broken by making the call, whatever the answer. */
#include "rules/breach.h"
#include "world/node.h"
#include "world/order.h"
#include "world/path.h"

enum {
  STORM_FAILURES = 20,
};

#define STORM_WINDOW SIM_SECOND

/* The times of a request's latest failures, in a ring. */
typedef struct {
  SimTime times[STORM_FAILURES];
  guint64 count;
  gboolean reported;
} Failures;

/* The allocation that the call names, or else the newest that uses its volume on its node. */
static const SimAlloc *alloc_behind(const SimWorld *world, const SimCallInfo *call) {
  if (call->alloc != NULL || call->node == NULL)
    return call->alloc;
  const SimAlloc *user = NULL;
  gboolean undoes = call->request->call == SIM_CALL_NODE_UNSTAGE ||
                    call->request->call == SIM_CALL_CONTROLLER_UNPUBLISH;
  for (const GList *link = world->allocs.tail; link != NULL; link = link->prev) {
    const SimAlloc *alloc = link->data;
    SIM_EACH (use, alloc->uses) {
      if (alloc->node != call->node || !sim_volume_is(use->volume, call->backing))
        continue;
      /* Tearing down is on behalf of one that is going, if there is one. */
      if (!undoes || !sim_alloc_is_active(alloc))
        return alloc;
      user = user != NULL ? user : alloc;
    }
  }
  return user;
}

/* Records a sentence that starts with the call, its volume, job and node. */
static G_GNUC_PRINTF(4, 5) void accuse(SimRules *rules, SimRule rule, const SimCallInfo *call,
                                       const char *format, ...) {
  g_autoptr(GString) text = g_string_new(sim_name_of(&sim_call_names, call->request->call));
  if (call->backing != NULL)
    g_string_append_printf(text, " of volume %s", sim_backing_name(call->backing));
  const SimAlloc *alloc = sim_rule_is_warning(rule) ? NULL : alloc_behind(rules->world, call);
  if (alloc != NULL)
    g_string_append_printf(text, " for job %s", alloc->name);
  if (call->node != NULL)
    g_string_append_printf(text, " on %s", call->node->name);
  g_string_append_c(text, ' ');

  va_list args;
  va_start(args, format);
  g_string_append_vprintf(text, format, args);
  va_end(args);
  sim_rules_record(rules, (SimBreach){rule, call->request->call, call->node, call->backing}, "%s",
                   text->str);
}

static const char *labelled(const SimMount *mount) {
  return sim_path_label(mount->node->world, mount->path);
}

static void check_mounting(SimRules *rules, const SimCallInfo *call) {
  const SimMount *other =
      call->staging_path != NULL && rules->world->plugin.stage
          ? sim_node_other_mount_under(call->node, call->staging_path, call->backing)
          : NULL;
  if (other != NULL && g_str_equal(other->path, call->staging_path))
    accuse(rules, SIM_RULE_PATH_COLLISION, call, "names %s, where volume %s is mounted",
           call->staging_path, sim_backing_name(other->backing));
  else if (other != NULL)
    accuse(rules, SIM_RULE_PATH_COLLISION, call, "names %s, which has volume %s inside it at %s",
           call->staging_path, sim_backing_name(other->backing), labelled(other));

  if (sim_order_unstaged(call))
    accuse(rules, SIM_RULE_PUBLISH_UNSTAGED, call, "names %s, where that volume is not staged",
           call->staging_path);
  if (sim_order_unattached(call))
    accuse(rules, SIM_RULE_MOUNT_UNATTACHED, call, "came while the volume is not attached there");
}

static void check_unpublish(SimRules *rules, const SimCallInfo *call) {
  GQueue *users =
      call->target_path != NULL ? g_hash_table_lookup(call->node->users, call->target_path) : NULL;
  const SimUse *use = users != NULL ? g_queue_peek_head(users) : NULL;
  if (use != NULL)
    accuse(rules, SIM_RULE_UNPUBLISH_WHILE_RUNNING, call,
           "came while the task of %s is still running on %s", use->alloc->name,
           sim_path_label(rules->world, use->target));
}

static void check_teardown(SimRules *rules, const SimCallInfo *call) {
  const SimMount *target = sim_order_still_published(call);
  if (target != NULL)
    accuse(rules, SIM_RULE_UNSTAGE_WHILE_PUBLISHED, call,
           "came while %s, published from %s, is still mounted", labelled(target),
           call->staging_path);

  const SimMount *mount = sim_order_still_mounted(call);
  if (mount != NULL)
    accuse(rules, SIM_RULE_DETACH_WHILE_MOUNTED, call, "came while it is still mounted at %s",
           labelled(mount));

  const SimPresence *user = sim_order_in_use(call);
  if (user != NULL && user->mounts.tail != NULL)
    accuse(rules, SIM_RULE_DELETE_IN_USE, call, "came while it is mounted on %s at %s",
           user->node->name, labelled(user->mounts.tail->data));
  else if (user != NULL)
    accuse(rules, SIM_RULE_DELETE_IN_USE, call, "came while it is attached to %s",
           user->node->name);
}

void sim_rules_call_arrived(gpointer data, const SimCallInfo *call) {
  SimRules *rules = data;
  SimCall kind = call->request->call;
  if (!sim_plugin_spec_offers(&rules->world->plugin, kind))
    return;

  const SimCallInfo *earlier = sim_order_overlap(call);
  if (earlier != NULL)
    accuse(rules, SIM_RULE_OVERLAPPING_CALLS, call, "came while %s is still in flight for it",
           sim_name_of(&sim_call_names, earlier->request->call));

  if (kind == SIM_CALL_NODE_STAGE || kind == SIM_CALL_NODE_PUBLISH)
    check_mounting(rules, call);
  if (kind == SIM_CALL_NODE_UNPUBLISH)
    check_unpublish(rules, call);
  check_teardown(rules, call);

  const SimPresence *elsewhere = sim_order_attached_elsewhere(call);
  if (elsewhere != NULL)
    accuse(rules, SIM_RULE_ACCESS_MODE, call, "asks for %s while it is attached to %s as %s",
           sim_name_of(&sim_access_mode_names, call->request->capability.access_mode),
           elsewhere->node->name, sim_name_of(&sim_access_mode_names, elsewhere->attached_as));

  const char *wrong_path = sim_order_wrong_path(call);
  if (wrong_path != NULL)
    accuse(rules, SIM_RULE_WRONG_PATH, call, "names %s, where that volume is not mounted",
           sim_path_label(rules->world, wrong_path));
}

static void count_failure(SimRules *rules, const SimCallInfo *call, SimCode code) {
  Failures *failures = g_hash_table_lookup(rules->failures, call->request);
  if (failures == NULL) {
    failures = sim_arena_array(rules->world->arena, Failures, 1);
    g_hash_table_insert(rules->failures, (gpointer)call->request, failures);
  }

  SimTime now = sim_now(rules->world->sched) - rules->world->stalled;
  SimTime *oldest = &failures->times[failures->count % STORM_FAILURES];
  gboolean storm = failures->count >= STORM_FAILURES && now - *oldest <= STORM_WINDOW;
  if (storm && !failures->reported)
    accuse(rules, SIM_RULE_RETRY_STORM, call, "failed with %s more than %d times within a second",
           sim_name_of(&sim_code_names, code), STORM_FAILURES);
  failures->reported = storm;
  failures->count++;
  *oldest = now;
}

static void check_second_stage(SimRules *rules, const SimCallInfo *call) {
  SIM_EACH_LINK (SimMount, mount, sim_backing_presence(call->backing, call->node)->mounts)
    if (!mount->is_target && !g_str_equal(mount->path, call->staging_path))
      accuse(rules, SIM_RULE_DOUBLE_STAGING, call, "staged it at %s as well as at %s",
             call->staging_path, mount->path);
}

void sim_rules_call_completed(gpointer data, const SimCallInfo *call, const SimResponse *response,
                              gboolean changed) {
  SimCode code = response->code;
  SimRules *rules = data;
  SimCall kind = call->request->call;
  if (code != SIM_CODE_OK)
    count_failure(rules, call, code);
  else if (kind == SIM_CALL_NODE_STAGE && changed)
    check_second_stage(rules, call);
  else if (kind == SIM_CALL_CONTROLLER_UNPUBLISH && !changed)
    accuse(rules, SIM_RULE_DUPLICATE_DETACH, call, "had nothing to detach");
}
