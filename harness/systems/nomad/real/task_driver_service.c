#include "systems/nomad/real/task_driver_service.h"

#include "systems/nomad/real/names.h"
#include "systems/nomad/real/task_driver.h"
#include "systems/nomad/real/task_driver.pb-c.h"

enum {
  ISOLATION_IMAGE = 2,
  NETWORK_HOST = 0,
  HEALTHY = 2,
  TASK_RUNNING = 1,
  TASK_EXITED = 2,
};

static void send_empty(GrpcCall *call) {
  Driver__Empty reply = DRIVER__EMPTY__INIT;
  grpc_call_send(call, &reply.base);
}

/* For streams that have nothing to say. Nomad would reopen one that ended. */
static void stay_open(GrpcCall *call G_GNUC_UNUSED, gconstpointer message G_GNUC_UNUSED,
                      gpointer data) {
  const NomadRealTaskDriverOptions *task_driver = data;
  SimCond never = {0};
  sim_cond_wait(task_driver->sched, &never, SIM_FOREVER);
}

/* Nomad cannot parse a task's configuration without an attribute. A change to it replaces the job's
 * allocations; the driver itself never reads it. */
static void task_config_schema(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                               gpointer data G_GNUC_UNUSED) {
  Driver__SpecAttribute attribute = DRIVER__SPEC_ATTRIBUTE__INIT;
  attribute.name = (char *)"variant";
  attribute.type = (char *)"string";
  Driver__Spec value = DRIVER__SPEC__INIT;
  value.attribute = &attribute;
  Driver__SpecEntry entry = DRIVER__SPEC_ENTRY__INIT;
  entry.key = attribute.name;
  entry.value = &value;
  Driver__SpecObject object = DRIVER__SPEC_OBJECT__INIT;
  object.attributes = (Driver__SpecEntry *[]){&entry};
  object.n_attributes = 1;
  Driver__Spec spec = DRIVER__SPEC__INIT;
  spec.object = &object;
  Driver__SchemaResponse reply = DRIVER__SCHEMA_RESPONSE__INIT;
  reply.spec = &spec;
  grpc_call_send(call, &reply.base);
}

static void capabilities(GrpcCall *call, gconstpointer message G_GNUC_UNUSED,
                         gpointer data G_GNUC_UNUSED) {
  Driver__Capabilities offered = DRIVER__CAPABILITIES__INIT;
  offered.fs_isolation = ISOLATION_IMAGE;
  offered.network_isolation_modes = (gint32[]){NETWORK_HOST};
  offered.n_network_isolation_modes = 1;
  offered.disable_log_collection = TRUE;
  Driver__CapabilitiesResponse reply = DRIVER__CAPABILITIES_RESPONSE__INIT;
  reply.capabilities = &offered;
  grpc_call_send(call, &reply.base);
}

static void fingerprint(GrpcCall *call, gconstpointer message, gpointer data) {
  Driver__Fingerprint reply = DRIVER__FINGERPRINT__INIT;
  reply.health = HEALTHY;
  reply.health_description = (char *)"Healthy";
  grpc_call_send(call, &reply.base);
  stay_open(call, message, data);
}

static const char *host_path(const Driver__TaskConfig *config, const char *task_path) {
  for (gsize i = 0; i < config->n_mounts; i++)
    if (g_str_equal(config->mounts[i]->task_path, task_path))
      return config->mounts[i]->host_path;
  return NULL;
}

static void set_targets(const NomadRealTaskDriverOptions *task_driver, SimAlloc *alloc,
                        const Driver__TaskConfig *config) {
  const char *root = task_driver->plugin_root;
  for (guint i = 0; i < alloc->uses.len; i++) {
    g_autofree char *task_path = g_strdup_printf(NOMAD_REAL_MOUNT_PREFIX "%u", i);
    const char *path = host_path(config, task_path);
    if (path != NULL && g_str_has_prefix(path, root) && path[strlen(root)] == '/')
      sim_use_set_target(&alloc->uses.items[i], path + strlen(root) + 1);
  }
}

static gboolean start(const NomadRealTaskDriverOptions *task_driver,
                      const Driver__TaskConfig *config, GError **error) {
  const char *socket_dir = host_path(config, NOMAD_REAL_CONTROLLER_SOCKET_DIR);
  gboolean is_controller = socket_dir != NULL;
  if (!is_controller)
    socket_dir = host_path(config, NOMAD_REAL_SOCKET_DIR);
  if (socket_dir != NULL) {
    g_autofree char *socket = g_build_filename(socket_dir, "csi.sock", NULL);
    return nomad_real_tasks_start_plugin(task_driver->tasks, config->id, config->alloc_id,
                                         is_controller, socket, error) != NULL;
  }

  SimAlloc *alloc = task_driver->find_alloc(config->alloc_id, task_driver->data);
  if (sim_cancelled(task_driver->sched))
    return TRUE;
  if (alloc != NULL && !alloc->task_running)
    set_targets(task_driver, alloc, config);
  nomad_real_tasks_start(task_driver->tasks, config->id, config->alloc_id, alloc);
  return TRUE;
}

