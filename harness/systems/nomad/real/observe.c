#include "systems/nomad/real/observe.h"

#include "base/error.h"
#include "process/load_deadline.h"
#include "systems/nomad/real/names.h"
#include "systems/nomad/real/rpc.h"
#include "world/volume.h"

#define RPC_TIMEOUT (20 * SIM_SECOND)
#define RPC_RETRY_INTERVAL (100 * SIM_MILLISECOND)

SimJobState nomad_real_alloc_state(JsonObject *stub) {
  if (sim_json_is(stub, "ClientStatus", "complete"))
    return SIM_JOB_STOPPED;
  if (sim_json_is(stub, "ClientStatus", "failed"))
    return SIM_JOB_FAILED;
  if (sim_json_is(stub, "ClientStatus", "lost"))
    return SIM_JOB_LOST;
  if (!sim_json_is(stub, "DesiredStatus", "run"))
    return SIM_JOB_STOPPING;
  if (sim_json_is(stub, "ClientStatus", "unknown"))
    return SIM_JOB_UNKNOWN;
  return sim_json_is(stub, "ClientStatus", "running") ? SIM_JOB_RUNNING : SIM_JOB_PENDING;
}

/* An allocation is named "JOB.GROUP[INDEX]". */
static guint place_of(JsonObject *stub) {
  const char *bracket = strrchr(sim_json_get_text(stub, "Name"), '[');
  return bracket != NULL ? (guint)g_ascii_strtoull(bracket + 1, NULL, 10) : 0;
}

static SimJobState state_in_world(const SimAlloc *alloc, JsonObject *stub) {
  SimJobState state = nomad_real_alloc_state(stub);
  gboolean ended_well = alloc->state == SIM_JOB_COMPLETE ||
                        (alloc->run->batch && sim_json_is(stub, "DesiredStatus", "run"));
  return state == SIM_JOB_STOPPED && ended_well ? SIM_JOB_COMPLETE : state;
}

static int compare_by_creation(gconstpointer a, gconstpointer b) {
  JsonObject *first = *(JsonObject *const *)a;
  JsonObject *second = *(JsonObject *const *)b;
  gint64 order = sim_json_get_int(first, "CreateIndex") - sim_json_get_int(second, "CreateIndex");
  if (order == 0)
    order = (gint64)place_of(first) - place_of(second);
  if (order == 0)
    order = strcmp(sim_json_get_text(first, "NodeID"), sim_json_get_text(second, "NodeID"));
  return (order > 0) - (order < 0);
}

static const SimRunSpec *run_of(const NomadRealCluster *cluster, JsonObject *stub) {
  SIM_EACH (job, cluster->jobs)
    if (sim_json_is(stub, "JobID", job->id) &&
        sim_json_is(stub, "Namespace", job->job->spec->namespace))
      return job->run;
  return NULL;
}

static SimAlloc *find_or_add_alloc(NomadRealCluster *cluster, JsonObject *stub) {
  SimWorld *world = cluster->world;
  const char *id = sim_json_get_text(stub, "ID");
  SimAlloc *alloc = sim_world_find_alloc(world, id);
  if (alloc != NULL)
    return alloc;
  const SimRunSpec *run = run_of(cluster, stub);
  const NomadRealClient *client =
      nomad_real_find_client(cluster, sim_json_get_text(stub, "NodeID"));
  if (run == NULL || client == NULL || place_of(stub) >= run->count)
    return NULL;
  /* Nomad gives every allocation of a system job the index 0. */
  guint index =
      run->global ? sim_job_place_on(sim_world_job(world, run->job), client->node) : place_of(stub);
  return sim_world_add_alloc(world, run, index, client->node, sim_arena_strdup(world->arena, id));
}

static void report_allocs(NomadRealCluster *cluster, JsonNode *list) {
  g_autoptr(GPtrArray) stubs = sim_json_items(list);
  g_ptr_array_sort(stubs, compare_by_creation);
  g_autoptr(GPtrArray) before = g_steal_pointer(&cluster->allocs);
  g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
  cluster->allocs = g_ptr_array_new();

  for (guint i = 0; i < stubs->len; i++) {
    SimAlloc *alloc = find_or_add_alloc(cluster, stubs->pdata[i]);
    if (alloc == NULL)
      continue;
    sim_alloc_set_state(alloc, state_in_world(alloc, stubs->pdata[i]));
    g_ptr_array_add(cluster->allocs, alloc);
    g_hash_table_add(listed, alloc);
  }
  /* A purge does not wait for the client, nor does the collection of one that never started. */
  for (guint i = 0; i < before->len; i++) {
    if (g_hash_table_contains(listed, before->pdata[i]) || !sim_alloc_is_live(before->pdata[i]))
      continue;
    sim_alloc_set_state(before->pdata[i], SIM_JOB_STOPPED);
    cluster->allocs_vanished = TRUE;
  }
}

