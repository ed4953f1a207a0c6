#include "diagnose/model_state.h"

#include "base/queue.h"
#include "diagnose/names.h"

enum {
  /* Each way out is a run of all of them, and an order takes a try of each way at each place. */
  MOST_MOUNTS = 32,
};

typedef struct {
  SimArena *arena;
  const SimClusterRecords *records;
  const SimLayout *layout;
  SimModelState *state;
  GHashTable *jobs;   /* An allocation's ID to SimStateJob. */
  GHashTable *mounts; /* SimCsiMount to SimStateMount. */
  guint n_guessed;    /* Namespaces that were made up. */
} Builder;

static G_GNUC_PRINTF(2, 3) void assume(const Builder *builder, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);
  const char *sentence = sim_arena_intern(builder->arena, text);
  if (g_queue_find(&builder->state->assumptions, sentence) == NULL)
    sim_queue_append(builder->arena, &builder->state->assumptions, sentence);
}

static SimStateVolume *declare_volume(const Builder *builder, const char *namespace,
                                      const char *id) {
  GQueue *volumes = &builder->state->volumes;
  SIM_EACH_LINK (SimStateVolume, volume, *volumes)
    if (volume->id == id && g_str_equal(volume->namespace, namespace))
      return volume;
  SimStateVolume *volume = sim_arena_array(builder->arena, SimStateVolume, 1);
  *volume = (SimStateVolume){
      namespace, id, sim_arena_printf(builder->arena, "%s/%s", namespace, id), volumes->length + 1};
  const SimRecordedVolume *record = sim_cluster_records_volume(builder->records, namespace, id);
  SIM_EACH_LINK (SimStateVolume, other, *volumes) {
    const SimRecordedVolume *twin =
        sim_cluster_records_volume(builder->records, other->namespace, other->id);
    if (record != NULL && twin != NULL && record->external_id != NULL &&
        record->external_id == twin->external_id)
      volume->disk = other->disk;
  }
  sim_queue_append(builder->arena, volumes, volume);
  return volume;
}

static const char *model_path(const Builder *builder, SimMountPlace place) {
  g_autofree char *path = builder->layout->model_path(&place);
  return sim_arena_intern(builder->arena, path);
}

static SimStateMount *add_mount(const Builder *builder, SimStateMount mount) {
  SimStateMount *kept = sim_arena_copy(builder->arena, &mount, sizeof mount);
  g_hash_table_insert(builder->mounts, (gpointer)mount.seen, kept);
  SIM_EACH_LINK (SimStateMount, other, builder->state->mounts)
    if (other->path == mount.path)
      return kept; /* A further mount in the same directory. */
  sim_queue_append(builder->arena, &builder->state->mounts, kept);
  if (kept->job != NULL)
    sim_queue_append(builder->arena, &kept->job->targets, kept);
  return kept;
}

/* The volume of an earlier stage that shows the same storage, or NULL. */
static const SimStateVolume *find_same_storage(const Builder *builder, const SimCsiMount *stage) {
  SIM_EACH_LINK (SimStateMount, other, builder->state->mounts)
    if (stage->storage.key != NULL && other->seen->storage.key == stage->storage.key)
      return other->volume;
  return NULL;
}

static void add_stage(const Builder *builder, const SimCsiMount *stage) {
  const SimStateVolume *same = find_same_storage(builder, stage);
  const char *unless_known =
      same != NULL && same->id == stage->place.volume ? same->namespace : "default";
  SimStateVolume *volume = declare_volume(
      builder, stage->namespace != NULL ? stage->namespace : unless_known, stage->place.volume);
  volume->disk = same != NULL ? same->disk : volume->disk;
  builder->state->stages = TRUE;
  add_mount(builder, (SimStateMount){stage, model_path(builder, stage->place), volume, volume,
                                     .unused = TRUE});
}

static const char *pick_namespace(Builder *builder, const SimCsiMount *target,
                                  const SimStateMount *stage) {
  if (target->namespace != NULL)
    return target->namespace;
  if (target->empty != NULL && target->empty->namespace != NULL)
    return target->empty->namespace;
  if (stage == NULL || !target->at_fault || !sim_csi_mount_is_legacy(stage->seen) ||
      !stage->seen->involved)
    return stage != NULL ? stage->volume->namespace : "default";
  assume(builder, "The users of %s are in different namespaces.", target->place.volume);
  return sim_arena_printf(builder->arena, "other-%u", ++builder->n_guessed);
}

static const char *pick_job_name(const Builder *builder, const SimCsiMount *target) {
  const char *id = sim_short_id(builder->arena, target->place.user);
  gboolean known = target->alloc != NULL && target->alloc->job != NULL;
  g_autofree char *name = known ? g_strndup(target->alloc->job, 64) : g_strdup(id);
  g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
  SIM_EACH_LINK (SimStateJob, job, builder->state->jobs)
    if (g_str_equal(job->name, name))
      return sim_arena_printf(builder->arena, "%s-%u", name, builder->state->jobs.length + 1);
  return sim_arena_strdup(builder->arena, name);
}

