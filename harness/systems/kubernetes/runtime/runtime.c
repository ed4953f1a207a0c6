#include "systems/kubernetes/runtime/runtime.h"

#include "world/node.h"

enum {
  EXIT_KILLED = 137,
};

static gint64 unix_nanoseconds(void) {
  return g_get_real_time() * 1000;
}

static gpointer copy_message(const ProtobufCMessage *message) {
  gsize size = protobuf_c_message_get_packed_size(message);
  g_autofree guint8 *bytes = g_malloc(size + 1);
  protobuf_c_message_pack(message, bytes);
  return protobuf_c_message_unpack(message->descriptor, NULL, size, bytes);
}

static void free_sandbox(gpointer data) {
  KubeSandbox *sandbox = data;
  cri__pod_config__free_unpacked(sandbox->config, NULL);
  g_free(sandbox->id);
  g_free(sandbox);
}

static void free_container(gpointer data) {
  KubeContainer *container = data;
  cri__container_config__free_unpacked(container->config, NULL);
  g_free(container->id);
  g_free(container);
}

KubeRuntime *kube_runtime_new(SimNode *node, const char *root, KubeRuntimeHooks hooks) {
  KubeRuntime *runtime = g_new(KubeRuntime, 1);
  *runtime = (KubeRuntime){
      .node = node,
      .root = root,
      .hooks = hooks,
      .sandboxes = g_ptr_array_new_with_free_func(free_sandbox),
      .containers = g_ptr_array_new_with_free_func(free_container),
      .timers = sim_scope_new(node->world->sched),
  };
  return runtime;
}

void kube_runtime_free(KubeRuntime *runtime) {
  if (runtime == NULL)
    return;
  sim_scope_free(runtime->timers);
  g_ptr_array_unref(runtime->containers);
  g_ptr_array_unref(runtime->sandboxes);
  g_free(runtime);
}

static gpointer find(GPtrArray *records, GEqualFunc matches, gconstpointer key) {
  guint index = 0;
  return g_ptr_array_find_with_equal_func(records, key, matches, &index) ? records->pdata[index]
                                                                         : NULL;
}

static gboolean sandbox_has_id(gconstpointer sandbox, gconstpointer id) {
  return g_str_equal(((const KubeSandbox *)sandbox)->id, id);
}

static gboolean container_has_id(gconstpointer container, gconstpointer id) {
  return g_str_equal(((const KubeContainer *)container)->id, id);
}

static gboolean runs_for(gconstpointer data, gconstpointer alloc) {
  const KubeContainer *container = data;
  return container->alloc == alloc && container->state == KUBE_CONTAINER_RUNNING;
}

static gboolean is_in_sandbox(gconstpointer container, gconstpointer sandbox) {
  return ((const KubeContainer *)container)->sandbox == sandbox;
}

KubeSandbox *kube_runtime_find_sandbox(const KubeRuntime *runtime, const char *id) {
  return find(runtime->sandboxes, sandbox_has_id, id);
}

KubeContainer *kube_runtime_find_container(const KubeRuntime *runtime, const char *id) {
  return find(runtime->containers, container_has_id, id);
}

KubeContainer *kube_runtime_find_running(const KubeRuntime *runtime, const SimAlloc *alloc) {
  return find(runtime->containers, runs_for, alloc);
}

/* Kubelets share /var/log, where they name links after containers. */
static char *new_id(KubeRuntime *runtime) {
  return g_strdup_printf("%04x%08x", runtime->node->spec->index, ++runtime->n_made);
}

KubeSandbox *kube_runtime_add_sandbox(KubeRuntime *runtime, const Cri__PodConfig *config) {
  KubeSandbox *sandbox = g_new(KubeSandbox, 1);
  *sandbox = (KubeSandbox){new_id(runtime), copy_message(&config->base), KUBE_SANDBOX_READY,
                           unix_nanoseconds()};
  g_ptr_array_add(runtime->sandboxes, sandbox);
  return sandbox;
}

