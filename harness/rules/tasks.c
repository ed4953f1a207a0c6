/* The rules about what a task finds on its mounts. */
#include "rules/state.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

/* `shown` is what the mount shows, or NULL. */
static G_GNUC_PRINTF(5, 6) void record_use(SimRules *rules, SimRule rule, const SimUse *use,
                                           const SimBacking *shown, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *finding = g_strdup_vprintf(format, args);
  va_end(args);

  const SimAlloc *alloc = use->alloc;
  const SimBacking *asked = use->volume->actual;
  SimViolationSite site = {rule, .node = alloc->node, .backing = asked,
                           .other_backing = shown != asked ? shown : NULL, .job = alloc->job};
  sim_rules_record(rules, site, "job %s asked for volume %s, but %s on %s %s", alloc->name,
                   use->volume->spec->ref, sim_path_label(rules->world, use->target),
                   alloc->node->name, finding);
}

static void check_volume(SimRules *rules, const SimUse *use, const SimMount *mount) {
  const SimBacking *shown = mount != NULL ? mount->backing : NULL;
  gboolean right = shown != NULL && (shown == use->volume->declared || shown->spec == NULL);
  if (right || !g_hash_table_add(rules->told, (gpointer)use))
    return;

  if (shown == NULL)
    record_use(rules, SIM_RULE_WRONG_VOLUME, use, NULL, "shows the node's own disk");
  else if (shown->spec->index == use->volume->spec->index)
    record_use(rules, SIM_RULE_WRONG_VOLUME, use, shown, "shows its earlier storage, %s",
               shown->external_id);
  else
    record_use(rules, SIM_RULE_WRONG_VOLUME, use, shown, "shows volume %s",
               sim_backing_name(shown));
}

static void record_dead_mount(SimRules *rules, const SimUse *use, const SimMount *mount) {
  g_hash_table_add(rules->told, (gpointer)use);
  record_use(rules, SIM_RULE_DEAD_MOUNT, use, mount->backing,
             mount->dead ? "is a mount whose plugin has died"
                         : "is a mount whose disk has been detached");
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
    if (written->deleted_data && (first == NULL || strcmp(file, first) < 0) &&
        sim_contents_read(backing->contents, file, &data) == 0 && g_str_equal(data, written->data))
      first = file;
  }
  return first;
}

static void check_data(SimRules *rules, const SimUse *use, const SimMount *mount) {
  const SimBacking *shown = mount != NULL ? mount->backing : NULL;
  const char *file = shown != NULL && shown->written != NULL ? find_stale_file(shown) : NULL;
  if (file != NULL)
    record_use(rules, SIM_RULE_STALE_DATA, use, shown,
               "still holds %s from before the volume was deleted or destroyed", file);
}

/* A task writes if nothing keeps it from writing. Publishes cannot tell, since some systems make
 * one for readers and writers alike. */
static void check_second_writer(SimRules *rules, const SimUse *use, const SimMount *mount) {
  const SimRequest *publish = g_hash_table_lookup(rules->publishes, mount);
  if (publish == NULL || mount->backing == NULL || mount->read_only || use->spec->read_only ||
      publish->capability.access_mode == SIM_ACCESS_MULTI_NODE_MULTI_WRITER)
    return;

  /* While the rule holds, all writers are on one node, so the newest stands for them all. */
  GSList *writers = g_hash_table_lookup(rules->writers, mount->backing);
  while (writers != NULL && !((const SimUse *)writers->data)->alloc->task_running)
    writers = writers->next;
  const SimAlloc *other = writers != NULL ? ((const SimUse *)writers->data)->alloc : NULL;
  const SimAlloc *alloc = use->alloc;
  /* An attach of a single-node mode has broken the rule already. */
  gboolean is_known = rules->world->plugin.attach &&
                      sim_access_is_single_node(publish->capability.access_mode) && other != NULL &&
                      sim_backing_on_node(mount->backing, other->node)->attached;
  if (other != NULL && other->node != alloc->node && !is_known)
    sim_rules_record(rules,
                     (SimViolationSite){SIM_RULE_ACCESS_MODE, .node = alloc->node,
                                        .backing = mount->backing, .job = alloc->job},
                     "job %s starts to write to volume %s on %s as %s, while job %s writes to it "
                     "on %s",
                     alloc->name, sim_backing_name(mount->backing), alloc->node->name,
                     sim_name_of(&sim_access_mode_names, publish->capability.access_mode),
                     other->name, other->node->name);
  sim_rules_remember(rules, &writers, use);
  g_hash_table_insert(rules->writers, mount->backing, writers);
}

static gboolean is_mounted(const SimUse *use) {
  return use->volume != NULL && use->target != NULL;
}

void sim_rules_task_started(gpointer data, SimAlloc *alloc) {
  SimRules *rules = data;
  SIM_EACH (use, alloc->uses) {
    if (!is_mounted(use))
      continue;
    const SimMount *mount = use->mount;
    check_volume(rules, use, mount);
    if (mount == NULL)
      continue;
    if ((mount->dead || mount->detached) && !g_hash_table_contains(rules->told, use))
      record_dead_mount(rules, use, mount);
    else
      check_data(rules, use, mount);
    check_second_writer(rules, use, mount);
  }
}

void sim_rules_check_expanded(SimRules *rules, const SimUse *use) {
  SimVolumeHistory *volume = sim_rules_volume(rules, use->volume->actual);
  if (!volume->owes_expand)
    return;
  volume->owes_expand = FALSE;
  const SimAlloc *alloc = use->alloc;
  sim_rules_record(rules,
                   (SimViolationSite){SIM_RULE_MISSED_EXPAND, .node = alloc->node,
                                      .backing = use->volume->actual, .job = alloc->job},
                   "job %s used volume %s on %s after it had grown, and the NodeExpandVolume that "
                   "the controller asked for never came",
                   alloc->name, use->volume->spec->ref, alloc->node->name);
}

/* A disk that was detached under its task is the harm of detach-while-mounted. */
static void check_running_use(SimRules *rules, const SimUse *use) {
  const SimMount *mount = use->mount;
  check_volume(rules, use, mount);
  if (mount != NULL && mount->dead && !g_hash_table_contains(rules->told, use))
    record_dead_mount(rules, use, mount);
  sim_rules_check_expanded(rules, use);
}

void sim_rules_check_running_tasks(SimRules *rules) {
  SIM_EACH_LINK (SimAlloc, alloc, rules->world->allocs)
    if (alloc->task_running)
      SIM_EACH (use, alloc->uses)
        if (is_mounted(use))
          check_running_use(rules, use);
}
