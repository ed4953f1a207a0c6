#include "systems/nomad/cli_json.h"

#include "net/json.h"

static gboolean has_text(JsonObject *object, const char *name) {
  return *sim_json_get_text(object, name) != '\0';
}

/* Documents differ in what they hold, so one that is silent leaves what another has said. */
static void learn(SimClusterRecords *records, const char **field, JsonObject *object,
                  const char *name) {
  if (has_text(object, name))
    *field = sim_arena_intern(records->arena, sim_json_get_text(object, name));
}

static GPtrArray *items_of(JsonObject *object, const char *name) {
  return sim_json_items(json_object_get_member(object, name));
}

static GList *keys_of(JsonObject *object) {
  return object != NULL ? json_object_get_members(object) : NULL;
}

static SimRecordedState state_of(JsonObject *alloc) {
  if (sim_json_is(alloc, "ClientStatus", "complete") ||
      sim_json_is(alloc, "ClientStatus", "failed"))
    return SIM_RECORDED_ENDED;
  if (sim_json_is(alloc, "ClientStatus", "lost"))
    return SIM_RECORDED_LOST;
  return sim_json_is(alloc, "ClientStatus", "pending") ? SIM_RECORDED_STARTING
                                                       : SIM_RECORDED_RUNNING;
}

/* A job file that names no namespace gets one only when it is submitted. */
static void read_job(SimClusterRecords *records, JsonObject *job) {
  const char *namespace = has_text(job, "Namespace") ? sim_json_get_text(job, "Namespace") : NULL;
  g_autoptr(GPtrArray) groups = items_of(job, "TaskGroups");
  for (guint i = 0; i < groups->len; i++) {
    JsonObject *requests = sim_json_get_object(groups->pdata[i], "Volumes");
    g_autoptr(GList) names = keys_of(requests);
    for (const GList *name = names; name != NULL; name = name->next) {
      JsonObject *request = sim_json_get_object(requests, name->data);
      if (!sim_json_is(request, "Type", "csi"))
        continue;
      g_autofree char *id = g_strconcat(sim_json_get_text(request, "Source"),
                                        sim_json_get_flag(request, "PerAlloc") ? "[0]" : "", NULL);
      sim_cluster_records_add_volume(records, namespace != NULL ? namespace : "default", id);
    }
  }
}

static gboolean read_alloc(SimClusterRecords *records, JsonObject *object) {
  if (!has_text(object, "ID") || !has_text(object, "JobID") || !has_text(object, "ClientStatus"))
    return FALSE;
  SimRecordedAlloc *alloc = sim_cluster_records_add_alloc(records, sim_json_get_text(object, "ID"));
  learn(records, &alloc->namespace, object, "Namespace");
  learn(records, &alloc->job, object, "JobID");
  learn(records, &alloc->node, object, "NodeID");
  /* An allocation never goes back, so of two documents the later one says more. */
  alloc->state = MAX(alloc->state, state_of(object));
  if (sim_json_get_object(object, "Job") != NULL)
    read_job(records, sim_json_get_object(object, "Job"));
  return TRUE;
}

static void read_allocs(SimClusterRecords *records, JsonObject *object) {
  g_autoptr(GPtrArray) allocs = items_of(object, "Allocations");
  for (guint i = 0; i < allocs->len; i++)
    read_alloc(records, allocs->pdata[i]);
}

/* Only the document for one volume has claims. They are the keys of two maps. */
static void read_volume(SimClusterRecords *records, JsonObject *object) {
  SimRecordedVolume *volume = sim_cluster_records_add_volume(
      records, sim_json_get_text(object, "Namespace"), sim_json_get_text(object, "ID"));
  learn(records, &volume->external_id, object, "ExternalID");
  read_allocs(records, object);

  static const char *const maps[] = {"WriteAllocs", "ReadAllocs"};
  for (gsize i = 0; i < G_N_ELEMENTS(maps); i++) {
    volume->claims_known |= json_object_has_member(object, maps[i]);
    g_autoptr(GList) ids = keys_of(sim_json_get_object(object, maps[i]));
    for (const GList *id = ids; id != NULL; id = id->next)
      sim_cluster_records_add_claim(records, volume, id->data);
  }
}

static void read_node(SimClusterRecords *records, JsonObject *node) {
  const char *release = NULL;
  learn(records, &release, node, "Version");
  learn(records, &release, sim_json_get_object(node, "Attributes"), "nomad.version");
  const char *id = sim_arena_intern(records->arena, sim_json_get_text(node, "ID"));
  if (release != NULL)
    g_hash_table_insert(records->releases, (gpointer)id, (gpointer)release);
}

gboolean nomad_cli_json_read(SimClusterRecords *records, JsonObject *object) {
  if (read_alloc(records, object))
    return TRUE;
  if (has_text(object, "ID") && has_text(object, "Namespace") && has_text(object, "PluginID")) {
    /* Dynamic host volumes have a plugin too, and `volume status` lists them alongside. */
    if (!json_object_has_member(object, "NodePool"))
      read_volume(records, object);
  } else if (has_text(object, "ID") && has_text(object, "SchedulingEligibility")) {
    read_node(records, object);
  } else if (json_object_has_member(object, "TaskGroups") ||
             json_object_has_member(object, "JobSummary")) {
    read_job(records, object);
  } else if (json_object_has_member(object, "Allocations")) {
    read_allocs(records, object);
  } else {
    JsonObject *job = sim_json_get_object(object, "Job");
    return job != NULL && nomad_cli_json_read(records, job);
  }
  return TRUE;
}
