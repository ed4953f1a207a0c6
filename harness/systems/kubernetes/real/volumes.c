#include "systems/kubernetes/real/volumes.h"

#include "systems/kubernetes/keys.h"
#include "systems/kubernetes/real/api.h"
#include "systems/kubernetes/real/names.h"
#include "world/job.h"
#include "world/volume.h"

#define PATIENCE (60 * SIM_SECOND)

static const char *access_mode_of(const SimVolumeSpec *spec) {
  static const char *const names[SIM_N_ACCESS_MODES] = {
      [SIM_ACCESS_SINGLE_NODE_WRITER] = "ReadWriteOnce",
      [SIM_ACCESS_MULTI_NODE_READER_ONLY] = "ReadOnlyMany",
      [SIM_ACCESS_MULTI_NODE_MULTI_WRITER] = "ReadWriteMany",
  };
  return names[kube_volume_keys(spec)->access_mode];
}

static gboolean create_in(KubeCluster *cluster, const char *namespace, const char *resource,
                          JsonObject *object, GError **error) {
  g_autofree char *path = g_strdup_printf("/api/v1/namespaces/%s/%s", namespace, resource);
  return kube_api_send(cluster, "POST", path, object, error);
}

static JsonObject *new_secret(const SimVolumeSpec *spec, const char *name) {
  JsonObject *secret = kube_json("{'metadata': {'name': '%s'}}", name);
  sim_json_set_map(secret, "stringData", spec->secrets);
  return secret;
}

static JsonObject *new_volume(const SimVolumeSpec *spec, const char *namespace, const char *name) {
  static const char *const secret_refs[] = {"controllerPublishSecretRef", "nodeStageSecretRef",
                                            "nodePublishSecretRef"};
  JsonObject *volume = kube_json(
      "{'metadata': {'name': '%s'}, 'spec': {'accessModes': ['%s'], 'capacity': {'storage':"
      " '%" G_GUINT64_FORMAT "'}, 'claimRef': {'namespace': '%s', 'name': '%s'}}}",
      name, access_mode_of(spec), spec->capacity, namespace, name);
  JsonObject *csi = sim_json_add(sim_json_get_object(volume, "spec"), "csi");
  json_object_set_string_member(csi, "driver", SIM_PLUGIN_NAME);
  json_object_set_string_member(csi, "volumeHandle", spec->external_id);
  sim_json_set_map(csi, "volumeAttributes", spec->context);
  for (gsize i = 0; spec->secrets.len > 0 && i < G_N_ELEMENTS(secret_refs); i++)
    json_object_set_object_member(csi, secret_refs[i],
                                  kube_json("{'namespace': '%s', 'name': '%s'}", namespace, name));
  return volume;
}

static JsonObject *new_claim(const SimVolumeSpec *spec, const char *name) {
  return kube_json("{'metadata': {'name': '%s'}, 'spec': {'volumeName': '%s',"
                   " 'storageClassName': '', 'accessModes': ['%s'],"
                   " 'resources': {'requests': {'storage': '%" G_GUINT64_FORMAT "'}}}}",
                   name, name, access_mode_of(spec), spec->capacity);
}

static gboolean declare(KubeCluster *cluster, const SimVolumeSpec *spec, GError **error) {
  const char *namespace = kube_namespace_name(cluster->world, spec->namespace);
  const char *name = kube_volume_name(cluster->world, spec);
  g_autofree char *path = g_strconcat("/api/v1/namespaces/", namespace, NULL);
  return (kube_api_has(cluster, path) ||
          kube_api_send(cluster, "POST", "/api/v1/namespaces",
                        kube_json("{'metadata': {'name': '%s'}}", namespace), error)) &&
         (spec->secrets.len == 0 ||
          create_in(cluster, namespace, "secrets", new_secret(spec, name), error)) &&
         kube_api_send(cluster, "POST", KUBE_VOLUMES, new_volume(spec, namespace, name), error) &&
         create_in(cluster, namespace, "persistentvolumeclaims", new_claim(spec, name), error);
}

gboolean kube_declare_volumes(KubeCluster *cluster, GError **error) {
  JsonObject *driver =
      kube_json("{'metadata': {'name': '" SIM_PLUGIN_NAME "'}, 'spec': {'attachRequired': %s}}",
                cluster->world->plugin.attach ? "true" : "false");
  if (!kube_api_send(cluster, "POST", KUBE_STORAGE "/csidrivers", driver, error))
    return FALSE;
  SIM_EACH (volume, cluster->world->volumes) {
    if (!declare(cluster, volume->spec, error)) {
      g_prefix_error(error, "Kubernetes refuses volume %s: ", volume->spec->ref);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean claims_are_bound(gpointer data) {
  KubeCluster *cluster = data;
  g_autoptr(JsonObject) list =
      kube_api_ask(cluster, "GET", "/api/v1/persistentvolumeclaims", NULL, NULL);
  g_autoptr(GPtrArray) claims = sim_json_list(list, "items");
  guint n_bound = 0;
  for (guint i = 0; i < claims->len; i++)
    n_bound += sim_json_is(sim_json_get_object(claims->pdata[i], "status"), "phase", "Bound");
  return n_bound == cluster->world->volumes.len;
}

gboolean kube_await_claims(KubeCluster *cluster, GError **error) {
  KubeGoal goal = {claims_are_bound, cluster, PATIENCE, cluster->controller_manager,
                   "never bound the volumes' claims"};
  return kube_await(cluster, &goal, error);
}

const SimVolume *kube_find_volume(const KubeCluster *cluster, const char *name) {
  SIM_EACH (volume, cluster->world->volumes)
    if (g_str_equal(kube_volume_name(cluster->world, volume->spec), name))
      return volume;
  return NULL;
}
