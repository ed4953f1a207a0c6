/* The rules about what a task finds on its mounts. */
#include "rules/breach.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

static G_GNUC_PRINTF(4, 5) void accuse(SimRules *rules, SimRule rule, const SimUse *use,
                                       const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *finding = g_strdup_vprintf(format, args);
  va_end(args);

  const SimAlloc *alloc = use->alloc;
  sim_rules_record(rules, (SimBreach){rule, .node = alloc->node, .backing = use->volume->actual},
                   "job %s asked for volume %s, but %s on %s %s", alloc->name,
                   use->volume->spec->ref, sim_path_label(rules->world, use->target),
                   alloc->node->name, finding);
}

static void check_volume(SimRules *rules, const SimUse *use, const SimMount *mount) {
  const SimBacking *shown = mount != NULL ? mount->backing : NULL;
  gboolean right = shown != NULL && (shown == use->volume->declared || shown->spec == NULL);
  if (right || !g_hash_table_add(rules->suspects, (gpointer)use))
    return;
  if (shown == NULL)
    accuse(rules, SIM_RULE_WRONG_VOLUME, use, "shows the node's own disk");
  else if (shown->spec->index == use->volume->spec->index)
    accuse(rules, SIM_RULE_WRONG_VOLUME, use, "shows its earlier storage, %s", shown->external_id);
  else
    accuse(rules, SIM_RULE_WRONG_VOLUME, use, "shows volume %s", sim_backing_name(shown));
}

/* The first file, by name, that still holds what was written before the volume was given up. */
static const char *find_stale_file(const SimBacking *backing) {
  const char *first = NULL;
  const char *file = NULL;
  const SimWritten *written = NULL;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, backing->written);
  while (g_hash_table_iter_next(&iter, (gpointer *)&file, (gpointer *)&written)) {
    g_autofree char *data = NULL;
    if (written->condemned && (first == NULL || strcmp(file, first) < 0) &&
        sim_contents_read(backing->contents, file, &data) == 0 && g_str_equal(data, written->data))
      first = file;
  }
  return first;
}

static void check_data(SimRules *rules, const SimUse *use, const SimMount *mount) {
  const SimBacking *shown = mount != NULL ? mount->backing : NULL;
  const char *file = shown != NULL && shown->written != NULL ? find_stale_file(shown) : NULL;
  if (file != NULL)
    accuse(rules, SIM_RULE_STALE_DATA, use,
           "still holds %s from before the volume was deleted or destroyed", file);
}

void sim_rules_inspect(SimRules *rules, const SimUse *use) {
  if (use->volume != NULL)
    check_volume(rules, use, sim_node_mount_at(use->alloc->node, use->target));
}

void sim_rules_task_started(gpointer data, SimAlloc *alloc) {
  SimRules *rules = data;
  SIM_EACH (use, alloc->uses) {
    if (use->volume == NULL || use->target == NULL)
      continue;
    const SimMount *mount = sim_node_mount_at(alloc->node, use->target);
    check_volume(rules, use, mount);
    if (mount != NULL && mount->dead)
      accuse(rules, SIM_RULE_DEAD_MOUNT, use, "is a mount whose plugin has died");
    else
      check_data(rules, use, mount);
  }
}
