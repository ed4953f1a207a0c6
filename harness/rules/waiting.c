/* Putting in words what a job that is not running waits for. */
#include "rules/state.h"
#include "world/node.h"

/* Another allocation that claims the volume, or whose task runs on it; or NULL. */
static const SimAlloc *find_holder(const SimVolume *volume, const SimAlloc *waiter) {
  SIM_EACH_LINK (SimClaim, claim, volume->claims)
    if (claim->alloc != waiter)
      return claim->alloc;
  SIM_EACH_LINK (SimVolumeOnNode, on_node, volume->actual->on_nodes)
    if (on_node->users.head != NULL)
      return ((const SimUse *)on_node->users.head->data)->alloc;
  return NULL;
}

static char *describe_failed_call(SimRules *rules, const SimVolume *volume, const char *opening) {
  const SimVolumeHistory *history = sim_rules_volume(rules, volume->actual);
  if (history->failed_call == SIM_CALL_NONE)
    return NULL;
  return g_strdup_printf("%s volume %s, whose %s failed with %s", opening, volume->spec->ref,
                         sim_name_of(&sim_call_names, history->failed_call),
                         sim_name_of(&sim_code_names, history->failed_code));
}

/* What keeps a place from its volume, or NULL if that has it or nothing is known to. */
static char *describe_obstacle(SimRules *rules, const SimVolume *volume, const SimAlloc *alloc) {
  if (volume->removed || !volume->actual->exists)
    return g_strdup_printf("waits for volume %s, which %s", volume->spec->ref,
                           volume->removed ? "was removed" : "does not exist");
  char *failure = describe_failed_call(rules, volume, "waits for");
  const SimAlloc *holder = failure == NULL ? find_holder(volume, alloc) : NULL;
  if (holder == NULL)
    return failure;
  return g_strdup_printf("waits for volume %s, which job %s holds", volume->spec->ref,
                         holder->name);
}

static char *describe_unplaced(SimRules *rules, const SimJob *job, guint index) {
  SIM_EACH (mount, job->run->mounts) {
    const SimVolume *volume = sim_world_volume_for(job->world, job->spec, mount, index);
    char *obstacle = volume != NULL ? describe_obstacle(rules, volume, NULL) : NULL;
    if (obstacle != NULL)
      return obstacle;
  }
  return g_strdup_printf("waits to be placed on %s",
                         job->run->node != NULL ? job->run->node->name : "a node");
}

static const char *next_stage(const SimWorld *world, const SimVolumeOnNode *on_node) {
  if (world->plugin.attach && (on_node == NULL || !on_node->attached))
    return "attached";
  return world->plugin.stage && (on_node == NULL || on_node->mounts.length == 0) ? "staged"
                                                                                 : "published";
}

static char *describe_starting(SimRules *rules, const SimAlloc *alloc) {
  SIM_EACH (use, alloc->uses) {
    if (use->volume == NULL ||
        (use->target != NULL && sim_node_mount_at(alloc->node, use->target) != NULL))
      continue;
    char *obstacle = describe_obstacle(rules, use->volume, alloc);
    if (obstacle != NULL)
      return obstacle;
    return g_strdup_printf(
        "waits for volume %s to be %s on %s", use->volume->spec->ref,
        next_stage(rules->world, sim_backing_find_on_node(use->volume->actual, alloc->node)),
        alloc->node->name);
  }
  return g_strdup_printf("waits for its task to start on %s", alloc->node->name);
}

static char *describe_ended(SimRules *rules, const SimAlloc *alloc) {
  const char *state = sim_name_of(&sim_job_state_names, alloc->state);
  g_autofree char *opening =
      g_strdup_printf("is %s, and waits for a replacement that can use", state);
  SIM_EACH (use, alloc->uses) {
    char *failure = use->volume != NULL ? describe_failed_call(rules, use->volume, opening) : NULL;
    if (failure != NULL)
      return failure;
  }
  return g_strdup_printf("is %s, and waits for a replacement", state);
}

char *sim_rules_describe_wait(SimRules *rules, const SimJob *job, guint index) {
  const SimAlloc *alloc = sim_job_newest_alloc(job, index);
  if (alloc != NULL && alloc->node != NULL && sim_alloc_is_active(alloc))
    return describe_starting(rules, alloc);
  if (alloc == NULL || sim_job_place_state(job, index) == SIM_JOB_PENDING)
    return describe_unplaced(rules, job, index);
  return describe_ended(rules, alloc);
}
