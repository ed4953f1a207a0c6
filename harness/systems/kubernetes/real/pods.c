#include "systems/kubernetes/real/pods.h"

#include "systems/kubernetes/real/api.h"
#include "systems/kubernetes/real/jobs.h"
#include "systems/kubernetes/real/names.h"
#include "systems/kubernetes/real/sub_paths.h"
#include "world/path.h"
#include "world/volume.h"

#define DEFAULT_GRACE (30 * SIM_SECOND)

KubePod *kube_pod_of(const KubeCluster *cluster, const SimAlloc *alloc) {
  for (guint i = cluster->pods->len; i-- > 0;)
    if (((KubePod *)cluster->pods->pdata[i])->alloc == alloc)
      return cluster->pods->pdata[i];
  return NULL;
}

static SimJobState state_of(const KubeCluster *cluster, const KubePod *pod, JsonObject *object) {
  const SimAlloc *alloc = pod->alloc;
  if (pod->gone || alloc->state == SIM_JOB_STOPPED)
    return SIM_JOB_STOPPED;
  if (pod->terminating)
    return alloc->task_running || !kube_node_is_reachable(kube_node(cluster, alloc->node->spec))
               ? SIM_JOB_STOPPING
               : SIM_JOB_STOPPED;
  JsonObject *status = sim_json_get_object(object, "status");
  if (sim_json_is(status, "phase", "Succeeded"))
    return SIM_JOB_COMPLETE;
  if (sim_json_is(status, "phase", "Failed"))
    return SIM_JOB_FAILED;
  return alloc->task_running && sim_json_is(status, "phase", "Running") ? SIM_JOB_RUNNING
                                                                        : SIM_JOB_PENDING;
}

static void report(KubeCluster *cluster, KubePod *pod) {
  SimAlloc *alloc = pod->alloc;
  JsonObject *object = kube_cache_find(cluster->pod_objects, alloc->id);
  pod->gone = pod->gone || (pod->listed && object == NULL);
  pod->listed = pod->listed || object != NULL;
  pod->terminating = pod->terminating || pod->gone || kube_is_being_deleted(object);
  if (pod->terminating && alloc->superseded_by == NULL && cluster->runs[alloc->job->spec->index])
    alloc->superseded_by = alloc->job->run;

  sim_alloc_set_state(alloc, state_of(cluster, pod, object));
  gboolean claims = pod->terminating ? !pod->gone : sim_alloc_is_live(alloc);
  SIM_EACH (use, alloc->uses)
    sim_volume_set_claim(use->volume, alloc, claims ? SIM_CLAIM_TAKEN : SIM_CLAIM_NONE);
}

void kube_on_pod_change(KubeCluster *cluster, JsonObject *before, JsonObject *after) {
  const char *uid = kube_metadata(after != NULL ? after : before, "uid");
  KubePod *pod = kube_pod_of(cluster, sim_world_find_alloc(cluster->world, uid));
  cluster->last_progress = sim_now(cluster->sched);
  if (pod == NULL)
    return;
  report(cluster, pod);
  kube_review_jobs(cluster);
}

/* Kubelet can act on a pod before the answer that gives its UID has been read. */
static void wait_for_new_pods(KubeCluster *cluster) {
  if (sim_mutex_lock(cluster->sched, &cluster->changing_pods, SIM_FOREVER) == SIM_WOKEN)
    sim_mutex_unlock(&cluster->changing_pods);
}

SimAlloc *kube_find_alloc(const char *uid, gpointer data) {
  KubeCluster *cluster = data;
  if (sim_world_find_alloc(cluster->world, uid) == NULL)
    wait_for_new_pods(cluster);
  return sim_world_find_alloc(cluster->world, uid);
}

void kube_on_task(SimAlloc *alloc, gpointer data) {
  KubeCluster *cluster = data;
  kube_record_sub_paths(kube_node(cluster, alloc->node->spec));
  report(cluster, kube_pod_of(cluster, alloc));
}

void kube_before_call(const SimRequest *request, gpointer data) {
  KubeNode *node = data;
  KubeCluster *cluster = node->cluster;
  if (request->call == SIM_CALL_NODE_PUBLISH) {
    if (sim_path_alloc(cluster->world, request->target_path) == NULL)
      wait_for_new_pods(cluster);
    KubePod *pod = kube_pod_of(cluster, sim_path_alloc(cluster->world, request->target_path));
    if (pod != NULL)
      pod->published_in = node->n_starts;
  }
  kube_record_sub_paths(node);
}

/* A pod's name for a volume differs from the PersistentVolume's, as it mostly does in real pods:
 * where they are the same, a release that confuses the two gets away with it. */