static SimStateJob *declare_job(Builder *builder, const SimCsiMount *target,
                                const SimStateMount *stage) {
  SimStateJob *job = g_hash_table_lookup(builder->jobs, target->place.user);
  if (job != NULL)
    return job;
  SimArena *arena = builder->arena;
  const SimRecordedAlloc *alloc = target->alloc;
  job = sim_arena_array(arena, SimStateJob, 1);
  job->name = pick_job_name(builder, target);
  job->namespace = pick_namespace(builder, target, stage);
  job->title =
      alloc != NULL && alloc->job != NULL
          ? sim_arena_printf(arena, "job %s in namespace %s", alloc->job, job->namespace)
          : sim_arena_printf(arena, "the job of %s",
                             sim_user_name(arena, builder->layout, target->place.user, NULL));
  g_hash_table_insert(builder->jobs, (gpointer)target->place.user, job);
  sim_queue_append(arena, &builder->state->jobs, job);
  return job;
}

static void add_target(Builder *builder, const SimCsiMount *target) {
  SimStateMount *stage = g_hash_table_lookup(
      builder->mounts, target->stage != NULL ? target->stage : target->other_stage);
  SimStateMount mount = {target, .unused = target->unused};
  SimMountPlace place = target->place;
  if (mount.unused) {
    place.user = sim_arena_printf(builder->arena, "ended-%u", builder->state->mounts.length + 1);
  } else {
    mount.job = declare_job(builder, target, stage);
    mount.job->at_fault |= target->at_fault;
    place.user = sim_arena_printf(builder->arena, "<%s>", mount.job->name);
  }
  mount.path = model_path(builder, place);
  mount.volume = declare_volume(
      builder, mount.job != NULL ? mount.job->namespace : pick_namespace(builder, target, NULL),
      place.volume);

  if (target->empty != NULL) {
    builder->state->stages = TRUE;
    mount.source = model_path(builder, *target->empty);
  } else if (stage != NULL) {
    mount.shows = stage->volume;
    mount.source = stage->path;
    stage->unused &= mount.unused;
  } else {
    mount.shows = mount.volume;
  }
  if (place.block)
    assume(builder, "A block device is mounted and unmounted as a filesystem is.");
  add_mount(builder, mount);
}

/* The legacy release, if a running job's stage is at a path that the node's release no longer
 * makes. */
static const char *find_older_release(const SimModelState *state) {
  SIM_EACH_LINK (SimStateMount, mount, state->mounts) {
    const SimMountPlace *place =
        mount->seen->empty != NULL ? mount->seen->empty : &mount->seen->place;
    const char *legacy = place->pattern->legacy_release;
    SimVersion version;
    if (legacy != NULL && !mount->unused && sim_version_parse(legacy, &version, NULL) &&
        sim_version_compare(&version, &state->release) < 0)
      return legacy;
  }
  return NULL;
}

/* A fixture's jobs are all of one release, so those that came after an upgrade are run anew. */
static void date_jobs(const Builder *builder) {
  SimModelState *state = builder->state;
  const char *older = find_older_release(state);
  state->staged_by = state->release;
  if (older == NULL || !sim_version_parse(older, &state->staged_by, NULL))
    return;
  assume(builder, "The node ran %s when it staged at paths without a namespace.", older);
  SIM_EACH_LINK (SimStateJob, job, state->jobs) {
    job->after_upgrade = TRUE;
    SIM_EACH_LINK (SimStateMount, target, job->targets)
      job->after_upgrade &= target->seen->stage != NULL && !target->seen->at_fault &&
                            !sim_csi_mount_is_legacy(target->seen->stage);
  }
}

SimModelState *sim_model_state_new(const SimEvidence *evidence, const SimNodeMounts *node,
                                   const SimVersion *release, const char **out_reason) {
  SimArena *arena = evidence->arena;
  gboolean left_out = FALSE;
  g_autoptr(GPtrArray) chosen = sim_model_state_choose_mounts(node, &left_out);
  *out_reason = "The model cannot start from stacked or nested mounts.";
  if (chosen->len > MOST_MOUNTS)
    *out_reason = sim_arena_printf(arena,
                                   "These volumes have more than %d mounts. Cut the table down to "
                                   "one volume with `grep`.",
                                   MOST_MOUNTS);
  if (chosen->len == 0 || chosen->len > MOST_MOUNTS)
    return NULL;

  SimModelState *state = sim_arena_array(arena, SimModelState, 1);
  *state = (SimModelState){node->system, *release};
  g_autoptr(GHashTable) jobs = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) mounts = g_hash_table_new(NULL, NULL);
  Builder builder = {arena, evidence->records, node->system->layout, state, jobs, mounts};
  if (left_out)
    assume(&builder, "The volumes with stacked or nested mounts, which the model cannot start "
                     "from, are mended first.");
  for (guint i = 0; i < chosen->len; i++)
    if (sim_csi_mount_is_target(chosen->pdata[i]))
      add_target(&builder, chosen->pdata[i]);
    else
      add_stage(&builder, chosen->pdata[i]);
  date_jobs(&builder);
  *out_reason = NULL;
  return state;
}
