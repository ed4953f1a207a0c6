#include "diagnose/check.h"

#include "base/queue.h"

SimMountFinding *sim_check_report(const SimCheck *check, SimBadState state, SimRule rule,
                                  const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *message = g_strdup_vprintf(format, args);
  va_end(args);

  SimMountFinding *finding = sim_arena_array(check->arena, SimMountFinding, 1);
  *finding = (SimMountFinding){.state = state,
                               .rule = rule,
                               .certain = TRUE,
                               .message = sim_arena_strdup(check->arena, message),
                               .node = check->node};
  g_ptr_array_add(check->findings, finding);
  return finding;
}

void sim_check_doubt(const SimCheck *check, SimMountFinding *finding, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *settle = g_strdup_vprintf(format, args);
  va_end(args);
  finding->certain = FALSE;
  finding->settle = sim_arena_intern(check->arena, settle);
}

void sim_check_involve(const SimCheck *check, SimMountFinding *finding, SimCsiMount *mount) {
  mount->involved = TRUE;
  sim_queue_append(check->arena, &finding->mounts, mount);
}

void sim_check_blame(const SimCheck *check, SimMountFinding *finding, SimCsiMount *mount,
                     const char *fault) {
  sim_check_involve(check, finding, mount);
  mount->at_fault = TRUE;
  if (mount->fault == NULL)
    mount->fault = sim_arena_printf(check->arena, "%s %s", finding->certain ? "✗" : "?", fault);
}

const char *sim_check_user(const SimCheck *check, const SimCsiMount *target) {
  return sim_user_name(check->arena, check->layout, target->place.user, target->alloc);
}

const char *sim_check_command(const SimCheck *check, const char *command) {
  return command != NULL ? sim_arena_printf(check->arena, " (`%s`)", command) : "";
}

const SimRecordedVolume *sim_check_volume(const SimCheck *check, const SimCsiMount *mount) {
  if (check->records == NULL || mount->place.volume == NULL)
    return NULL;
  if (mount->namespace != NULL)
    return sim_cluster_records_volume(check->records, mount->namespace, mount->place.volume);
  const GQueue *namesakes = g_hash_table_lookup(check->records->namesakes, mount->place.volume);
  return namesakes != NULL && namesakes->length == 1 ? namesakes->head->data : NULL;
}

SimBackends sim_check_backends(const SimCheck *check, const SimCsiMount *a, const SimCsiMount *b) {
  const SimRecordedVolume *one = sim_check_volume(check, a);
  const SimRecordedVolume *other = sim_check_volume(check, b);
  if (one == NULL || other == NULL || one->external_id == NULL || other->external_id == NULL)
    return SIM_BACKENDS_UNKNOWN;
  return one->external_id == other->external_id ? SIM_BACKENDS_SAME : SIM_BACKENDS_DIFFERENT;
}

void sim_check_mounts(const SimEvidence *evidence, SimNodeMounts *node, GPtrArray *findings) {
  const SimLayout *layout = node->system->layout;
  SimCheck check = {evidence->arena, layout,
                    evidence->records_layout == layout ? evidence->records : NULL, node, findings};
  SIM_EACH_LINK (SimPluginRoot, root, node->roots) {
    sim_check_legacy_paths(&check, root);
    sim_check_targets(&check, root);
    sim_check_overlaps(&check, root);
    sim_check_stages(&check, root);
  }
  if (check.records != NULL)
    sim_check_users(&check);
}