JsonNode *nomad_real_observe_allocs(NomadRealCluster *cluster, GError **error) {
  /* One at a time, or an older answer could be reported after a newer one. */
  if (sim_mutex_lock(cluster->sched, &cluster->observing, SIM_FOREVER) != SIM_WOKEN) {
    nomad_real_cancelled(error);
    return NULL;
  }
  JsonNode *list =
      nomad_real_api_get(cluster, "/v1/allocations?namespace=*&task_states=false", error);
  if (list != NULL)
    report_allocs(cluster, list);
  sim_mutex_unlock(&cluster->observing);
  return list;
}

SimAlloc *nomad_real_learn_of_alloc(const char *id, gpointer data) {
  NomadRealCluster *cluster = data;
  if (sim_world_find_alloc(cluster->world, id) == NULL) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) list = nomad_real_observe_allocs(cluster, &error);
    if (list == NULL && !sim_cancelled(cluster->sched))
      sim_sched_abort(cluster->sched, g_steal_pointer(&error));
  }
  return sim_world_find_alloc(cluster->world, id);
}

static NomadRealVolumeState *read_volume(NomadRealCluster *cluster, const SimVolume *volume,
                                         GError **error) {
  SimLoadDeadline deadline = sim_load_deadline(cluster->sched, RPC_TIMEOUT);
  for (;;) {
    g_autoptr(GError) failure = NULL;
    NomadRealVolumeState *state = nomad_real_rpc_get_volume(cluster->sched, NOMAD_REAL_RPC_PORT,
                                                            volume->spec, RPC_TIMEOUT, &failure);
    if (state != NULL)
      return state;
    if (!sim_sleep(cluster->sched, RPC_RETRY_INTERVAL)) {
      nomad_real_cancelled(error);
      return NULL;
    }
    if (sim_load_deadline_has_passed(&deadline)) {
      g_autofree char *problem = g_strdup_printf("did not show a volume (%s)", failure->message);
      sim_program_fail(cluster->server->program, error, problem);
      return NULL;
    }
  }
}

/* `state` is NULL if the server no longer has the volume. */
static void report_freed_claims(SimVolume *volume, const NomadRealVolumeState *state) {
  for (GList *link = volume->claims.head; link != NULL;) {
    SimAlloc *alloc = ((SimClaim *)link->data)->alloc;
    link = link->next;
    if (state == NULL || !g_hash_table_contains(state->claims, alloc->id))
      sim_volume_set_claim(volume, alloc, SIM_CLAIM_NONE);
  }
}

static gboolean observe_volume(NomadRealCluster *cluster, SimVolume *volume, GError **error) {
  g_autoptr(NomadRealVolumeState) state = read_volume(cluster, volume, error);
  if (state == NULL)
    return FALSE;
  report_freed_claims(volume, state);

  GHashTableIter claims;
  gpointer id = NULL;
  gpointer claim = NULL;
  g_hash_table_iter_init(&claims, state->claims);
  while (g_hash_table_iter_next(&claims, &id, &claim)) {
    SimAlloc *alloc = nomad_real_learn_of_alloc(id, cluster);
    if (alloc != NULL)
      sim_volume_set_claim(volume, alloc, GPOINTER_TO_UINT(claim));
  }
  g_autofree char *capacity = sim_size_format(state->capacity);
  sim_volume_set_fact(volume, "capacity", capacity);
  return TRUE;
}

gboolean nomad_real_observe_volumes(NomadRealCluster *cluster, GError **error) {
  g_autoptr(JsonNode) list = nomad_real_api_get(cluster, "/v1/volumes?type=csi&namespace=*", error);
  if (list == NULL)
    return FALSE;
  g_autoptr(GPtrArray) stubs = sim_json_items(list);
  g_autofree gint64 *indexes = g_new0(gint64, cluster->world->volumes.len);
  for (guint i = 0; i < stubs->len; i++) {
    JsonObject *stub = stubs->pdata[i];
    const SimVolume *volume = sim_world_find_volume(
        cluster->world, sim_json_get_text(stub, "Namespace"), sim_json_get_text(stub, "ID"));
    if (volume != NULL)
      indexes[volume->spec->index] = sim_json_get_int(stub, "ModifyIndex");
  }

  SIM_EACH (volume, cluster->world->volumes) {
    guint i = volume->spec->index;
    if (indexes[i] == cluster->volume_indexes[i])
      continue;
    if (indexes[i] == 0) {
      report_freed_claims(volume, NULL);
      sim_volume_set_fact(volume, "capacity", NULL);
    } else if (!observe_volume(cluster, volume, error)) {
      return FALSE;
    }
    cluster->volume_indexes[i] = indexes[i];
  }
  return TRUE;
}
