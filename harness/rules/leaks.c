/* The rules about what remains at the end: all that no live or pending job needs. */
#include "rules/driver.h"
#include "world/node.h"
#include "world/path.h"
#include "world/volume.h"

typedef struct {
  SimRules *rules;
  gboolean until_deleted;
  gboolean record;
  gboolean found;

  GHashTable *mounts;   /* Mounts that a job uses. */
  GHashTable *on_nodes; /* Volumes that a job uses on that node. */
  GHashTable *awaited;  /* Those among them whose mounts are not yet, or no longer, in place. */
} Audit;

static void need_on_node(Audit *audit, const SimVolume *volume, const SimNode *node,
                         gboolean awaited) {
  if (volume == NULL)
    return;
  SIM_EACH_LINK (SimVolumeOnNode, on_node, volume->actual->on_nodes)
    if (node == NULL || on_node->node == node) {
      g_hash_table_add(audit->on_nodes, on_node);
      if (awaited)
        g_hash_table_add(audit->awaited, on_node);
    }
}

static void need_use(Audit *audit, const SimUse *use) {
  const SimNode *node = use->alloc->node;
  SimMount *target =
      node != NULL && use->target != NULL ? sim_node_mount_at(node, use->target) : NULL;
  need_on_node(audit, use->volume, node, target == NULL);
  /* A task's mount may bind a folder of a target, which in turn binds a stage. */
  while (target != NULL && g_hash_table_add(audit->mounts, target))
    target = target->source != NULL ? sim_node_mount_at(node, target->source) : NULL;
}

/* A job that has not been placed needs its volumes wherever it might go. */
static void need_unplaced(Audit *audit, const SimJob *job) {
  const SimWorld *world = job->world;
  for (guint index = 0; index < sim_job_n_places(job); index++) {
    const SimAlloc *alloc = sim_job_newest_alloc(job, index);
    if (sim_job_place_state(job, index) != SIM_JOB_PENDING ||
        (alloc != NULL && sim_alloc_is_live(alloc)))
      continue;
    SIM_EACH (mount, job->run->mounts)
      need_on_node(audit, sim_world_volume_for(world, job->spec, mount, index),
                   sim_world_node(world, job->run->node), TRUE);
  }
}

static void gather_needs(Audit *audit) {
  const SimWorld *world = audit->rules->world;
  SIM_EACH_LINK (SimAlloc, alloc, world->allocs)
    if (sim_alloc_is_live(alloc) || alloc->task_running)
      SIM_EACH (use, alloc->uses)
        need_use(audit, use);
  SIM_EACH (job, world->jobs)
    if (job->wanted)
      need_unplaced(audit, job);
}

static gboolean is_exempt(const Audit *audit, const SimBacking *backing) {
  return g_hash_table_contains(audit->rules->exempt, NULL) ||
         g_hash_table_contains(audit->rules->exempt, backing);
}

static gboolean is_kept_mounted(const Audit *audit, const SimBacking *backing) {
  return audit->until_deleted && backing != NULL && backing->exists && !backing->deleted;
}

static gboolean is_needed(const Audit *audit, const SimMount *mount) {
  if (g_hash_table_contains(audit->mounts, mount) || is_exempt(audit, mount->backing) ||
      is_kept_mounted(audit, mount->backing))
    return TRUE;
  const SimAlloc *owner = sim_path_alloc(audit->rules->world, mount->path);
  if (owner != NULL)
    return sim_alloc_is_live(owner);
  return mount->backing != NULL &&
         g_hash_table_contains(audit->awaited,
                               sim_backing_find_on_node(mount->backing, mount->node));
}

/* Notes a leak, and tells whether it is to be put in words. */
static gboolean found_leak(Audit *audit) {
  audit->found = TRUE;
  return audit->record;
}

static void audit_mounts(Audit *audit, const SimNode *node) {
  g_autoptr(GPtrArray) mounts = sim_node_mounts_under(node, "");
  for (guint i = 0; i < mounts->len; i++) {
    const SimMount *mount = mounts->pdata[i];
    if (!is_needed(audit, mount) && found_leak(audit))
      sim_rules_record(
          audit->rules,
          (SimViolationSite){SIM_RULE_LEAKED_MOUNT, .node = node, .backing = mount->backing},
          "%s%s is still mounted on %s at %s, though no job needs it",
          mount->backing != NULL ? "volume " : "the node's own disk",
          mount->backing != NULL ? sim_backing_name(mount->backing) : "", node->name,
          sim_path_label(node->world, mount->path));
  }
}

