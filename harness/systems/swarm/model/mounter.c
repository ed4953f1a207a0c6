#include "systems/swarm/model/mounter.h"

#include "systems/swarm/model/calls.h"
#include "world/node.h"

typedef struct {
  /* What the leader last asked for. */
  gboolean removing;
  SimMap publish_context;

  /* What the agent believes it has done. */
  gboolean remembered;
  gboolean published;

  const char *staging_path; /* As the plugin sees them. */
  const char *target_path;
} Record;

struct SwarmMounter {
  SwarmHost *host;
  SimWorld *world;
  SimNode *node;
  SimSwitches switches;
  SwarmMountListener listener;
  SwarmRetryQueue *queue;
  GHashTable *records; /* SwarmVolume to Record. */
};

static const char *below_root(const char *plugin_path) {
  return plugin_path + strlen(SWARM_PLUGIN_ROOT "/");
}

static gboolean call(SwarmMounter *mounter, const SwarmAttempt *attempt, SimRequest request) {
  request.volume_id = attempt->volume->csi_id;
  return swarm_call(mounter->host->cluster, mounter->node, attempt, &request).code == SIM_CODE_OK;
}

static SimRequest mount_request(SimCall which, const SwarmVolume *volume, const Record *record) {
  return (SimRequest){
      .call = which,
      .capability = swarm_capability(volume->spec),
      .volume_context = volume->context,
      .publish_context = record->publish_context,
      .secrets = volume->spec->secrets,
  };
}

/* For a failure that makes no call, and so would not show. Retries need not say it again. */
static gboolean fail_early(SwarmMounter *mounter, const SwarmAttempt *attempt, const char *why) {
  if (attempt->number == 0)
    sim_world_note(mounter->world, mounter->node, attempt->volume->sim, "%s", why);
  return FALSE;
}

static gboolean stage(SwarmMounter *mounter, const SwarmAttempt *attempt, Record *record) {
  if (!mounter->world->plugin.stage)
    return TRUE;
  if (swarm_has(mounter, SWARM_MAKE_STAGING_DIR) &&
      sim_root_mkdir_all(mounter->node->root, below_root(record->staging_path), 0755) != 0)
    return !sim_cancelled(mounter->world->sched) &&
           fail_early(mounter, attempt, "the agent cannot make the staging directory");

  SimRequest request = mount_request(SIM_CALL_NODE_STAGE, attempt->volume, record);
  request.staging_path = record->staging_path;
  if (!call(mounter, attempt, request))
    return FALSE;
  record->remembered = TRUE;
  record->published = FALSE;
  return TRUE;
}

static gboolean publish(SwarmMounter *mounter, const SwarmAttempt *attempt, Record *record) {
  if (!record->remembered && !swarm_has(mounter, SWARM_PUBLISH_WITHOUT_STAGE))
    return fail_early(mounter, attempt,
                      "the agent will not publish an unstaged volume, and the plugin cannot stage");

  /* `readonly` is never set: one target serves readers and writers alike. */
  SimRequest request = mount_request(SIM_CALL_NODE_PUBLISH, attempt->volume, record);
  request.staging_path = mounter->world->plugin.stage ? record->staging_path : NULL;
  request.target_path = record->target_path;
  if (!call(mounter, attempt, request))
    return FALSE;
  record->remembered = TRUE;
  record->published = TRUE;
  return TRUE;
}

static gboolean unpublish(SwarmMounter *mounter, const SwarmAttempt *attempt, Record *record) {
  SimRequest request = {.call = SIM_CALL_NODE_UNPUBLISH, .target_path = record->target_path};
  if (!call(mounter, attempt, request))
    return FALSE;
  record->published = FALSE;
  return TRUE;
}

