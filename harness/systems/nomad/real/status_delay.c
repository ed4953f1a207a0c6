#include "systems/nomad/real/status_delay.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/socket.h"
#include "systems/nomad/real/names.h"
#include "systems/nomad/real/partition.h"

#define REPORT_METHOD "Node.UpdateAlloc"

/* A client's connection starts with one byte that names its protocol. Then come yamux frames: a
 * version, a type, flags, a stream and a length, followed in a data frame by that many bytes. */
enum {
  MULTIPLEXED = 6,
  HEADER_BYTES = 12,
  TYPE_OFFSET = 1,
  STREAM_OFFSET = 4,
  LENGTH_OFFSET = 8,
  TYPE_DATA = 0,
  METHOD_WITHIN = 64, /* A request names its method in its first bytes. */
  READ_BYTES = 16 * 1024,
};

struct NomadRealStatusDelay {
  const NomadRealCluster *cluster;
  SimScope *scope;
  int listener;
  guint n_holding;
};

/* One direction of one connection. */
typedef struct {
  NomadRealStatusDelay *status_delay;
  int from, to;
  gboolean awaits_protocol; /* Only towards the server. */
  gboolean framed;
  GByteArray *input, *output;

  GByteArray *held; /* Frames of `held_stream`, starting with a report. */
  guint32 held_stream;
  SimTime held_until;
} Flow;

static guint32 read_u32(const guint8 *bytes) {
  guint32 value = 0;
  memcpy(&value, bytes, sizeof value);
  return GUINT32_FROM_BE(value);
}

static void move_bytes(GByteArray *from, gsize size, GByteArray *to) {
  g_byte_array_append(to, from->data, (guint)size);
  g_byte_array_remove_range(from, 0, (guint)size);
}

static void sort_frame(Flow *flow, gsize size) {
  const guint8 *frame = flow->input->data;
  guint32 stream = read_u32(frame + STREAM_OFFSET);
  gboolean holding = flow->held->len > 0;
  const NomadRealCluster *cluster = flow->status_delay->cluster;
  if (!holding && cluster->conditions.report_delay > 0 &&
      memmem(frame, MIN(size, METHOD_WITHIN), REPORT_METHOD, strlen(REPORT_METHOD))) {
    holding = TRUE;
    flow->status_delay->n_holding++;
    flow->held_stream = stream;
    flow->held_until = sim_now(cluster->sched) +
                       sim_choose_duration(cluster->sched, 0, cluster->conditions.report_delay);
  }
  move_bytes(flow->input, size, holding && stream == flow->held_stream ? flow->held : flow->output);
}

static void sort_input(Flow *flow) {
  GByteArray *input = flow->input;
  if (flow->awaits_protocol) {
    flow->awaits_protocol = FALSE;
    flow->framed = input->data[0] == MULTIPLEXED;
    move_bytes(input, 1, flow->output);
  }
  if (!flow->framed)
    move_bytes(input, input->len, flow->output);

  while (input->len >= HEADER_BYTES) {
    gsize payload =
        input->data[TYPE_OFFSET] == TYPE_DATA ? read_u32(input->data + LENGTH_OFFSET) : 0;
    if (input->len < HEADER_BYTES + payload)
      break;
    sort_frame(flow, HEADER_BYTES + payload);
  }
}

static SimDuration left_to_hold(const Flow *flow) {
  return MAX(flow->held_until - sim_now(flow->status_delay->cluster->sched), 0);
}

static gboolean receive(Flow *flow) {
  SimWake wake = sim_socket_wait(flow->status_delay->cluster->sched, flow->from,
                                 flow->held->len > 0 ? left_to_hold(flow) : SIM_FOREVER);
  if (wake != SIM_WOKEN)
    return wake == SIM_TIMED_OUT;
  guint8 buffer[READ_BYTES];
  ssize_t size = read(flow->from, buffer, sizeof buffer);
  if (size <= 0)
    return FALSE;
  g_byte_array_append(flow->input, buffer, (guint)size);
  sort_input(flow);
  return TRUE;
}

static void pump(gpointer data) {
  Flow *flow = data;
  for (gboolean open = TRUE; open;) {
    open = receive(flow);
    if (flow->held->len > 0 && (!open || left_to_hold(flow) == 0)) {
      move_bytes(flow->held, flow->held->len, flow->output);
      flow->status_delay->n_holding--;
    }
    if (!sim_socket_send(flow->status_delay->cluster->sched, flow->to, flow->output->data,
                         flow->output->len))
      break;
    g_byte_array_set_size(flow->output, 0);
  }
}

/* Each flow owns the socket that it writes to, and a copy of the other. */
static void flow_free(gpointer data) {
  Flow *flow = data;
  flow->status_delay->n_holding -= flow->held->len > 0;
  shutdown(flow->to, SHUT_RDWR);
  close(flow->from);
  close(flow->to);
  g_byte_array_unref(flow->input);
  g_byte_array_unref(flow->output);
  g_byte_array_unref(flow->held);
  g_free(flow);
}

static void start_flow(NomadRealStatusDelay *status_delay, SimScope *scope, int from, int to,
                       gboolean towards_server) {
  Flow *flow = g_new(Flow, 1);
  *flow = (Flow){status_delay, fcntl(from, F_DUPFD_CLOEXEC, 0), to, towards_server};
  flow->input = g_byte_array_new();
  flow->output = g_byte_array_new();
  flow->held = g_byte_array_new();
  sim_spawn(scope, pump, flow, flow_free);
}

static void accept_clients(gpointer data) {
  NomadRealStatusDelay *status_delay = data;
  while (sim_socket_wait(status_delay->cluster->sched, status_delay->listener, SIM_FOREVER) ==
         SIM_WOKEN) {
    int client = accept4(status_delay->listener, NULL, NULL, SOCK_CLOEXEC);
    const NomadRealClient *caller = nomad_real_find_caller(status_delay->cluster, client);
    SimScope *scope = caller != NULL ? caller->connections : status_delay->scope;
    gboolean is_let_through = client >= 0 && (caller == NULL || !caller->node->partitioned);
    int server = is_let_through ? sim_socket_connect(NOMAD_REAL_RPC_PORT, NULL) : -1;
    if (server >= 0) {
      start_flow(status_delay, scope, client, server, TRUE);
      start_flow(status_delay, scope, server, client, FALSE);
    } else if (client >= 0) {
      close(client);
    }
  }
}

NomadRealStatusDelay *nomad_real_status_delay_new(const NomadRealCluster *cluster, GError **error) {
  int listener = sim_socket_listen(NOMAD_REAL_STATUS_DELAY_PORT, error);
  if (listener < 0)
    return NULL;
  NomadRealStatusDelay *status_delay = g_new(NomadRealStatusDelay, 1);
  *status_delay = (NomadRealStatusDelay){cluster, sim_scope_new(cluster->sched), listener};
  sim_spawn(status_delay->scope, accept_clients, status_delay, NULL);
  return status_delay;
}

void nomad_real_status_delay_free(NomadRealStatusDelay *status_delay) {
  if (status_delay == NULL)
    return;
  sim_scope_free(status_delay->scope);
  close(status_delay->listener);
  g_free(status_delay);
}

gboolean nomad_real_status_delay_is_holding(const NomadRealStatusDelay *status_delay) {
  return status_delay->n_holding > 0;
}
