/* The calls about the runtime itself, and its images. Every image is there already. */
#include "systems/kubernetes/runtime/service.h"

gboolean kube_passes_id(const char *id, const char *wanted) {
  return wanted[0] == '\0' || g_str_equal(id, wanted);
}

gboolean kube_has_labels(Cri__Pair *const *labels, gsize n, Cri__Pair *const *wanted,
                         gsize n_wanted) {
  gsize n_found = 0;
  for (gsize i = 0; i < n_wanted; i++)
    for (gsize j = 0; j < n; j++)
      n_found += g_str_equal(labels[j]->key, wanted[i]->key) &&
                 g_str_equal(labels[j]->value, wanted[i]->value);
  return n_found == n_wanted;
}

void kube_send_empty(GrpcCall *call) {
  Cri__Empty reply = CRI__EMPTY__INIT;
  grpc_call_send(call, &reply.base);
}

void kube_send_id(GrpcCall *call, char *id) {
  Cri__Id reply = CRI__ID__INIT;
  reply.id = id;
  grpc_call_send(call, &reply.base);
}

static void acknowledge(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                        gpointer data G_GNUC_UNUSED) {
  kube_send_empty(call);
}

static void version(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                    gpointer data G_GNUC_UNUSED) {
  Cri__Version reply = CRI__VERSION__INIT;
  reply.version = (char *)"0.1.0";
  reply.runtime_name = (char *)"stagesim";
  reply.runtime_version = (char *)"1.0.0";
  reply.runtime_api_version = (char *)"v1";
  grpc_call_send(call, &reply.base);
}

static void status(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                   gpointer data G_GNUC_UNUSED) {
  Cri__Condition runtime = CRI__CONDITION__INIT;
  runtime.type = (char *)"RuntimeReady";
  runtime.status = TRUE;
  Cri__Condition network = runtime;
  network.type = (char *)"NetworkReady";
  Cri__Conditions conditions = CRI__CONDITIONS__INIT;
  conditions.conditions = (Cri__Condition *[]){&runtime, &network};
  conditions.n_conditions = 2;
  Cri__StatusReply reply = CRI__STATUS_REPLY__INIT;
  reply.status = &conditions;
  grpc_call_send(call, &reply.base);
}

static void image_status(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                         gpointer data G_GNUC_UNUSED) {
  Cri__Image image = CRI__IMAGE__INIT;
  image.id = (char *)"stagesim";
  image.size = 1;
  Cri__ImageStatusReply reply = CRI__IMAGE_STATUS_REPLY__INIT;
  reply.image = &image;
  grpc_call_send(call, &reply.base);
}

static void image_fs_info(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                          gpointer data G_GNUC_UNUSED) {
  Cri__Id mount_point = CRI__ID__INIT;
  mount_point.id = (char *)"/";
  Cri__Count one = CRI__COUNT__INIT;
  one.value = 1;
  Cri__FilesystemUsage usage = CRI__FILESYSTEM_USAGE__INIT;
  usage.timestamp = g_get_real_time() * 1000;
  usage.mount_point = &mount_point;
  usage.used_bytes = usage.inodes_used = &one;
  Cri__ImageFsInfoReply reply = CRI__IMAGE_FS_INFO_REPLY__INIT;
  reply.filesystems = (Cri__FilesystemUsage *[]){&usage};
  reply.n_filesystems = 1;
  grpc_call_send(call, &reply.base);
}

static const GrpcMethod methods[] = {
    KUBE_CRI_METHOD("RuntimeService/Version", empty, version),
    KUBE_CRI_METHOD("RuntimeService/Status", empty, status),
    KUBE_CRI_METHOD("RuntimeService/UpdateRuntimeConfig", empty, acknowledge),
    KUBE_CRI_METHOD("RuntimeService/ListContainerStats", empty, acknowledge),
    KUBE_CRI_METHOD("RuntimeService/ReopenContainerLog", empty, acknowledge),
    KUBE_CRI_METHOD("ImageService/ListImages", empty, acknowledge),
    KUBE_CRI_METHOD("ImageService/ImageStatus", empty, image_status),
    KUBE_CRI_METHOD("ImageService/ImageFsInfo", empty, image_fs_info),
    {0},
};

GrpcService kube_runtime_service(KubeRuntime *runtime) {
  static const GrpcMethod *const tables[] = {methods, kube_sandbox_methods, kube_container_methods,
                                             NULL};
  return (GrpcService){tables, runtime};
}