static gboolean unstage(SwarmMounter *mounter, const SwarmAttempt *attempt, Record *record) {
  if (!mounter->world->plugin.stage)
    return TRUE;
  if (record->remembered && !swarm_has(mounter, SWARM_ALWAYS_UNSTAGE)) {
    sim_world_count(mounter->world, "skipped_unstages", 1);
    sim_world_note(mounter->world, mounter->node, attempt->volume->sim,
                   "the agent remembers the volume, so it reports it unstaged without a call");
    return TRUE;
  }

  SimRequest request = {.call = SIM_CALL_NODE_UNSTAGE, .staging_path = record->staging_path};
  if (!call(mounter, attempt, request))
    return FALSE;
  record->remembered = FALSE;
  return TRUE;
}

static gboolean reconcile(SwarmMounter *mounter, const SwarmAttempt *attempt) {
  Record *record = g_hash_table_lookup(mounter->records, attempt->volume);
  if (!swarm_has(mounter, SWARM_LOADS_PLUGINS))
    return fail_early(mounter, attempt, "the agent " SWARM_CANNOT_LOAD_PLUGIN);
  if (!sim_plugin_is_running(mounter->host->cluster->setup->plugin, mounter->node))
    return fail_early(mounter, attempt, "the agent cannot reach the plugin, and will keep trying");

  if (record->removing) {
    if (!unpublish(mounter, attempt, record) || !unstage(mounter, attempt, record))
      return FALSE;
    mounter->listener.unpublished(mounter->listener.data, attempt->volume);
  } else {
    if (!stage(mounter, attempt, record) || !publish(mounter, attempt, record))
      return FALSE;
    mounter->listener.published(mounter->listener.data, attempt->volume);
  }
  return TRUE;
}

static SwarmOutcome make_attempt(gpointer mounter, const SwarmAttempt *attempt) {
  return reconcile(mounter, attempt) ? SWARM_ATTEMPT_DONE : SWARM_ATTEMPT_FAILED;
}

SwarmMounter *swarm_mounter_new(SwarmHost *host, SwarmMountListener listener) {
  SimWorld *world = host->cluster->world;
  SwarmMounter *mounter = g_new(SwarmMounter, 1);
  *mounter = (SwarmMounter){
      .host = host,
      .world = world,
      .node = host->node->sim,
      .switches = host->switches,
      .listener = listener,
      .queue = swarm_retry_queue_new(world, host->node->sim, host->switches, make_attempt, mounter),
      .records = g_hash_table_new_full(NULL, NULL, NULL, g_free),
  };
  return mounter;
}

void swarm_mounter_free(SwarmMounter *mounter) {
  if (mounter == NULL)
    return;
  swarm_retry_queue_free(mounter->queue);
  g_hash_table_unref(mounter->records);
  g_free(mounter);
}

static Record *enqueue(SwarmMounter *mounter, SwarmVolume *volume) {
  Record *record = g_hash_table_lookup(mounter->records, volume);
  if (record == NULL) {
    SimArena *arena = mounter->world->arena;
    const char *id = volume->spec->id;
    record = g_new0(Record, 1);
    record->staging_path =
        sim_arena_printf(arena, SWARM_PLUGIN_ROOT "/" SWARM_STAGED_DIR "/%s", id);
    record->target_path =
        sim_arena_printf(arena, SWARM_PLUGIN_ROOT "/" SWARM_PUBLISHED_DIR "/%s", id);
    g_hash_table_insert(mounter->records, volume, record);
  }
  swarm_retry_queue_add(mounter->queue, volume);
  return record;
}

void swarm_mounter_add(SwarmMounter *mounter, SwarmVolume *volume, SimMap publish_context) {
  Record *record = enqueue(mounter, volume);
  record->removing = FALSE;
  record->publish_context = publish_context;
}

void swarm_mounter_remove(SwarmMounter *mounter, SwarmVolume *volume) {
  enqueue(mounter, volume)->removing = TRUE;
}

const char *swarm_mounter_target(const SwarmMounter *mounter, const SwarmVolume *volume) {
  const Record *record = g_hash_table_lookup(mounter->records, volume);
  return record != NULL && record->published && !record->removing ? below_root(record->target_path)
                                                                  : NULL;
}
