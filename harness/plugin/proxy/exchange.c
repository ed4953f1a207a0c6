/* Waiting for the driver. A model's clock stands still meanwhile, so its runs do not depend on how
 * fast the driver is. */
#include "base/error.h"
#include "disk/outside.h"
#include "plugin/proxy/state.h"
#include "process/load_deadline.h"

#define LOOK_INTERVAL (5 * SIM_MILLISECOND)
#define CONNECT_INTERVAL SIM_MILLISECOND
/* On the run's own clock. A driver may give up on a hung operation, and answer after all. */
#define HUNG_LOOK_INTERVAL (10 * SIM_SECOND)

enum {
  /* One look can miss a request that is passing from one thread to another. */
  IDLE_LOOKS = 3,
};

typedef struct {
  ProxyProcess *process;
  pid_t pid;
  const char *awaited; /* For the error: "listen on its socket". */
  SimDuration waited;
  guint idle_looks;
} Wait;

static gboolean fail_overdue(const Wait *wait, GError **error) {
  g_autofree char *timeout = sim_duration_format(wait->process->host->proxy->spec->timeout);
  g_autofree char *problem = g_strdup_printf("did not %s within %s", wait->awaited, timeout);
  return sim_program_fail(wait->process->program, error, problem);
}

/* A driver that a hang on the disk has stopped is no longer at work, and the scenario goes on. */
static gboolean wait_out_hang(Wait *wait, GError **error) {
  Proxy *proxy = wait->process->host->proxy;
  wait->idle_looks = 0;
  if (!proxy_follow_mounts(proxy, error))
    return FALSE;
  proxy->n_working--;
  sim_disk_await_heal(proxy->world->disk, HUNG_LOOK_INTERVAL);
  proxy->n_working++;
  return TRUE;
}

/* Returns after `interval`, or sooner if anything happens. */
static gboolean wait_a_little(Wait *wait, SimCond *cond, SimDuration interval, GError **error) {
  Proxy *proxy = wait->process->host->proxy;
  gint64 began = g_get_monotonic_time();
  gboolean goes_on = sim_wait_outside(proxy->world->sched, cond, interval);
  SimDuration passed = g_get_monotonic_time() - began;
  if (!goes_on || wait->process->pid != wait->pid)
    return sim_fail(error, SIM_ERROR_CANCELLED, "the plugin stopped during the call");
  wait->waited += passed;
  if (wait->waited > proxy->spec->timeout)
    return fail_overdue(wait, error);
  if (passed < interval)
    return TRUE;

  gboolean seems_hung = sim_disk_is_hanging(proxy->world->disk) && !sim_sandbox_is_busy();
  wait->idle_looks = seems_hung ? wait->idle_looks + 1 : 0;
  return wait->idle_looks < IDLE_LOOKS || wait_out_hang(wait, error);
}

static GrpcExchange *call_and_wait(Wait *wait, GrpcClient *client, const char *method,
                                   GBytes *request, GError **error) {
  g_autoptr(GBytes) empty = request == NULL ? g_bytes_new(NULL, 0) : NULL;
  g_autoptr(GrpcExchange) exchange = grpc_client_call(client, method, request ? request : empty);
  while (!exchange->ended)
    if (!wait_a_little(wait, &exchange->end, LOOK_INTERVAL, error))
      return NULL;
  return g_steal_pointer(&exchange);
}

static gboolean says_ready(const GrpcExchange *probe) {
  g_autoptr(SimArena) scratch = sim_arena_new();
  const Csi__ProbeResponse *answer =
      probe->code == SIM_CODE_OK
          ? proxy_unpack(&csi__probe_response__descriptor, probe->response, scratch)
          : NULL;
  return answer != NULL && (answer->ready == NULL || answer->ready->value);
}

static gboolean is_connected(const ProxyProcess *process) {
  return process->client != NULL && grpc_client_is_open(process->client);
}

/* A socket's file says nothing, since it may be that of the process before. */
static gboolean connect_when_ready(ProxyProcess *process, GError **error) {
  g_autofree char *socket = g_build_filename(process->socket_dir, PROXY_SOCKET_NAME, NULL);
  g_autofree char *unready = NULL;
  Wait wait = {process, process->pid, "listen on ${SOCKET}"};
  while (!is_connected(process)) {
    g_autoptr(GrpcClient) client = grpc_client_connect(socket);
    if (client != NULL) {
      wait.awaited = unready != NULL ? unready : "answer Probe";
      g_autoptr(GrpcExchange) probe =
          call_and_wait(&wait, client, "/csi.v1.Identity/Probe", NULL, error);
      if (probe == NULL)
        return FALSE;
      if (says_ready(probe) && !is_connected(process)) {
        grpc_client_free(process->client);
        process->client = g_steal_pointer(&client);
        break;
      }
      g_free(unready);
      wait.awaited = unready = g_strdup_printf("become ready (Probe answers %s)",
                                               probe->message ? probe->message : "not ready");
    }
    if (!wait_a_little(&wait, &(SimCond){0}, client ? LOOK_INTERVAL : CONNECT_INTERVAL, error))
      return FALSE;
  }
  return TRUE;
}

static GrpcExchange *exchange_with(ProxyProcess *process, const char *method, GBytes *request,
                                   GError **error) {
  if ((process->pid == 0 && !proxy_process_start(process, error)) ||
      (!is_connected(process) && !connect_when_ready(process, error)))
    return NULL;
  g_autofree char *awaited = g_strconcat("answer ", strrchr(method, '/') + 1, NULL);
  Wait wait = {process, process->pid, awaited};
  g_autoptr(GrpcExchange) exchange = call_and_wait(&wait, process->client, method, request, error);
  /* If the driver has crashed, the run must hear of that now. */
  if (exchange != NULL && exchange->cut_off && !connect_when_ready(process, error))
    return NULL;
  return g_steal_pointer(&exchange);
}

GrpcExchange *proxy_exchange(ProxyProcess *process, const char *method, GBytes *request,
                             GError **error) {
  ProxyNode *host = process->host;
  if (host->stopped) {
    sim_fail(error, SIM_ERROR_CANCELLED, "the plugin is not running on %s", host->node->name);
    return NULL;
  }
  host->proxy->n_working++;
  GrpcExchange *exchange = exchange_with(process, method, request, error);
  host->proxy->n_working--;
  return exchange;
}

gpointer proxy_ask(ProxyProcess *process, const char *method, GBytes *request,
                   const ProtobufCMessageDescriptor *type, SimArena *arena, GError **error) {
  g_autoptr(GrpcExchange) exchange = proxy_exchange(process, method, request, error);
  if (exchange == NULL)
    return NULL;
  gboolean is_ok = exchange->code == SIM_CODE_OK;
  gpointer answer = is_ok ? proxy_unpack(type, exchange->response, arena) : NULL;
  if (answer != NULL)
    return answer;
  g_autofree char *problem = g_strdup_printf("answered %s with %s: %s", strrchr(method, '/') + 1,
                                             sim_name_of(&sim_code_names, exchange->code),
                                             is_ok ? "not CSI's message" : exchange->message);
  sim_program_fail(process->program, error, problem);
  return NULL;
}

/* Without shared state only one instance knows the volumes. */
ProxyProcess *proxy_controller(Proxy *proxy, const SimNode *server) {
  ProxyNode *host = proxy->spec->shares_state ? proxy_node(proxy, server) : proxy->nodes.items;
  return proxy->spec->controller.words.len > 0 ? &host->controller : &host->plugin;
}