static void start_task(GrpcCall *call, gconstpointer message, gpointer data) {
  const Driver__StartRequest *in = message;
  g_autoptr(GError) error = NULL;
  if (in->task == NULL) {
    grpc_call_fail(call, SIM_CODE_INVALID_ARGUMENT, "the task is missing");
    return;
  }
  if (!start(data, in->task, &error))
    grpc_call_fail(call, SIM_CODE_INTERNAL, "%s", error->message);
  NomadRealTask *task =
      nomad_real_tasks_find(((NomadRealTaskDriverOptions *)data)->tasks, in->task->id);
  if (task != NULL && task->running)
    nomad_real_task_open_output(task, in->task->stdout_path, in->task->stderr_path);

  Driver__TaskHandle handle = DRIVER__TASK_HANDLE__INIT;
  handle.version = 1;
  handle.config = in->task;
  handle.state = TASK_RUNNING;
  Driver__StartResponse reply = DRIVER__START_RESPONSE__INIT;
  reply.handle = &handle;
  grpc_call_send(call, &reply.base);
}

/* Fails the call if there is no such task, as after a reboot. */
static NomadRealTask *find_task_by_id(GrpcCall *call, const char *id,
                                      const NomadRealTaskDriverOptions *task_driver) {
  NomadRealTask *task = nomad_real_tasks_find(task_driver->tasks, id);
  if (task == NULL)
    grpc_call_fail(call, SIM_CODE_NOT_FOUND, "task not found");
  return task;
}

static NomadRealTask *find_task(GrpcCall *call, const Driver__TaskRequest *in,
                                const NomadRealTaskDriverOptions *task_driver) {
  return find_task_by_id(call, in->task_id, task_driver);
}

static void recover_task(GrpcCall *call, gconstpointer message, gpointer data) {
  const Driver__TaskHandle *handle = ((const Driver__RecoverRequest *)message)->handle;
  const char *id = handle != NULL && handle->config != NULL ? handle->config->id : "";
  if (find_task_by_id(call, id, data) != NULL)
    send_empty(call);
}

static void wait_task(GrpcCall *call, gconstpointer message, gpointer data) {
  NomadRealTask *task = find_task(call, message, data);
  if (task == NULL || !nomad_real_task_wait(task))
    return;
  Driver__ExitResult result = DRIVER__EXIT_RESULT__INIT;
  result.exit_code = task->exit_code;
  Driver__WaitResponse reply = DRIVER__WAIT_RESPONSE__INIT;
  reply.result = &result;
  grpc_call_send(call, &reply.base);
}

static void stop_task(GrpcCall *call, gconstpointer message, gpointer data) {
  NomadRealTask *task = find_task(call, message, data);
  if (task == NULL)
    return;
  nomad_real_task_stop(task);
  if (nomad_real_task_wait(task))
    send_empty(call);
}

static void destroy_task(GrpcCall *call, gconstpointer message, gpointer data) {
  const Driver__TaskRequest *in = message;
  const NomadRealTaskDriverOptions *task_driver = data;
  NomadRealTask *task = nomad_real_tasks_find(task_driver->tasks, in->task_id);
  if (task != NULL)
    nomad_real_task_exit(task, EXIT_FAILURE);
  send_empty(call);
}

static void inspect_task(GrpcCall *call, gconstpointer message, gpointer data) {
  const NomadRealTask *task = find_task(call, message, data);
  if (task == NULL)
    return;
  Driver__Timestamp started = DRIVER__TIMESTAMP__INIT;
  started.seconds = task->started_at;
  Driver__Timestamp exited = DRIVER__TIMESTAMP__INIT;
  exited.seconds = task->exited_at;
  Driver__ExitResult result = DRIVER__EXIT_RESULT__INIT;
  result.exit_code = task->exit_code;
  Driver__TaskStatus status = DRIVER__TASK_STATUS__INIT;
  status.id = task->id;
  status.state = task->running ? TASK_RUNNING : TASK_EXITED;
  status.started_at = &started;
  status.completed_at = &exited;
  status.result = &result;
  Driver__InspectResponse reply = DRIVER__INSPECT_RESPONSE__INIT;
  reply.task = &status;
  grpc_call_send(call, &reply.base);
}

#define METHOD(name, request, handler)                                                             \
  {                                                                                                \
    "/hashicorp.nomad.plugins.drivers.proto.Driver/" name, &driver__##request##__descriptor,       \
        handler                                                                                    \
  }

const GrpcMethod nomad_real_task_driver_methods[] = {
    METHOD("TaskConfigSchema", empty, task_config_schema),
    METHOD("Capabilities", empty, capabilities),
    METHOD("Fingerprint", empty, fingerprint),
    METHOD("TaskEvents", empty, stay_open),
    METHOD("TaskStats", empty, stay_open),
    METHOD("StartTask", start_request, start_task),
    METHOD("RecoverTask", recover_request, recover_task),
    METHOD("WaitTask", task_request, wait_task),
    METHOD("StopTask", task_request, stop_task),
    METHOD("DestroyTask", task_request, destroy_task),
    METHOD("InspectTask", task_request, inspect_task),
    {0},
};