KubeContainer *kube_runtime_add_container(KubeRuntime *runtime, const KubeSandbox *sandbox,
                                          const Cri__ContainerConfig *config, SimAlloc *alloc) {
  KubeContainer *container = g_new(KubeContainer, 1);
  *container = (KubeContainer){.runtime = runtime,
                               .id = new_id(runtime),
                               .sandbox = sandbox,
                               .config = copy_message(&config->base),
                               .alloc = alloc,
                               .created_at = unix_nanoseconds()};
  g_ptr_array_add(runtime->containers, container);
  return container;
}

void kube_runtime_stop_sandbox(KubeRuntime *runtime, KubeSandbox *sandbox) {
  sandbox->state = KUBE_SANDBOX_NOT_READY;
  for (guint i = 0; i < runtime->containers->len; i++)
    if (is_in_sandbox(runtime->containers->pdata[i], sandbox))
      kube_container_exit(runtime->containers->pdata[i], EXIT_KILLED);
}

void kube_runtime_remove_container(KubeRuntime *runtime, KubeContainer *container) {
  kube_container_exit(container, EXIT_KILLED);
  g_ptr_array_remove(runtime->containers, container);
}

void kube_runtime_remove_sandbox(KubeRuntime *runtime, KubeSandbox *sandbox) {
  KubeContainer *container = NULL;
  while ((container = find(runtime->containers, is_in_sandbox, sandbox)) != NULL)
    kube_runtime_remove_container(runtime, container);
  g_ptr_array_remove(runtime->sandboxes, sandbox);
}

void kube_runtime_lose_power(KubeRuntime *runtime) {
  for (guint i = 0; i < runtime->sandboxes->len; i++)
    kube_runtime_stop_sandbox(runtime, runtime->sandboxes->pdata[i]);
}

static void report_task(const KubeContainer *container) {
  const KubeRuntimeHooks *hooks = &container->runtime->hooks;
  hooks->on_task(container->alloc, hooks->data);
}

static void set_targets(const KubeContainer *container) {
  g_autofree char *root = g_strconcat(container->runtime->root, "/", NULL);
  for (guint i = 0; i < container->alloc->uses.len; i++) {
    g_autofree char *path = g_strdup_printf(KUBE_MOUNT_PREFIX "%u", i);
    for (gsize j = 0; j < container->config->n_mounts; j++) {
      const Cri__Mount *mount = container->config->mounts[j];
      if (g_str_equal(mount->container_path, path) && g_str_has_prefix(mount->host_path, root))
        sim_use_set_target(&container->alloc->uses.items[i], mount->host_path + strlen(root));
    }
  }
}

void kube_container_start(KubeContainer *container) {
  container->state = KUBE_CONTAINER_RUNNING;
  container->started_at = unix_nanoseconds();
  if (container->alloc == NULL || container->alloc->task_running)
    return;
  set_targets(container);
  report_task(container);
  sim_alloc_start_task(container->alloc);
  report_task(container);
}

void kube_container_exit(KubeContainer *container, int exit_code) {
  if (container->state != KUBE_CONTAINER_RUNNING)
    return;
  KubeRuntime *runtime = container->runtime;
  container->state = KUBE_CONTAINER_EXITED;
  container->exit_code = exit_code;
  container->finished_at = unix_nanoseconds();
  if (container->alloc != NULL && kube_runtime_find_running(runtime, container->alloc) == NULL) {
    sim_alloc_exit_task(container->alloc);
    report_task(container);
  }
  sim_cond_broadcast(&runtime->exited);
}

/* It names no container, since that may have been removed by now. */
static void exit_those_due(gpointer data) {
  const KubeRuntime *runtime = data;
  for (guint i = 0; i < runtime->containers->len; i++) {
    KubeContainer *container = runtime->containers->pdata[i];
    if (container->exit_due != 0 && container->exit_due <= sim_now(runtime->node->world->sched))
      kube_container_exit(container, EXIT_SUCCESS);
  }
}

void kube_container_stop(KubeContainer *container, SimDuration timeout) {
  KubeRuntime *runtime = container->runtime;
  SimDuration delay =
      MIN(container->alloc != NULL ? container->alloc->run->stop_delay : 0, timeout);
  SimTime due = sim_now(runtime->node->world->sched) + delay;
  if (container->exit_due != 0 && container->exit_due <= due)
    return;
  container->exit_due = due;
  sim_spawn_after(runtime->timers, delay, exit_those_due, runtime, NULL);
}
