/* The rules about what is mounted when the driver has answered OK. */
#include <errno.h>

#include "rules/driver.h"
#include "world/node.h"
#include "world/order.h"
#include "world/path.h"

/* The path that the call mounts on or unmounts, or NULL. */
static const char *path_of(const SimCallInfo *call) {
  SimCall kind = call->request->call;
  if (call->stray_path || !sim_plugin_spec_offers(&call->node->world->plugin, kind))
    return NULL;
  if (kind == SIM_CALL_NODE_STAGE || kind == SIM_CALL_NODE_UNSTAGE)
    return call->staging_path;
  return kind == SIM_CALL_NODE_PUBLISH || kind == SIM_CALL_NODE_UNPUBLISH ? call->target_path
                                                                          : NULL;
}

static char *target_key(const SimCallInfo *call) {
  return g_strconcat(call->node->name, "/", call->target_path, NULL);
}

const SimMount *sim_rules_note_mounts(SimRules *rules, const SimCallInfo *call) {
  const char *path = sim_call_is_node(call->request->call) ? path_of(call) : NULL;
  if (path == NULL)
    return NULL;
  if (call->request->call == SIM_CALL_NODE_PUBLISH &&
      sim_root_peek(call->node->root, path, NULL) == ENOENT)
    g_hash_table_add(rules->driver->own_targets, target_key(call));
  return sim_node_mount_at(call->node, path);
}

static const char *label_of(const SimRules *rules, const SimCallInfo *call) {
  return sim_path_label(rules->world, sim_arena_intern(rules->world->arena, path_of(call)));
}

/* The first file, by name, that no longer holds what was last written to it and synced. */
static const char *find_lost_file(const SimCallInfo *call) {
  const char *first = NULL;
  const char *file = NULL;
  const SimWritten *written = NULL;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, call->backing->written);
  while (g_hash_table_iter_next(&iter, (gpointer *)&file, (gpointer *)&written)) {
    if (written->deleted_data || written->uncertain || (first != NULL && strcmp(file, first) > 0))
      continue;
    g_autofree char *path = g_strconcat(call->target_path, "/", file, NULL);
    g_autofree char *data = NULL;
    if (sim_root_peek_data(call->node->root, path, &data) != 0 || !g_str_equal(data, written->data))
      first = file;
  }
  return first;
}

static gboolean asks_for_flag(const SimRequest *request, const char *flag) {
  g_autofree char *joined = sim_strings_join(request->capability.mount_flags, ",");
  g_auto(GStrv) flags = g_strsplit(joined, ",", -1);
  return g_strv_contains((const char *const *)flags, flag);
}

static void check_new_target(SimRules *rules, const SimCallInfo *call, const SimMount *mount) {
  const char *label = label_of(rules, call);
  if (mount->executable && asks_for_flag(call->request, "noexec"))
    sim_rules_record_call(rules, SIM_RULE_IGNORED_MOUNT_FLAG, call, NULL,
                          "asked for noexec, but %s is mounted without it", label);
  gboolean has_files = call->backing->written != NULL && !mount->dead && !mount->detached &&
                       call->request->capability.attachment_mode == SIM_ATTACH_FILE_SYSTEM;
  const char *lost = has_files ? find_lost_file(call) : NULL;
  if (lost != NULL)
    sim_rules_record_call(rules, SIM_RULE_LOST_DATA, call, NULL,
                          "mounted %s, where %s no longer holds what was written and synced", label,
                          lost);
}

static void check_published(SimRules *rules, const SimCallInfo *call, const SimServing *serving) {
  const SimMount *mount = sim_node_mount_at(call->node, call->target_path);
  const char *label = label_of(rules, call);
  if (mount == NULL || mount->backing == NULL) {
    sim_rules_record_call(rules, SIM_RULE_NOT_MOUNTED, call, NULL, "was answered OK, but %s %s",
                          label, mount == NULL ? "is no mount" : "shows the node's own disk");
    return;
  }
  if (mount->backing != call->backing) {
    sim_rules_record_call(rules, SIM_RULE_FOREIGN_DATA, call, mount->backing,
                          "was answered OK, but %s shows volume %s", label,
                          sim_backing_name(mount->backing));
    return;
  }
  if (call->request->readonly && !mount->read_only)
    sim_rules_record_call(rules, SIM_RULE_READ_ONLY_IGNORED, call, NULL,
                          "asked for read-only and was answered OK, but %s is writable", label);
  if (mount != serving->before)
    check_new_target(rules, call, mount);
}

/* A driver may mount twice in one call, and cover a dead mount with one that works. */
static void check_stacking(SimRules *rules, const SimCallInfo *call, const SimMount *before) {
  const SimMount *top = sim_node_mount_at(call->node, path_of(call));
  if (before != NULL && top != NULL && top->below == before && before->backing == call->backing &&
      !before->dead && !before->detached && !before->nominal)
    sim_rules_record_call(rules, SIM_RULE_NOT_IDEMPOTENT, call, NULL,
                          "mounted the volume a second time on %s", label_of(rules, call));
}

static void check_unmounted(SimRules *rules, const SimCallInfo *call, const SimMount *before) {
  g_autoptr(GPtrArray) left = sim_node_mounts_under(call->node, path_of(call));
  for (guint i = 0; i < left->len; i++) {
    const SimMount *mount = left->pdata[i];
    if (mount->backing == call->backing) {
      sim_rules_record_call(rules, SIM_RULE_NOT_UNMOUNTED, call, NULL,
                            "was answered OK, but the volume is still mounted at %s",
                            sim_path_label(rules->world, mount->path));
      return;
    }
  }
  if (before != NULL && before->backing != NULL && before->backing != call->backing &&
      !g_ptr_array_find(left, before, NULL))
    sim_rules_record_call(rules, SIM_RULE_FOREIGN_UNMOUNT, call, before->backing,
                          "unmounted volume %s from %s", sim_backing_name(before->backing),
                          label_of(rules, call));
  if (call->request->call != SIM_CALL_NODE_UNPUBLISH || left->len > 0)
    return;
  g_autofree char *key = target_key(call);
  if (g_hash_table_remove(rules->driver->own_targets, key) &&
      sim_root_peek(call->node->root, call->target_path, NULL) == 0)
    sim_rules_record_call(rules, SIM_RULE_LEFTOVER_TARGET, call, NULL,
                          "was answered OK, but %s, which the driver made, is still there",
                          label_of(rules, call));
}

void sim_rules_check_mounts(SimRules *rules, const SimCallInfo *call, const SimServing *serving) {
  SimCall kind = call->request->call;
  if (!sim_call_is_node(kind) || path_of(call) == NULL)
    return;
  if (kind == SIM_CALL_NODE_UNSTAGE || kind == SIM_CALL_NODE_UNPUBLISH) {
    check_unmounted(rules, call, serving->before);
    return;
  }
  check_stacking(rules, call, serving->before);
  if (kind == SIM_CALL_NODE_PUBLISH)
    check_published(rules, call, serving);
}
