#include "systems/kubernetes/real/attacher.h"

#include "base/error.h"
#include "systems/kubernetes/keys.h"
#include "systems/kubernetes/real/api.h"
#include "systems/kubernetes/real/node_status.h"
#include "systems/kubernetes/real/volumes.h"
#include "world/volume.h"

#define CALL_TIMEOUT (15 * SIM_SECOND)
#define FIRST_RETRY SIM_SECOND
#define LONGEST_RETRY (5 * SIM_MINUTE)
#define CONTROLLER_POLL (100 * SIM_MILLISECOND)

#define FINALIZER "external-attacher/" SIM_PLUGIN_NAME

struct KubeAttacher {
  GHashTable *workers; /* By the UID of their attachments. */
};

/* A fiber for each attachment, so that its calls go one at a time. */
typedef struct {
  KubeCluster *cluster;
  char *uid;
  char *path;
  const KubeNode *node;
  const SimVolume *volume;
  gboolean has_news;
  SimCond news;
} Worker;

static void free_worker(gpointer data) {
  Worker *worker = data;
  g_free(worker->uid);
  g_free(worker->path);
  g_free(worker);
}

KubeAttacher *kube_attacher_new(void) {
  KubeAttacher *attacher = g_new(KubeAttacher, 1);
  attacher->workers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_worker);
  return attacher;
}

void kube_attacher_free(KubeAttacher *attacher) {
  if (attacher == NULL)
    return;
  g_hash_table_unref(attacher->workers);
  g_free(attacher);
}

gboolean kube_is_attached(JsonObject *attachment) {
  return sim_json_get_flag(sim_json_get_object(attachment, "status"), "attached");
}

static gboolean can_control(const KubeNode *node) {
  return kube_node_is_reachable(node) && node->plugin != NULL;
}

/* The attacher runs beside a plugin, so it does nothing while there is none that it can reach. A
 * driver with local volumes knows them only on their own node, which therefore comes first. */
static const KubeNode *await_controller(const Worker *worker) {
  do {
    if (can_control(worker->node))
      return worker->node;
    SIM_EACH (node, worker->cluster->nodes)
      if (can_control(node))
        return node;
  } while (sim_sleep(worker->cluster->sched, CONTROLLER_POLL));
  return NULL;
}

/* Takes `changes`. The UID keeps them off a later attachment of the same name. */
static gboolean patch(const Worker *worker, const char *part, JsonObject *changes, GError **error) {
  JsonObject *body = json_object_new();
  json_object_set_object_member(body, part, changes);
  gboolean is_status = g_str_equal(part, "status");
  json_object_set_string_member(is_status ? sim_json_add(body, "metadata") : changes, "uid",
                                worker->uid);
  g_autofree char *path = g_strconcat(worker->path, is_status ? "/status" : "", NULL);
  return kube_api_send(worker->cluster, "PATCH", path, body, error);
}

/* Saves the reason in the status, where kubelet and the controller manager find it, and fails. */
static gboolean save_error(const Worker *worker, const char *field, const char *reason,
                           GError **error) {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *time = g_date_time_format(now, "%FT%TZ");
  JsonObject *status = kube_json("{'%s': {'time': '%s'}}", field, time);
  json_object_set_string_member(sim_json_get_object(status, field), "message", reason);
  return patch(worker, "status", status, error) && sim_fail(error, SIM_ERROR_REFUSED, "%s", reason);
}

static SimResponse call(const Worker *worker, const KubeNode *controller, SimRequest request) {
  request.volume_id = worker->volume->spec->external_id;
  request.node_id = worker->node->node->name;
  request.secrets = worker->volume->spec->secrets;
  return sim_plugin_call(worker->cluster->setup->plugin, controller->node, &request, CALL_TIMEOUT);
}

static gboolean attach(const Worker *worker, const KubeNode *controller, GError **error) {
  if (!kube_node_lists_plugin(worker->node))
    return save_error(worker, "attachError", "the node's CSINode does not list the driver", error);
  if (!patch(worker, "metadata", kube_json("{'finalizers': ['" FINALIZER "']}"), error))
    return FALSE;

  const SimVolumeSpec *spec = worker->volume->spec;
  SimResponse response = call(
      worker, controller,
      (SimRequest){SIM_CALL_CONTROLLER_PUBLISH, .volume_context = spec->context,
                   .capability = {kube_volume_keys(spec)->access_mode, SIM_ATTACH_FILE_SYSTEM}});
  if (response.code != SIM_CODE_OK)
    return save_error(worker, "attachError", response.message, error);
  JsonObject *status = kube_json("{'attached': true, 'attachError': null}");
  sim_json_set_map(status, "attachmentMetadata", response.context);
  return patch(worker, "status", status, error);
}

