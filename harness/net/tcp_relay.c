#include "net/tcp_relay.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/socket.h"

struct SimTcpRelay {
  SimSched *sched;
  SimScope *fibers;
  int listener;
  guint to_port;
  gboolean is_cut;
  SimCond mended;
};

/* Counted by reference: a fiber for each direction has it. */
typedef struct {
  SimTcpRelay *relay;
  int client, server;
} Connection;

static void close_connection(gpointer data) {
  const Connection *connection = data;
  close(connection->client);
  close(connection->server);
}

static void release_connection(gpointer data) {
  g_rc_box_release_full(data, close_connection);
}

static gboolean has_hung_up(int fd) {
  return poll(&(struct pollfd){fd, POLLRDHUP}, 1, 0) > 0;
}

/* Returns FALSE if what `from` sent during a cut is lost. */
static gboolean wait_out_cut(SimTcpRelay *relay, int from) {
  while (relay->is_cut)
    if (sim_cond_wait(relay->sched, &relay->mended, SIM_FOREVER) != SIM_WOKEN || has_hung_up(from))
      return FALSE;
  return TRUE;
}

static void copy(SimTcpRelay *relay, int from, int to) {
  char buffer[8 * 1024];
  while (sim_socket_wait(relay->sched, from, SIM_FOREVER) == SIM_WOKEN &&
         wait_out_cut(relay, from)) {
    ssize_t size = recv(from, buffer, sizeof buffer, MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN)
      continue;
    if (size <= 0 || !sim_socket_send(relay->sched, to, buffer, (gsize)size))
      break;
  }
  shutdown(from, SHUT_RDWR);
  shutdown(to, SHUT_RDWR);
}

static void copy_requests(gpointer data) {
  const Connection *connection = data;
  copy(connection->relay, connection->client, connection->server);
}

static void copy_replies(gpointer data) {
  const Connection *connection = data;
  copy(connection->relay, connection->server, connection->client);
}

static void accept_connections(gpointer data) {
  SimTcpRelay *relay = data;
  while (sim_socket_wait(relay->sched, relay->listener, SIM_FOREVER) == SIM_WOKEN) {
    int client = accept4(relay->listener, NULL, NULL, SOCK_CLOEXEC);
    if (client < 0)
      continue;
    int server = sim_socket_connect(relay->to_port, NULL);
    if (server < 0) {
      close(client);
      continue;
    }
    Connection *connection = g_rc_box_new(Connection);
    *connection = (Connection){relay, client, server};
    sim_spawn(relay->fibers, copy_requests, g_rc_box_acquire(connection), release_connection);
    sim_spawn(relay->fibers, copy_replies, connection, release_connection);
  }
}

SimTcpRelay *sim_tcp_relay_new(SimSched *sched, guint from_port, guint to_port, GError **error) {
  int listener = sim_socket_listen(from_port, error);
  if (listener < 0)
    return NULL;
  SimTcpRelay *relay = g_new(SimTcpRelay, 1);
  *relay = (SimTcpRelay){sched, sim_scope_new(sched), listener, to_port};
  sim_spawn(relay->fibers, accept_connections, relay, NULL);
  return relay;
}

void sim_tcp_relay_free(SimTcpRelay *relay) {
  if (relay == NULL)
    return;
  sim_scope_free(relay->fibers);
  close(relay->listener);
  g_free(relay);
}

void sim_tcp_relay_cut(SimTcpRelay *relay, gboolean cut) {
  relay->is_cut = cut;
  if (!cut)
    sim_cond_broadcast(&relay->mended);
}