static void audit_attachments(Audit *audit, const SimBacking *backing) {
  if (is_exempt(audit, backing) || is_kept_mounted(audit, backing))
    return;
  SIM_EACH_LINK (SimVolumeOnNode, on_node, backing->on_nodes)
    if (on_node->attached && !g_hash_table_contains(audit->on_nodes, on_node) && found_leak(audit))
      sim_rules_record(
          audit->rules,
          (SimViolationSite){SIM_RULE_LEAKED_ATTACHMENT, .node = on_node->node, .backing = backing},
          "volume %s is still attached to %s, though no job needs it there",
          sim_backing_name(backing), on_node->node->name);
}

static void audit_storage(Audit *audit, const SimBacking *backing) {
  if (backing->deleted && backing->exists && backing->world->plugin.create &&
      !sim_rules_volume(audit->rules, backing)->force_deleted && !is_exempt(audit, backing) &&
      found_leak(audit))
    sim_rules_record(audit->rules, (SimViolationSite){SIM_RULE_LEAKED_VOLUME, .backing = backing},
                     "volume %s is still in the storage backend, though the system accepted its "
                     "deletion",
                     sim_backing_name(backing));
}

/* Whether its node could long since have stopped it. */
static gboolean never_stops(const SimRules *rules, const SimAlloc *alloc) {
  const SimNode *node = alloc->node;
  if (alloc->state != SIM_JOB_STOPPING || !alloc->task_running || !node->up || node->partitioned ||
      rules->nodes[node->spec->index].plugin_stopped)
    return FALSE;
  SimDuration waited = sim_now(rules->world->sched) - alloc->state_since;
  return waited > alloc->run->stop_delay + rules->scenario->grace / 2;
}

static void audit_claims(Audit *audit, const SimVolume *volume) {
  if (is_exempt(audit, volume->actual))
    return;
  SIM_EACH_LINK (SimClaim, claim, volume->claims) {
    const SimAlloc *alloc = claim->alloc;
    if ((!sim_alloc_is_live(alloc) || never_stops(audit->rules, alloc)) && found_leak(audit))
      sim_rules_record(audit->rules,
                       (SimViolationSite){SIM_RULE_STUCK_CLAIM, .node = alloc->node,
                                          .backing = volume->actual, .job = alloc->job},
                       "job %s %s %s, but its claim on volume %s is still there (%s)", alloc->name,
                       sim_alloc_is_live(alloc) ? "has long been" : "is",
                       sim_name_of(&sim_job_state_names, alloc->state), volume->spec->ref,
                       sim_name_of(&sim_claim_state_names, claim->state));
  }
}

static gboolean run_audit(SimRules *rules, gboolean until_deleted, gboolean record) {
  g_autoptr(GHashTable) mounts = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) on_nodes = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) awaited = g_hash_table_new(NULL, NULL);
  Audit audit = {rules, until_deleted, record, FALSE, mounts, on_nodes, awaited};
  gather_needs(&audit);

  const SimWorld *world = rules->world;
  SIM_EACH (node, world->nodes)
    audit_mounts(&audit, node);
  SIM_EACH_LINK (SimBacking, backing, world->backings) {
    audit_attachments(&audit, backing);
    audit_storage(&audit, backing);
  }
  SIM_EACH (volume, world->volumes)
    audit_claims(&audit, volume);
  return audit.found;
}

void sim_rules_exempt(SimRules *rules, const SimBacking *backing) {
  g_hash_table_add(rules->exempt, (gpointer)backing);
}

gboolean sim_rules_has_leaks(SimRules *rules, gboolean until_deleted) {
  return run_audit(rules, until_deleted, FALSE);
}

void sim_rules_check_leaks(SimRules *rules, gboolean until_deleted) {
  sim_rules_check_teardowns(rules);
  run_audit(rules, until_deleted, TRUE);
}