static void add_mounts(KubeNode *node, const SimRunSpec *run, guint index, JsonObject *spec,
                       JsonObject *container) {
  SimWorld *world = node->cluster->world;
  g_autoptr(GPtrArray) volumes = g_ptr_array_new();
  for (guint i = 0; i < run->mounts.len; i++) {
    const SimMountSpec *mount = &run->mounts.items[i];
    const SimVolume *volume = sim_world_volume_for(world, run->job, mount, index);
    gboolean read_only = mount->read_only;
    guint place = volumes->len;
    gboolean is_new = !g_ptr_array_find(volumes, volume, &place);
    g_autofree char *name = g_strdup_printf("mount-%u", place);
    if (is_new) {
      g_ptr_array_add(volumes, (gpointer)volume);
      SIM_EACH (other, run->mounts)
        if (sim_world_volume_for(world, run->job, other, index) == volume)
          read_only = read_only && other->read_only;
      JsonObject *entry = sim_json_append(spec, "volumes");
      json_object_set_string_member(entry, "name", name);
      json_object_set_object_member(entry, "persistentVolumeClaim",
                                    kube_json("{'claimName': '%s', 'readOnly': %s}",
                                              kube_volume_name(world, volume->spec),
                                              read_only ? "true" : "false"));
    }

    g_autofree char *path = g_strdup_printf(KUBE_MOUNT_PREFIX "%u", i);
    JsonObject *entry = sim_json_append(container, "volumeMounts");
    json_object_set_string_member(entry, "name", name);
    json_object_set_string_member(entry, "mountPath", path);
    json_object_set_boolean_member(entry, "readOnly", mount->read_only);
    if (mount->sub_path != NULL) {
      json_object_set_string_member(entry, "subPath", mount->sub_path);
      node->has_sub_paths = TRUE;
    }
  }
}

static JsonObject *new_pod(KubeNode *node, const SimRunSpec *run, guint index) {
  const char *job = kube_job_name(node->cluster->world, run->job);
  JsonObject *pod = kube_json(
      "{'metadata': {'name': '%s-%u', 'labels': {'job': '%s'}}, 'spec': {'nodeName': '%s',"
      " 'terminationGracePeriodSeconds': %" G_GINT64_FORMAT ", 'hostNetwork': true,"
      " 'dnsPolicy': 'Default', 'automountServiceAccountToken': false,"
      " 'enableServiceLinks': false}}",
      job, index, job, node->node->name, (run->stop_delay + DEFAULT_GRACE) / SIM_SECOND);
  JsonObject *spec = sim_json_get_object(pod, "spec");
  json_object_set_string_member(spec, "restartPolicy", run->batch ? "OnFailure" : "Always");
  JsonObject *container = sim_json_append(spec, "containers");
  json_object_set_string_member(container, "name", "task");
  json_object_set_string_member(container, "image", "stagesim");
  json_object_set_string_member(container, "imagePullPolicy", "Never");
  add_mounts(node, run, index, spec, container);
  return pod;
}

gboolean kube_create_pod(KubeNode *node, const SimRunSpec *run, guint index, GError **error) {
  KubeCluster *cluster = node->cluster;
  SimWorld *world = cluster->world;
  g_autofree char *path = g_strdup_printf("/api/v1/namespaces/%s/pods",
                                          kube_namespace_name(world, run->job->namespace));
  g_autoptr(JsonObject) wanted = new_pod(node, run, index);
  g_autoptr(JsonObject) made = kube_api_ask(cluster, "POST", path, wanted, error);
  if (made == NULL)
    return FALSE;

  KubePod *pod = sim_arena_array(world->arena, KubePod, 1);
  pod->alloc = sim_world_add_alloc(world, run, index, node->node, kube_metadata(made, "uid"));
  pod->path = sim_arena_printf(world->arena, "%s/%s", path, kube_metadata(made, "name"));
  g_ptr_array_add(cluster->pods, pod);
  report(cluster, pod);
  return TRUE;
}

gboolean kube_delete_pod(KubeCluster *cluster, KubePod *pod, gboolean force, GError **error) {
  if (pod->gone || (pod->terminating && !force))
    return TRUE;
  g_autofree char *path = g_strconcat(pod->path, force ? "?gracePeriodSeconds=0" : "", NULL);
  g_autoptr(GError) failure = NULL;
  if (!kube_api_send(cluster, "DELETE", path, NULL, &failure) && !kube_is_not_found(failure)) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
  }
  pod->terminating = TRUE;
  pod->gone = pod->gone || force;
  report(cluster, pod);
  return TRUE;
}