static gboolean detach(const Worker *worker, const KubeNode *controller, GError **error) {
  SimResponse response = call(worker, controller, (SimRequest){SIM_CALL_CONTROLLER_UNPUBLISH});
  if (response.code != SIM_CODE_OK)
    return save_error(worker, "detachError", response.message, error);
  return patch(worker, "status",
               kube_json("{'attached': false, 'detachError': null, 'attachmentMetadata': null}"),
               error) &&
         patch(worker, "metadata", kube_json("{'finalizers': null}"), error);
}

/* It reads the attachment afresh, since the cache may yet lack its own last change. One that is
 * being deleted and still exists has the finalizer. */
static gboolean synchronize(const Worker *worker, GError **error) {
  const KubeNode *controller = await_controller(worker);
  if (controller == NULL)
    return kube_cancelled(error);
  g_autoptr(JsonObject) attachment =
      kube_api_ask(worker->cluster, "GET", worker->path, NULL, error);
  if (attachment == NULL)
    return FALSE;
  if (!g_str_equal(kube_metadata(attachment, "uid"), worker->uid))
    return TRUE;
  if (kube_is_being_deleted(attachment))
    return detach(worker, controller, error);
  return kube_is_attached(attachment) || attach(worker, controller, error);
}

static void work(gpointer data) {
  Worker *worker = data;
  KubeCluster *cluster = worker->cluster;
  SimDuration backoff = 0;
  while (kube_cache_find(cluster->attachments, worker->uid) != NULL) {
    worker->has_news = FALSE;
    g_autoptr(GError) error = NULL;
    if (synchronize(worker, &error)) {
      backoff = 0;
    } else if (error->code == SIM_ERROR_REFUSED) {
      backoff = CLAMP(2 * backoff, FIRST_RETRY, LONGEST_RETRY);
    } else {
      kube_abort(cluster, g_steal_pointer(&error));
      return;
    }
    if (!worker->has_news && sim_cond_wait(cluster->sched, &worker->news,
                                           backoff > 0 ? backoff : SIM_FOREVER) == SIM_CANCELLED)
      return;
  }
  g_hash_table_remove(cluster->attacher->workers, worker->uid);
}

/* An attachment for what a shell has added is left alone. */
static void start_worker(KubeCluster *cluster, JsonObject *attachment) {
  JsonObject *spec = sim_json_get_object(attachment, "spec");
  const SimNode *node = sim_world_find_node(cluster->world, sim_json_get_text(spec, "nodeName"));
  const SimVolume *volume = kube_find_volume(
      cluster, sim_json_get_text(sim_json_get_object(spec, "source"), "persistentVolumeName"));
  if (node == NULL || volume == NULL)
    return;
  Worker *worker = g_new(Worker, 1);
  *worker = (Worker){cluster, g_strdup(kube_metadata(attachment, "uid")),
                     g_strconcat(KUBE_ATTACHMENTS "/", kube_metadata(attachment, "name"), NULL),
                     kube_node(cluster, node->spec), volume};
  g_hash_table_insert(cluster->attacher->workers, worker->uid, worker);
  sim_spawn(cluster->background, work, worker, NULL);
}

void kube_on_attachment_change(KubeCluster *cluster, JsonObject *before, JsonObject *after) {
  gboolean needs_work = before == NULL || after == NULL ||
                        kube_is_being_deleted(before) != kube_is_being_deleted(after);
  if (needs_work || kube_is_attached(before) != kube_is_attached(after))
    cluster->last_progress = sim_now(cluster->sched);
  if (before == NULL) {
    start_worker(cluster, after);
    return;
  }
  Worker *worker = g_hash_table_lookup(cluster->attacher->workers, kube_metadata(before, "uid"));
  if (worker != NULL && needs_work) {
    worker->has_news = TRUE;
    sim_cond_signal(&worker->news);
  }
}
