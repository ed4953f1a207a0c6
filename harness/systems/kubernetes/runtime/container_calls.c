/* The runtime's calls about containers. Stopping or removing one that is gone is no error. */
#include "systems/kubernetes/runtime/service.h"
#include "world/node.h"

static const KubeSandbox *find_ready_sandbox(GrpcCall *call, const KubeRuntime *runtime,
                                             const char *id) {
  const KubeSandbox *sandbox = kube_runtime_find_sandbox(runtime, id);
  if (sandbox != NULL && sandbox->state == KUBE_SANDBOX_READY)
    return sandbox;
  grpc_call_fail(call, SIM_CODE_NOT_FOUND, "there is no such running sandbox");
  return NULL;
}

static KubeContainer *find_container(GrpcCall *call, const KubeRuntime *runtime,
                                     const Cri__Id *in) {
  KubeContainer *container = kube_runtime_find_container(runtime, in->id);
  if (container == NULL)
    grpc_call_fail(call, SIM_CODE_NOT_FOUND, "there is no such container");
  return container;
}

static void create_container(GrpcCall *call, gconstpointer message, gpointer data) {
  const Cri__CreateContainerRequest *in = message;
  KubeRuntime *runtime = data;
  if (in->config == NULL) {
    grpc_call_fail(call, SIM_CODE_INVALID_ARGUMENT, "the container has no configuration");
    return;
  }
  const KubeSandbox *sandbox = find_ready_sandbox(call, runtime, in->pod_id);
  if (sandbox == NULL)
    return;
  g_autofree char *uid = g_strdup(sandbox->config->metadata->uid);
  SimAlloc *alloc = runtime->hooks.find_alloc(uid, runtime->hooks.data);

  /* That may have waited. */
  sandbox = find_ready_sandbox(call, runtime, in->pod_id);
  if (sandbox != NULL && !sim_cancelled(runtime->node->world->sched))
    kube_send_id(call, kube_runtime_add_container(runtime, sandbox, in->config, alloc)->id);
}

static void start_container(GrpcCall *call, gconstpointer message, gpointer data) {
  KubeContainer *container = find_container(call, data, message);
  if (container == NULL || find_ready_sandbox(call, data, container->sandbox->id) == NULL)
    return;
  if (container->state == KUBE_CONTAINER_CREATED)
    kube_container_start(container);
  else
    grpc_call_fail(call, SIM_CODE_FAILED_PRECONDITION, "the container has been started before");
  kube_send_empty(call);
}

static void stop_container(GrpcCall *call, gconstpointer message, gpointer data) {
  const Cri__StopContainerRequest *in = message;
  KubeRuntime *runtime = data;
  KubeContainer *container = NULL;
  while ((container = kube_runtime_find_container(runtime, in->id)) != NULL &&
         container->state == KUBE_CONTAINER_RUNNING) {
    kube_container_stop(container, CLAMP(in->timeout, 0, G_MAXINT32) * SIM_SECOND);
    if (sim_cond_wait(runtime->node->world->sched, &runtime->exited, SIM_FOREVER) != SIM_WOKEN)
      return;
  }
  kube_send_empty(call);
}

static void remove_container(GrpcCall *call, gconstpointer message, gpointer data) {
  KubeContainer *container = kube_runtime_find_container(data, ((const Cri__Id *)message)->id);
  if (container != NULL)
    kube_runtime_remove_container(data, container);
  kube_send_empty(call);
}

static void container_status(GrpcCall *call, gconstpointer message, gpointer data) {
  const KubeContainer *container = find_container(call, data, message);
  if (container == NULL)
    return;
  /* Kubelet removes every file whose path starts so. With none, 1.21 empties its working
   * directory. */
  g_autofree char *log_path = g_strdup_printf("/var/log/pods/%s.log", container->id);

  Cri__ContainerStatus status = CRI__CONTAINER_STATUS__INIT;
  status.id = container->id;
  status.metadata = container->config->metadata;
  status.state = (int)container->state;
  status.created_at = container->created_at;
  status.started_at = container->started_at;
  status.finished_at = container->finished_at;
  status.exit_code = container->exit_code;
  status.image = container->config->image;
  status.image_ref = (char *)"stagesim";
  status.log_path = log_path;
  KUBE_COPY_LABELS(&status, container->config);
  Cri__ContainerStatusReply reply = CRI__CONTAINER_STATUS_REPLY__INIT;
  reply.status = &status;
  grpc_call_send(call, &reply.base);
}

static void list_containers(GrpcCall *call, gconstpointer message, gpointer data) {
  const Cri__ContainerFilter *filter = ((const Cri__ListContainersRequest *)message)->filter;
  const KubeRuntime *runtime = data;
  g_autoptr(SimArena) scratch = sim_arena_new();
  Cri__Containers reply = CRI__CONTAINERS__INIT;
  reply.items = sim_arena_array(scratch, Cri__Container *, runtime->containers->len);
  for (guint i = 0; i < runtime->containers->len; i++) {
    const KubeContainer *container = runtime->containers->pdata[i];
    if (!KUBE_PASSES_FILTER(container, filter) ||
        (filter != NULL && !kube_passes_id(container->sandbox->id, filter->pod_id)))
      continue;
    Cri__Container item = CRI__CONTAINER__INIT;
    item.id = container->id;
    item.pod_id = container->sandbox->id;
    item.metadata = container->config->metadata;
    item.image = container->config->image;
    item.image_ref = (char *)"stagesim";
    item.state = (int)container->state;
    item.created_at = container->created_at;
    KUBE_COPY_LABELS(&item, container->config);
    reply.items[reply.n_items++] = sim_arena_copy(scratch, &item, sizeof item);
  }
  grpc_call_send(call, &reply.base);
}

const GrpcMethod kube_container_methods[] = {
    KUBE_CRI_METHOD("RuntimeService/CreateContainer", create_container_request, create_container),
    KUBE_CRI_METHOD("RuntimeService/StartContainer", id, start_container),
    KUBE_CRI_METHOD("RuntimeService/StopContainer", stop_container_request, stop_container),
    KUBE_CRI_METHOD("RuntimeService/RemoveContainer", id, remove_container),
    KUBE_CRI_METHOD("RuntimeService/ContainerStatus", id, container_status),
    KUBE_CRI_METHOD("RuntimeService/ListContainers", list_containers_request, list_containers),
    {0},
};
