/* The runtime's calls about pod sandboxes. Stopping or removing one that is gone is no error. */
#include "systems/kubernetes/runtime/service.h"

enum {
  NETWORK_OF_THE_NODE = 2,
};

static void run_sandbox(GrpcCall *call, gconstpointer message, gpointer data) {
  const Cri__RunPodRequest *in = message;
  if (in->config == NULL || in->config->metadata == NULL)
    grpc_call_fail(call, SIM_CODE_INVALID_ARGUMENT, "the sandbox has no metadata");
  else
    kube_send_id(call, kube_runtime_add_sandbox(data, in->config)->id);
}

static void stop_sandbox(GrpcCall *call, gconstpointer message, gpointer data) {
  KubeSandbox *sandbox = kube_runtime_find_sandbox(data, ((const Cri__Id *)message)->id);
  if (sandbox != NULL)
    kube_runtime_stop_sandbox(data, sandbox);
  kube_send_empty(call);
}

static void remove_sandbox(GrpcCall *call, gconstpointer message, gpointer data) {
  KubeSandbox *sandbox = kube_runtime_find_sandbox(data, ((const Cri__Id *)message)->id);
  if (sandbox != NULL)
    kube_runtime_remove_sandbox(data, sandbox);
  kube_send_empty(call);
}

static void sandbox_status(GrpcCall *call, gconstpointer message, gpointer data) {
  const KubeSandbox *sandbox = kube_runtime_find_sandbox(data, ((const Cri__Id *)message)->id);
  if (sandbox == NULL) {
    grpc_call_fail(call, SIM_CODE_NOT_FOUND, "there is no such sandbox");
    return;
  }
  Cri__NamespaceOptions options = CRI__NAMESPACE_OPTIONS__INIT;
  options.network = NETWORK_OF_THE_NODE;
  Cri__Namespaces namespaces = CRI__NAMESPACES__INIT;
  namespaces.options = &options;
  Cri__LinuxPodStatus platform = CRI__LINUX_POD_STATUS__INIT;
  platform.namespaces = &namespaces;

  Cri__PodStatus status = CRI__POD_STATUS__INIT;
  status.id = sandbox->id;
  status.metadata = sandbox->config->metadata;
  status.state = (int)sandbox->state;
  status.created_at = sandbox->created_at;
  status.platform = &platform;
  KUBE_COPY_LABELS(&status, sandbox->config);
  Cri__PodStatusReply reply = CRI__POD_STATUS_REPLY__INIT;
  reply.status = &status;
  grpc_call_send(call, &reply.base);
}

static void list_sandboxes(GrpcCall *call, gconstpointer message, gpointer data) {
  const Cri__PodFilter *filter = ((const Cri__ListPodsRequest *)message)->filter;
  KubeRuntime *runtime = data;
  runtime->n_listings++;

  g_autoptr(SimArena) scratch = sim_arena_new();
  Cri__Pods reply = CRI__PODS__INIT;
  reply.items = sim_arena_array(scratch, Cri__Pod *, runtime->sandboxes->len);
  for (guint i = 0; i < runtime->sandboxes->len; i++) {
    const KubeSandbox *sandbox = runtime->sandboxes->pdata[i];
    if (!KUBE_PASSES_FILTER(sandbox, filter))
      continue;
    Cri__Pod item = CRI__POD__INIT;
    item.id = sandbox->id;
    item.metadata = sandbox->config->metadata;
    item.state = (int)sandbox->state;
    item.created_at = sandbox->created_at;
    KUBE_COPY_LABELS(&item, sandbox->config);
    reply.items[reply.n_items++] = sim_arena_copy(scratch, &item, sizeof item);
  }
  grpc_call_send(call, &reply.base);
}

const GrpcMethod kube_sandbox_methods[] = {
    KUBE_CRI_METHOD("RuntimeService/RunPodSandbox", run_pod_request, run_sandbox),
    KUBE_CRI_METHOD("RuntimeService/StopPodSandbox", id, stop_sandbox),
    KUBE_CRI_METHOD("RuntimeService/RemovePodSandbox", id, remove_sandbox),
    KUBE_CRI_METHOD("RuntimeService/PodSandboxStatus", id, sandbox_status),
    KUBE_CRI_METHOD("RuntimeService/ListPodSandbox", list_pods_request, list_sandboxes),
    {0},
};
